"""Setting the process up for a window that shares it with working threads."""

import ctypes
import platform
import sys

_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8


def prepare_for_threads() -> None:
    # A frame gives up Python's lock at each of its many GL calls, and would wait 5 ms for a busy thread every time.
    sys.setswitchinterval(0.00002)
    if platform.libc_ver()[0] == "glibc":
        # Otherwise each thread keeps a heap of its own at its largest, and large arrays leave holes in them.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 2**18)
