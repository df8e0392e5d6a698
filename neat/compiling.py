"""Compiling functions with numba, with a disk cache that can never stop the program.

numba's own cache raises if a file is damaged, if the disk is full, or if no folder is writable. Here each of those
only means compiling again.
"""

import os
import pickle
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, cast
from zlib import crc32

from llvmlite.binding import newpassmanagers
from numba import njit
from numba.core import caching
from numba.core.ccallback import CFunc
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

_FALLBACK_VARIABLE = "NEAT_FALLBACK_CACHE_DIR"
"""The environment variable that names a folder for the cache, for when none of numba's own is writable."""

# llvmlite 0.50 never frees these, because their base classes are in the wrong order. A first start leaked 100 MB.
for _manager in (newpassmanagers.ModulePassManager, newpassmanagers.FunctionPassManager):
    _manager._dispose = newpassmanagers.NewPassManager._dispose


def cached_njit[F: Callable[..., Any]](**options: object) -> Callable[[F], F]:
    """Return a decorator that works like `numba.njit(cache=True, **options)`."""

    def decorate(function: F) -> F:
        dispatcher = njit(**options)(function)
        with suppress(_NoWritableFolderError):
            dispatcher._cache = _Cache(function)
        return cast(F, dispatcher)

    return decorate


def checksum_of(*files: Path) -> str:
    """Return a suffix for the name of a kernel that uses code from other files. numba only watches the kernel's own."""
    return f"_{crc32(b''.join(file.read_bytes() for file in files)):08x}"


def cached_cfunc(function: Callable[..., Any], signature: Any, **options: object) -> Any:
    """Compile a function as `numba.cfunc(signature, cache=True, **options)` does."""
    compiled: Any = CFunc(function, (signature.args, signature.return_type), {}, options)
    with suppress(_NoWritableFolderError):
        compiled._cache = _Cache(function)
    compiled.compile()
    return compiled


class _NoWritableFolderError(Exception):
    pass


class _WriteProbe:
    """Replaces numba's test of a folder, whose `TemporaryFile` retries a forbidden one for hours on Windows."""

    get_cache_path: Callable[[], str]

    def ensure_cache_path(self) -> None:
        _probe(self.get_cache_path())


@cache
def _probe(folder: str) -> None:
    probe = Path(folder, f"probe-{secrets.token_hex(6)}")
    probe.parent.mkdir(parents=True, exist_ok=True)
    probe.touch(exist_ok=False)
    probe.unlink()


class _ChosenFolder(_WriteProbe, caching.UserProvidedCacheLocator):
    """The folder in NUMBA_CACHE_DIR."""


class _SourceFolder(_WriteProbe, caching.InTreeCacheLocator):
    """The __pycache__ folder beside the source file."""


class _UserFolder(_WriteProbe, caching.UserWideCacheLocator):
    """The user's cache folder."""


class _FallbackFolder(_SourceFolder):
    def get_cache_path(self) -> str:
        return str(Path(os.environ[_FALLBACK_VARIABLE], self.get_suitable_cache_subpath(self._py_file)))

    @classmethod
    def from_function(cls, function: object, file: str) -> object:
        locator = super().from_function(function, file) if _FALLBACK_VARIABLE in os.environ else None
        if locator is None:  # numba tries this folder last
            raise _NoWritableFolderError
        return locator


def _unpickle_checked(checksum: int, content: bytes) -> object:
    if crc32(content) != checksum:
        raise pickle.UnpicklingError("wrong checksum")
    return pickle.loads(content)


class _Checksummed:
    """Unpickles as the value that it wraps. Without a checksum, damaged machine code would load and run."""

    def __init__(self, value: object) -> None:
        self._content: bytes = dumps(value)

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickle_checked, (crc32(self._content), self._content)


class _CacheFiles(caching.IndexDataCacheFile):
    """A function's index and data files. One that is damaged counts as missing, so the next save replaces it."""

    def load(self, key: object) -> object:
        with suppress(Exception):  # damaged pickles raise errors of almost any kind
            saved_key, data = super().load(key)
            if saved_key == key:  # a rebuilt index can point at the file of another signature
                return data
        return None

    def save(self, key: object, data: object) -> None:
        super().save(key, (key, data))

    def _load_index(self) -> dict[object, str]:
        with suppress(Exception):
            return super()._load_index()
        return {}

    def _dump(self, value: object) -> bytes:
        return pickle.dumps(_Checksummed(value))


class _CacheImpl(caching.CompileResultCacheImpl):
    _locator_classes = (_ChosenFolder, _SourceFolder, _UserFolder, _FallbackFolder)


class _Cache(caching.FunctionCache):
    _impl_class = _CacheImpl

    def __init__(self, function: object) -> None:
        super().__init__(function)
        stamp = self._impl.locator.get_source_stamp()
        # The files get names of their own, because earlier releases could not read them.
        self._cache_file = _CacheFiles(self.cache_path, f"{self._impl.filename_base}.crc", stamp)

    def load_overload(self, signature: object, context: object) -> object:
        """Load machine code. numba's own method first imports its whole compiler, in a quarter of a second."""
        rtsys.initialize(context)
        return self._load_overload(signature, context)

    def save_overload(self, signature: object, result: object) -> None:
        with suppress(OSError):
            super().save_overload(signature, result)
