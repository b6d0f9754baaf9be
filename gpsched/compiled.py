"""Numba decorators with the options and the disk cache that the whole project shares."""

import contextlib
import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

from gpsched.harness.fingerprint import module_digest

Function = TypeVar("Function", bound=Callable[..., Any])


def jit(function: Function | None = None, /, **options: Any) -> Any:
    """Compile a function on first use, with IEEE division, and keep the result on disk.

    Use it as ``@jit`` or with Numba's options, as in ``@jit(inline="always")``.
    """
    if function is None:
        return functools.partial(jit, **options)
    if numba.config.DISABLE_JIT:
        return function
    # Numba notices edits only in a function's own file, but it names the cache after the function.
    # A cache entry names its module, so one file that is loaded under two names needs two.
    function.__qualname__ += f"_{module_digest(function.__module__)}"
    dispatcher = numba.njit(error_model="numpy", **options)(function)
    with contextlib.suppress(RuntimeError):  # no folder is writable: compile in each process
        dispatcher.enable_caching()
    return dispatcher


def portable(function: Function) -> Function:
    """Mark plain NumPy code that compiled functions may call and that exports may copy."""
    return cast(Function, register_jitable(error_model="numpy")(function))
