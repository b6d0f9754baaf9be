"""Files that survive a crash: atomic writes, versioned documents, and claimed folders."""

import glob
import gzip
import hashlib
import os
import shutil
import uuid
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, ClassVar, TypeVar

import filelock
from pydantic import ConfigDict
from pydantic_core import from_json

from gpsched.errors import InputError
from gpsched.harness.identity import Record, another_experiment, are_due_to_upgrade, differences
from gpsched.harness.json_text import json_text
from gpsched.harness.notices import print_message
from gpsched.harness.outputs import (
    Inputs,
    check_not_input,
    check_writable,
    input_files,
    is_protected,
)
from gpsched.harness.superseded import is_superseded, new_superseded
from gpsched.settings import Settings

MAX_DOCUMENT_BYTES = 256_000_000
PARTIAL_SUFFIX = ".gpsched-partial"
LOCK_FILE = ".gpsched-lock"
IDENTITY_FILE = "experiment.json"
ORIGIN_FILE = ".gpsched-origin"
_ALWAYS_WRITTEN = ("summary.json", "report.html")


@contextmanager
def replacing(path: str | Path) -> Iterator[Path]:
    """Give a temporary path that takes the place of ``path`` once the block has succeeded."""
    check_writable(path)  # a rename would pass over the protection
    target = Path(path).resolve()
    partial = target.with_name(f".{uuid.uuid4().hex}{PARTIAL_SUFFIX}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.touch()
        yield partial
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
    except OSError as error:
        raise InputError(f"{path}: cannot write the file: {error.strerror or error}") from None
    finally:
        with suppress(OSError):
            partial.unlink()


def write_atomically(path: str | Path, content: str | bytes) -> None:
    """Write a whole file, or leave the old one as it was. Missing folders are made."""
    with replacing(path) as partial:
        partial.write_bytes(content.encode() if isinstance(content, str) else content)


class Document(Settings):
    """The base of saved formats. A subclass sets ``FORMAT`` and declares its fields."""

    model_config = ConfigDict(allow_inf_nan=True)

    FORMAT: ClassVar[str]
    VERSION: ClassVar[int] = 1


D = TypeVar("D", bound=Document)


def save_document(path: str | Path, document: Document, *, checksum: bool = False) -> None:
    """Save as JSON, compressed if the name ends in ``.gz``. Equal content gives equal bytes.

    With ``checksum``, any later change to the content is noticed on loading.
    """
    content = {"format": document.FORMAT, "version": document.VERSION, **document.model_dump()}
    if checksum:
        content["checksum"] = _digest(content)
    compress = Path(path).suffix.lower() == ".gz"
    data = (
        json_text(content, indent=None if compress else 2, non_finite="strings") + "\n"
    ).encode()
    write_atomically(path, gzip.compress(data, compresslevel=3, mtime=0) if compress else data)


def load_document(path: str | Path, kind: type[D], *, max_bytes: int = MAX_DOCUMENT_BYTES) -> D:
    """Load a document. One that is damaged, newer or of another format is refused by name."""
    content = _read_json(Path(path), max_bytes)
    found = content.get("format") if isinstance(content, dict) else None
    if found != kind.FORMAT:
        instead = f", but {found!r:.60}" if found else ""
        raise InputError(f"{path}: the file's format is not '{kind.FORMAT}'{instead}")
    version = content.get("version")
    if version != kind.VERSION:
        newer = isinstance(version, int) and version > kind.VERSION
        advice = "The file is newer: upgrade gpsched." if newer else "The file is damaged."
        raise InputError(f"{path}: its version is {version!r:.20}, not {kind.VERSION}. {advice}")
    if "checksum" in content and content.pop("checksum") != _digest(content):
        raise InputError(f"{path}: the file is damaged: its checksum does not match")
    del content["format"], content["version"]
    return kind.checked(content, f"{path}: the file is damaged")


@contextmanager
def advising_deletion(to: str) -> Iterator[None]:
    """Add "Delete it to ..." to the block's refusal of a file that can be made again."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{str(error).rstrip('.')}. Delete it to {to}.") from None


def _read_json(path: Path, max_bytes: int) -> Any:
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            data = file.read(max_bytes + 1)
        if len(data) <= max_bytes:
            return from_json(data.decode("utf-8-sig"), allow_inf_nan=False)
    except (ValueError, EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise InputError(f"{path}: the file is damaged, or is not JSON ({error})") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    raise InputError(f"{path}: the file is larger than the limit of {max_bytes:,} bytes")


def _digest(content: Mapping[str, Any]) -> str:
    text = json_text(content, indent=None, non_finite="strings")
    return hashlib.sha256(text.encode()).hexdigest()


class _Identity(Document):
    FORMAT = "gpsched-experiment"

    identity: dict[str, Any]


class _Origin(Document):
    FORMAT = "gpsched-origin"

    code: str | None
    request: Any


@contextmanager
def claim_folder(
    path: str | Path,
    identity: Mapping[str, Any],
    *,
    inputs: Inputs = (),
    writes: Iterable[str] = (),
    request: Any = None,
    released: Mapping[str, Any] | None = None,
) -> Iterator[Path]:
    """Hold a folder for the experiment that ``identity`` describes, and give its path.

    The folder must be new, empty, or the same experiment's, and no other process may hold it.
    A folder that is refused is left as it was.

    ``identity`` is the settings and the data, by content. Leave the code and its version out:
    ``run_trials`` and ``evolve_ensemble`` check their own stored work. Against a folder that other
    code wrote, only ``command`` and the keys that both have are compared.

    ``inputs`` are all that the job reads, as for ``check_output``. ``writes`` are the names, or
    glob patterns, of the files that it writes here beside summary.json and report.html. One of
    those that is an input or is write-protected is refused now, before any work.

    An upgrade can give one command another identity, by changing a preset, a shipped file or the
    simulator. The folder's contents then move to a subfolder, ``superseded-N``, and the job goes
    on. Inputs stay, and so do populations, which ``evolve_ensemble`` reuses if they are still
    true. Two arguments tell such a change from the user's; without them it is refused.

    ``request`` is plain data for all that the user chose, and nothing that the package did: a
    preset or a shipped file by its name, each setting that was given, and the user's own files by
    content. Leave out what may grow, such as ``runs``. It is saved, and where other code saved the
    same request, every difference is the upgrade's.

    ``released`` serves folders of version 0.1.0, which hold no request. It maps a key of the
    identity, dotted if nested, to the value that 0.1.0 gave it for this same request, as in
    ``{"generations": 80}``, or to ``...`` where any value could be 0.1.0's. List a key only if its
    value has changed since, and the user did not choose it in this call.
    """
    folder, wanted, inputs = Path(path), Record.today(identity, request), list(inputs)
    outputs = [file for name in (*_ALWAYS_WRITTEN, *writes) for file in folder.glob(name)]
    check_not_input([*outputs, folder / IDENTITY_FILE], inputs)
    for output in outputs:
        check_writable(output)
    with locked_folder(folder) as saved:
        if saved and (found := differences(saved, wanted)):
            if not are_due_to_upgrade(found, saved, wanted, released or {}):
                raise another_experiment(folder, found[0])
            aside = _set_aside(folder, inputs)
            print_message(
                f"Other code wrote {folder}: {found[0]}. Its results are kept in {aside}."
            )
            saved = None
        if saved is None:
            save_record(folder, wanted)
        yield folder
        # Not sooner, since the job may yet refuse the folder.
        if saved and saved != wanted and not is_protected(folder / IDENTITY_FILE):
            save_record(folder, wanted)


def known_folder(default: Path, identity: Mapping[str, Any]) -> Path:
    """Return ``default``, named ``STEM-DIGEST``, or the ``STEM-*`` that holds this experiment.

    An upgrade that adds a key to the identity changes its digest, and would lose the folder.
    """
    wanted, stem = Record.today(identity), glob.escape(default.name.rpartition("-")[0])
    for folder in [] if default.exists() else sorted(default.parent.glob(f"{stem}-{'?' * 8}")):
        with suppress(InputError):
            if (saved := _load_record(folder)) and not differences(saved, wanted):
                return folder
    return default


@contextmanager
def locked_folder(folder: Path) -> Iterator[Record | None]:
    """Hold a new, empty or recorded folder, and give its record.

    The system releases the lock when the process ends, however it ends.
    """
    with ExitStack() as stack:
        try:
            if is_protected(next(each for each in (folder, *folder.parents) if each.exists())):
                raise InputError(f"{folder}: cannot use this as a folder: it is write-protected")
            folder.mkdir(parents=True, exist_ok=True)
            _refuse_foreign_files(folder)
            stack.enter_context(filelock.FileLock(folder / LOCK_FILE, timeout=0))
        except filelock.Timeout:
            raise InputError(f"{folder}: another process is using this folder") from None
        except OSError as error:
            raise InputError(f"{folder}: cannot use this as a folder: {error.strerror}") from None
        for leftover in folder.rglob(f".*{PARTIAL_SUFFIX}"):
            leftover.unlink()
        yield _load_record(folder)


def save_record(folder: Path, record: Record) -> None:
    # In this order, a crash in between leaves what passes for a folder of other code.
    save_document(folder / IDENTITY_FILE, _Identity(identity=record.identity))
    save_document(folder / ORIGIN_FILE, _Origin(code=record.code, request=record.request))


def _load_record(folder: Path) -> Record | None:
    if not (folder / IDENTITY_FILE).exists():
        return None
    identity = load_document(folder / IDENTITY_FILE, _Identity).identity
    if not (folder / ORIGIN_FILE).exists():
        return Record(identity)
    with advising_deletion(to="go on"):
        origin = load_document(folder / ORIGIN_FILE, _Origin)
    return Record(identity, origin.code, origin.request)


def _set_aside(folder: Path, inputs: Inputs) -> Path:
    """Move all but the inputs, and the subfolders that have a record of their own."""
    files = [file.absolute() for file in input_files(inputs)]
    needed = {place.resolve() for file in files for place in (file, *file.parents)}
    aside = new_superseded(folder)
    write_atomically(aside / IDENTITY_FILE, (folder / IDENTITY_FILE).read_bytes())
    for entry in list(folder.glob("[!.]*")):
        stays = entry.name == IDENTITY_FILE or entry.resolve() in needed or is_superseded(entry)
        if not (stays or (entry / IDENTITY_FILE).exists()):
            entry.rename(aside / entry.name)
    return aside


def _refuse_foreign_files(folder: Path) -> None:
    names = sorted(entry.name for entry in folder.iterdir() if not entry.name.startswith("."))
    if names and IDENTITY_FILE not in names:
        raise InputError(
            f"{folder}: this folder already holds other files, such as '{names[0]}'. "
            "Choose a new or empty folder."
        )
