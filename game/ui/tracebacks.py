"""Telling which library an error came from."""

import traceback


def raised_in(error: BaseException, *packages: str) -> bool:
    """Return whether the error was raised in one of `packages`, or in a library that they called."""
    modules = [frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_tb(error.__traceback__)]
    return any(f"{module}.".startswith(f"{package}.") for module in modules for package in packages)
