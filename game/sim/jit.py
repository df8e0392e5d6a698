"""Compiling kernels, and keeping them between runs."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

from numba import njit, typeof

_Function = TypeVar("_Function", bound=Callable[..., Any])

# numba's cache only notices edits to a kernel's own file. Kernels may use these files too, and no others.
_SHARED_FILES = ("jit.py", "state.py", "geometry.py", "events.py")
_SHARED_VERSION = crc32(b"".join(Path(__file__).with_name(name).read_bytes() for name in _SHARED_FILES))


def kernel(function: _Function) -> _Function:
    """Compile on first use. Kernels allocate nothing, so they do without reference counting."""
    function.__qualname__ += f"_{_SHARED_VERSION:08x}"  # the cache's files are named after this
    return cast(_Function, njit(cache=True, error_model="numpy", _nrt=False)(function))


def stage(function: _Function) -> _Function:
    """A kernel that Python calls every tick, always with the same types and with contiguous arrays.

    Working out its arguments' types would take longer than running it, so that is done on the first call only.
    """
    compiled: Any = kernel(function)
    entry_point: Any = None

    def call(*arguments: Any) -> Any:
        nonlocal entry_point
        entry_point = entry_point or compiled.compile(tuple(map(typeof, arguments)))
        return entry_point(*arguments)

    return cast(_Function, call)
