"""Fit the Python process to a server with dozens of threads and a large, fixed set of loaded objects."""

import ctypes
import gc
import platform

_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8


def limit_allocator() -> None:
    """Call before any thread starts. glibc would give each thread a heap, and keep the memory of every large file."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_ARENA_MAX, 1)
        mallopt(_M_MMAP_THRESHOLD, 1 << 20)


def freeze_loaded_objects() -> None:
    """Exempt the loaded libraries and models from garbage collection, which stops all threads to walk them."""
    gc.collect()
    gc.freeze()
