"""Notices on standard error about work that is repeated many times."""

import functools
import multiprocessing
import sys


@functools.cache
def print_once(text: str) -> None:
    """Say this once. Workers say nothing, as each would repeat it."""
    if multiprocessing.parent_process() is None:
        print(text, file=sys.stderr, flush=True)
