"""The DuckDB connection that writes tables and reads Parquet."""

import contextlib
from pathlib import Path

import duckdb

FORMULA_START = r"'*[=+\-@\t\r]"
"""Text that a spreadsheet would run, after any apostrophes that already guard it."""


def connect() -> duckdb.DuckDBPyConnection:
    """Open a private database that fetches no extension, prints nothing and leaves no files."""
    database = duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "temp_directory": "",
        }
    )
    # In a notebook without ipywidgets the bar is already off, and DuckDB refuses to set it.
    with contextlib.suppress(duckdb.InvalidInputException):
        database.execute("SET enable_progress_bar = false")
    return database


def is_parquet(path: Path) -> bool:
    return path.suffix.lower() in {".parquet", ".pq"}


def is_gzipped(path: Path) -> bool:
    return path.suffix.lower() == ".gz"
