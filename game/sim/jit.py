"""Compiling kernels, and keeping them between runs."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

from numba import typeof
from numba.core.errors import NumbaError

from game.sim.argument_checks import CheckingCompiler, TypeMismatchError
from neat.compiling import cached_njit

_Function = TypeVar("_Function", bound=Callable[..., Any])

# numba's cache only notices edits to a kernel's own file. Kernels may use these files too, and no others.
_SHARED_FILES = ("jit.py", "argument_checks.py", "state.py", "geometry.py", "events.py")
_SHARED_VERSION = crc32(b"".join(Path(__file__).with_name(name).read_bytes() for name in _SHARED_FILES))


def kernel(function: _Function, **options: object) -> _Function:
    """Compile on first use. Kernels allocate nothing, so they do without reference counting."""
    function.__qualname__ += f"_{_SHARED_VERSION:08x}"  # the cache's files are named after this
    return cached_njit(error_model="numpy", _nrt=False, **options)(function)


def stage(function: _Function) -> _Function:
    """Compile a kernel that Python calls every tick, with arrays, numbers and tuples of them.

    Working out the arguments' types takes longer than running the kernel, so a call goes straight to the code for the
    last call's types, which checks them cheaply. Other types are compiled in turn, or raise TypeError.
    """
    dispatcher: Any = kernel(function, pipeline_class=CheckingCompiler)
    entry_point: Any = _not_compiled

    def call(*arguments: Any) -> Any:
        nonlocal entry_point
        try:
            return entry_point(*arguments)
        except TypeMismatchError:
            pass
        try:
            entry_point = dispatcher.compile(tuple(map(typeof, arguments)))
        except (NumbaError, ValueError) as error:
            raise TypeError(f"{function.__name__} cannot take arguments of these types: {error}") from error
        return entry_point(*arguments)

    return cast(_Function, call)


def _not_compiled(*_: object) -> None:
    raise TypeMismatchError
