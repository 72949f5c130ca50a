"""Turning a file that someone saved into text."""

from math import inf

from charset_normalizer import from_bytes

from bot.model.refusals import Refusal

# In order of trust. The library's own ranking takes some valid UTF-8 files for another encoding.
ENCODINGS = ["utf_8", "utf_32", "utf_16", "cp1252", "utf_16_le", "utf_16_be"]


def decode(data: bytes) -> str:
    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=inf, preemptive_behaviour=False)
    for reading in sorted(readings, key=lambda each: ENCODINGS.index(each.encoding)):
        if "\0" not in str(reading):
            return str(reading)
    raise Refusal("The file is not text in an encoding that can be read. Save it as UTF-8.")
