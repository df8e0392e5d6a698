"""Compiling kernels, binding them to their arguments, and keeping them between runs.

A call from Python to a numba function spends microseconds on the types of its record arrays, which is longer than most
kernels run. So a stage is bound to its arguments once, and is then called through a C pointer to them.
"""

import ctypes
import struct
from collections.abc import Callable, Hashable
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any

import numpy as np
from numba import njit, typeof, types
from numba.core.errors import NumbaError

from neat.compiling import cached_cfunc, cached_njit, checksum_of

_CFunction = ctypes.PYFUNCTYPE(ctypes.c_bool, ctypes.c_void_p)

# numba's cache only notices edits to a kernel's own file. Kernels may use these files too, and no others.
_SHARED_FILES = ("jit.py", "native.py", "state.py", "geometry.py", "broad_phase.py", "events.py")
_SHARED_VERSION = checksum_of(*map(Path(__file__).with_name, _SHARED_FILES))
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False}


def kernel[F: Callable[..., Any]](function: F, **options: Any) -> F:
    """Compile on first use. Kernels allocate nothing, so they do without reference counting."""
    function.__qualname__ += _SHARED_VERSION  # the cache's files are named after this
    return cached_njit(**_OPTIONS, no_cfunc_wrapper=True, forceinline=True, **options)(function)


@cache
def c_callback(function: Callable[..., None]) -> Any:
    """Compile a function whose arguments are all addresses, for C to call. The result has an `address`."""
    function.__qualname__ += _SHARED_VERSION
    return cached_cfunc(function, types.none(*[types.int64] * function.__code__.co_argcount), **_OPTIONS)


class Stage[**P]:
    """A kernel that takes arrays, numbers and tuples of them. It may return a truth value."""

    def __init__(self, function: Callable[P, object]) -> None:
        self._function, self._compiled, self._addresses = function, list[Any](), dict[Hashable, int]()

    def bind(self, *arguments: P.args, **_: P.kwargs) -> Call:
        """Compile for the types of these arguments if that is needed, or raise TypeError."""
        try:
            if (kinds := _flatten(arguments, words := list[float]())) not in self._addresses:
                self._compiled.append(self._compile(_numba_type(kinds)))
                self._addresses[kinds] = self._compiled[-1].address
        except (NumbaError, ValueError) as error:
            raise TypeError(f"{self._function.__name__} cannot take arguments of these types: {error}") from error
        return Call(self._addresses[kinds], kinds, arguments, words)

    def __call__(self, *arguments: P.args, **keywords: P.kwargs) -> bool:
        """Bind and run once, which is too slow to do in every tick."""
        return self.bind(*arguments, **keywords)()

    def _compile(self, kinds: Any) -> Any:
        function = self._function
        inner = njit(no_cpython_wrapper=True, no_cfunc_wrapper=True, **_OPTIONS)(function)
        # The copy of `_unpack` claims the kernel's place, so that an edit to that file outdates its cache.
        own = function.__code__
        code = _unpack.__code__.replace(co_filename=own.co_filename, co_firstlineno=own.co_firstlineno)
        outer = FunctionType(code, {"__name__": function.__module__, "inner": inner})
        outer.__qualname__ = f"{function.__qualname__}_stage{_SHARED_VERSION}"
        return cached_cfunc(outer, types.boolean(types.CPointer(kinds)), **_OPTIONS)


stage = Stage


def _unpack(arguments: Any) -> bool:
    return bool(inner(*arguments[0]))  # type: ignore[name-defined]  # noqa: F821 (each copy has its own)


class Call:
    """A stage with its arguments. It sees later changes to the arrays' contents, and keeps the arrays alive."""

    def __init__(self, address: int, kinds: Hashable, arguments: tuple[Any, ...], words: list[float]) -> None:
        self.address, self._kinds, self._arguments, self._function = address, kinds, arguments, _CFunction(address)
        self._layout = "".join(["d" if isinstance(word, float) else "q" for word in words])
        self._memory = (ctypes.c_int64 * len(words))()
        self.arguments_address = ctypes.addressof(self._memory)
        _packer(self._layout, len(words))(self._memory, 0, *words)

    def __call__(self, *numbers: float) -> bool:
        """Run the stage. Any `numbers` replace as many of its last arguments, which must be numbers too."""
        if count := len(numbers):
            _packer(self._layout, count)(self._memory, -8 * count, *numbers)
        return self._function(self.arguments_address)

    def rebind(self, *arguments: Any) -> None:
        """Replace the arguments with others of the same types, as when an array has grown."""
        if _flatten(arguments, words := list[float]()) != self._kinds:
            raise TypeError(f"expected arguments of the types {_numba_type(self._kinds)}")
        self._arguments = arguments
        _packer(self._layout, len(words))(self._memory, 0, *words)


@cache
def _packer(layout: str, words: int) -> Callable[..., None]:
    """Return a function that writes the last words of a layout."""
    return struct.Struct(layout[-words:]).pack_into


def _flatten(value: Any, words: list[float]) -> Hashable:
    """Add a value to `words` as numba lays it out in memory, and return a description of its type."""
    if isinstance(value, np.ndarray):
        # An array starts with two pointers to its owner, which only reference counting uses.
        words += 0, 0, value.size, value.itemsize, value.ctypes.data, *value.shape, *value.strides
        return np.ndarray, value.dtype, value.ndim, value.flags.c_contiguous, value.flags.writeable
    if isinstance(value, tuple):
        return type(value), *[_flatten(item, words) for item in value]
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise ValueError(f"a stage takes arrays, ints, floats and tuples of them, not {value!r}")
    words.append(value)
    return float if isinstance(value, float) else int


@cache
def _numba_type(description: Any) -> Any:
    if not isinstance(description, tuple):
        return typeof(description())
    kind, *parts = description
    if kind is np.ndarray:
        dtype, dimensions, is_contiguous, is_writable = parts
        return types.Array(typeof(dtype).dtype, dimensions, "C" if is_contiguous else "A", readonly=not is_writable)
    return types.BaseTuple.from_types([*map(_numba_type, parts)], None if kind is tuple else kind)
