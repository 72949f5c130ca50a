"""Compressing stored JSON. A preset dictionary makes that worth while for one short entry."""

import zlib
from pathlib import Path

# Part of the stored format: a change to it would leave every stored body unreadable.
DICTIONARY = Path(__file__).with_name("packing-dictionary.bin").read_bytes()
_WINDOW_BITS = -13  # negative for no header or checksum: the hashes already find damage
_MEMORY_LEVEL = 4  # small tables, since every entry copies them

_primed = zlib.compressobj(6, zlib.DEFLATED, _WINDOW_BITS, _MEMORY_LEVEL, zdict=DICTIONARY)


def pack(data: bytes) -> bytes:
    compressor = _primed.copy()
    return compressor.compress(data) + compressor.flush()


def unpack(packed: bytes) -> bytes:
    """Empty if the bytes are damaged, so that they fail whichever check comes next."""
    try:
        return zlib.decompressobj(_WINDOW_BITS, DICTIONARY).decompress(packed)
    except zlib.error:
        return b""
