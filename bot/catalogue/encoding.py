"""Turning a file that someone saved into text."""

from charset_normalizer import from_bytes

from bot.model.refusals import Refusal

# In order of trust. The library's own ranking takes some short UTF-8 files for another encoding.
ENCODINGS = ["utf_8", "utf_32", "utf_16", "cp1252", "utf_16_le", "utf_16_be"]


def decode(data: bytes) -> str:
    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=1.0, preemptive_behaviour=False)
    if not readings:
        raise Refusal("The file is not text in an encoding that can be read. Save it as UTF-8.")
    return str(min(readings, key=lambda reading: ENCODINGS.index(reading.encoding)))
