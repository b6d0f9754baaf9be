"""The wanted columns of a DataFrame, a workbook or a Parquet file."""

import glob
import re
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
from python_calamine import CalamineWorkbook, CellError

from gpsched.errors import InputError
from gpsched.tables.database import connect
from gpsched.tables.header import HEADER_SEARCH_ROWS, Wanted

MAX_FILE_BYTES = 4_000_000_000
_UNSAVED_VALUE = re.compile(rb'<c (?![^>]*t="str")[^>]*><f[^<]*</f>(<v ?/>|<v></v>)?</c>')


class Source(NamedTuple):
    """The wanted columns under our names, as they are stored."""

    columns: dict[str, pd.Series]
    place: Callable[[int], str]
    """Turns a position in the columns into words such as ``line 17``."""
    separator: str | None = None

    def holds_integers(self, column: str) -> bool:
        dtype = self.columns[column].dtype
        return getattr(dtype, "categories", self.columns[column]).dtype.kind in "iu"


def check_size(path: Path, size_bytes: int) -> None:
    if size_bytes > MAX_FILE_BYTES:
        raise InputError(f"{path}: the file is larger than the limit of {MAX_FILE_BYTES:,} bytes")


def open_frame(frame: pd.DataFrame, wanted: Wanted, name: str) -> Source:
    labels = frame.index
    if levels := [level for level in labels.names if level is not None and level not in frame]:
        frame = frame.reset_index(levels)
    columns = {}
    for column, position in wanted.positions(list(frame.columns), name).items():
        values = frame.iloc[:, position]
        columns[column] = values.astype("str") if values.dtype == object else values
    return Source(columns, lambda row: f"row {labels[[row]].tolist()[0]}")


def open_workbook(path: Path, wanted: Wanted) -> Source:
    """Read the one sheet that has the wanted columns."""
    with zipfile.ZipFile(path) as archive:
        check_size(path, sum(member.file_size for member in archive.infolist()))
        parts = (name for name in archive.namelist() if "worksheets/" in name)
        has_unsaved_values = any(_UNSAVED_VALUE.search(archive.read(name)) for name in parts)
    with CalamineWorkbook.from_path(path) as book:
        sheets: dict[str, list[Any]] = {
            title: book.get_sheet_by_name(title, load_merged_cells=False).to_python(
                skip_empty_area=False, preserve_errors=True
            )
            for title in book.sheet_names
        }
    headers = {
        title: max(rows[:HEADER_SEARCH_ROWS], key=wanted.likeness)
        for title, rows in sheets.items()
        if rows
    }
    if not headers:
        raise InputError(f"{path}: the file is empty")
    if len(fitting := [title for title in headers if wanted.is_met(headers[title])]) > 1:
        raise InputError(
            f"{path}: the sheets {', '.join(map(repr, fitting)):.200} each have the columns. "
            "Put all rows on one sheet, or save the one to read as a file of its own."
        )
    title = max(fitting or headers, key=lambda title: wanted.likeness(headers[title]))
    start = sheets[title].index(headers[title]) + 1
    columns = {
        name: pd.Series([_cell_text(row[at]) for row in sheets[title][start:]], dtype=object)
        for name, at in wanted.positions(headers[title], f"{path}, sheet {title!r}").items()
    }
    blank = pd.DataFrame(columns) == ""
    if has_unsaved_values and (blank.any(axis=1) & ~blank.all(axis=1)).any():
        raise InputError(
            f"{path}: some formulas have no saved value, and would pass for blanks. Open the "
            "workbook in a spreadsheet program, and save it."
        )
    return Source(columns, lambda row: f"row {start + row + 1} of sheet {title!r}")


def _cell_text(cell: object) -> str:
    """A workbook holds the id 7 as 7.0. An error, such as #N/A, must not pass for a blank."""
    text = cell.value if isinstance(cell, CellError) else str(cell)
    return text.removesuffix(".0") if isinstance(cell, float) else text


def open_parquet(path: Path, wanted: Wanted) -> Source:
    with connect() as database:
        # DuckDB would take a name for a pattern or an address.
        stored = database.read_parquet(glob.escape(str(path.resolve())), hive_partitioning=False)
        wanted.check_rows(len(stored), path)
        columns = {}
        for name, at in wanted.positions(stored.columns, str(path)).items():
            value = f"#{at + 1}"
            if not str(stored.types[at]).endswith(("INT", "INTEGER", "FLOAT", "DOUBLE", "BOOLEAN")):
                # As an ENUM, each distinct text becomes a Python object only once.
                texts = stored.filter(f"{value} NOTNULL").project(f"{value}::VARCHAR").distinct()
                database.execute(f"CREATE TYPE texts{at} AS ENUM ({texts.sql_query()})")
                value += f"::VARCHAR::texts{at}"
            columns[name] = stored.project(value).df().iloc[:, 0]
    return Source(columns, lambda row: f"row {row + 1}")
