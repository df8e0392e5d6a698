"""Explaining a native library that Windows could not load."""

import re
import sys

# What Python's importer and ctypes say on Windows, and nowhere else. These words are never translated.
_LOAD_FAILURE = re.compile(r"DLL load failed|Could not find module .* \(or one of its dependencies\)")


def exit_if_a_dll_is_missing(error: BaseException) -> None:
    """Exit with advice if the error is a missing DLL. numba and imgui-bundle need one that Windows lacks."""
    cause: BaseException | None = error
    while cause is not None:
        if isinstance(cause, ImportError | OSError) and _LOAD_FAILURE.search(str(cause)):
            print(f"neurosquad: a library could not be loaded: {str(cause).splitlines()[0]}", file=sys.stderr)
            sys.exit("Install the Microsoft Visual C++ Redistributable (2015 or later), then start the game again.")
        cause = cause.__cause__ or cause.__context__
