"""Compressing stored JSON. A preset dictionary makes that worth while for one short entry."""

import threading
from pathlib import Path

import zstandard

# Part of the stored format: a change to it would leave every stored body unreadable. It came from
# `zstandard.train_dictionary`, on entries of every kind and the shipped definitions.
DICTIONARY = Path(__file__).with_name("packing-dictionary.bin").read_bytes()
_LEVEL = 1  # the default takes twice as long on a large body, and saves a few bytes an entry


class _Codec(threading.local):
    """Each thread needs its own."""

    def __init__(self) -> None:
        dictionary = zstandard.ZstdCompressionDict(DICTIONARY)
        compressor = zstandard.ZstdCompressor(_LEVEL, dictionary, write_dict_id=False)
        self.compress = compressor.compress
        self.decompress = zstandard.ZstdDecompressor(dictionary).decompress


_codec = _Codec()


def pack(data: bytes) -> bytes:
    return _codec.compress(data)


def unpack(packed: bytes) -> bytes:
    """Empty if the bytes are damaged, so that they fail whichever check comes next."""
    try:
        return _codec.decompress(packed)
    except (zstandard.ZstdError, MemoryError, OverflowError):  # damage can claim any length
        return b""
