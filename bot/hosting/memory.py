"""How the process gives memory back."""

import ctypes
import platform

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from malloc.h
LARGE_BLOCK_BYTES = 2**19  # more than asyncio allocates for each read of a socket
SPARE_HEAP_BYTES = 2**22


def reuse_freed_memory() -> None:
    """Call this before any thread starts: glibc would keep what each frees in a heap of its own."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES)
        libc.mallopt(_M_TRIM_THRESHOLD, SPARE_HEAP_BYTES)
        libc.mallopt(_M_ARENA_MAX, 1)
