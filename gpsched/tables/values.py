"""Turn stored values into ids, and into numbers with a decimal point or a decimal comma."""

import re
from collections.abc import Collection

import numpy as np
import pandas as pd

from gpsched.arrays import Ints
from gpsched.errors import InputError
from gpsched.tables.database import FORMULA_START
from gpsched.tables.sources import Source

_GUARDED = re.compile(f"'{FORMULA_START}")
_GROUPED = re.compile(r"[+\-\u2212]?[1-9]\d?\d?[.,]\d\d\d")
_THOUSANDS = re.compile(r"\d[\s.,'_\u2019]\d\d\d")
_ADVICE = "Use one decimal mark, and no thousands separator."


def decimal_mark(separator: str | None) -> str:
    """Semicolons go with decimal commas, and any other separator with decimal points."""
    return "," if separator == ";" else "."


def converted(source: Source, text: Collection[str], name: str) -> pd.DataFrame:
    """Return NaN for each blank. Refuse what is no number, or might be either of two."""
    first_with: dict[str, str] = {}
    data, is_certain = {}, False

    def described(index: int) -> str:
        place = source.place(int(np.argmax(codes == index)))
        return f"{name}, {place}: {column} is {words[index]!r:.60}"

    for column, stored in source.columns.items():
        if column not in text and stored.dtype.kind in "biuf":
            data[column] = stored.to_numpy(float, na_value=np.nan)
            continue
        codes, words = _words(stored)
        if column in text:
            if source.separator:  # take off the apostrophe that write_table puts before a formula
                words = [word[1:] if _GUARDED.match(word) else word for word in words]
            merged, ids = pd.factorize(pd.Index([word or None for word in words], dtype="str"))
            data[column] = pd.Categorical.from_codes(merged.astype(np.int32)[codes], ids)
            continue
        numbers = np.fromiter(map(_number, words), float, len(words))
        for index in filter(words.__getitem__, np.flatnonzero(np.isnan(numbers)).tolist()):
            advice = f". {_ADVICE}" * bool(_THOUSANDS.search(words[index]))
            raise InputError(f"{described(index)}, which is not a number{advice}")
        data[column] = numbers[codes]
        for mark in filter("".join(words).__contains__, ".,"):
            first_with.setdefault(
                mark, described(next(i for i, w in enumerate(words) if mark in w))
            )
            is_certain |= mark == decimal_mark(source.separator)
            is_certain |= any(mark in word and not _GROUPED.fullmatch(word) for word in words)
    if len(first_with) > 1:
        raise InputError(f"{first_with[',']}, but other numbers have a point. {_ADVICE}")
    for first in () if is_certain else first_with.values():
        raise InputError(f"{first}, which may be a decimal or a number of thousands. {_ADVICE}")
    return pd.DataFrame(data, copy=False)


def _words(stored: pd.Series) -> tuple[Ints, list[str]]:
    """Return each row's index among the distinct values, trimmed. The last is a blank."""
    codes, distinct = pd.factorize(stored)
    if (values := np.asarray(distinct)).dtype.kind == "f":
        # One empty row is enough for pandas to turn whole-number ids into floats.
        return codes, [*(str(value).removesuffix(".0") for value in values), ""]
    return codes, [*map(str.strip, map(str, distinct.tolist())), ""]


def _number(word: str) -> float:
    try:  # float() would read 1_0 as 10
        return np.nan if "_" in word else float(word.replace(",", ".").replace("\u2212", "-"))
    except ValueError:
        return np.nan
