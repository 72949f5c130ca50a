"""How the process gives memory back."""

import ctypes
import platform

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from malloc.h
LARGE_BLOCK_BYTES = 2**19  # more than asyncio allocates for each read of a socket
SPARE_HEAP_BYTES = 2**22


def return_large_blocks() -> None:
    """Otherwise glibc, once it has freed one large block, keeps later ones in each thread."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES)
        libc.mallopt(_M_TRIM_THRESHOLD, SPARE_HEAP_BYTES)
