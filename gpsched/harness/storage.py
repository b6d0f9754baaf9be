"""Files that survive a crash: atomic writes, versioned documents, and claimed folders."""

import gzip
import hashlib
import json
import os
import shutil
import uuid
import zlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, ClassVar, TypeVar

import filelock
from pydantic import ConfigDict
from pydantic_core import from_json

from gpsched.errors import InputError
from gpsched.harness.json_text import json_text
from gpsched.harness.outputs import check_writable
from gpsched.settings import Settings

MAX_DOCUMENT_BYTES = 256_000_000
PARTIAL_SUFFIX = ".gpsched-partial"
LOCK_FILE = ".gpsched-lock"
IDENTITY_FILE = "experiment.json"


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


@contextmanager
def claim_folder(path: str | Path, identity: Mapping[str, Any]) -> Iterator[Path]:
    """Hold a folder for the experiment that ``identity`` describes, and give its path.

    The folder must be new, empty, or the same experiment's, and no other process may hold it.
    The system releases the lock when the process ends, however it ends.
    """
    folder = Path(path)
    record = folder / IDENTITY_FILE
    wanted = json.loads(json_text(identity, non_finite="strings"))
    with ExitStack() as stack:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            _refuse_foreign_files(folder)
            stack.enter_context(filelock.FileLock(folder / LOCK_FILE, timeout=0))
        except filelock.Timeout:
            raise InputError(f"{folder}: another process is using this folder") from None
        except OSError as error:
            raise InputError(f"{folder}: cannot use this as a folder: {error.strerror}") from None
        if not record.exists():
            save_document(record, _Identity(identity=wanted))
        elif change := next(_changes(load_document(record, _Identity).identity, wanted), None):
            raise InputError(
                f"{folder}: this folder holds another experiment ({change}). Choose another folder."
            )
        for leftover in folder.rglob(f".*{PARTIAL_SUFFIX}"):
            leftover.unlink()
        yield folder


def _refuse_foreign_files(folder: Path) -> None:
    names = sorted(entry.name for entry in folder.iterdir() if not entry.name.startswith("."))
    if names and IDENTITY_FILE not in names:
        raise InputError(
            f"{folder}: this folder already holds other files, such as '{names[0]}'. "
            "Choose a new or empty folder."
        )


def _changes(saved: Any, wanted: Any, key: str = "") -> Iterator[str]:
    if isinstance(saved, dict) and isinstance(wanted, dict):
        for name in saved | wanted:
            yield from _changes(saved.get(name), wanted.get(name), f"{key}.{name}".lstrip("."))
    elif saved != wanted:
        yield f"{key} is {saved!r:.60} there and {wanted!r:.60} here"
