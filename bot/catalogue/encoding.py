"""Turning a file that someone saved into text."""

from charset_normalizer import from_bytes

from bot.model.refusals import Refusal

# What editors and spreadsheets save. Given every code page, short files are guessed wrongly.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def decode(data: bytes) -> str:
    match = from_bytes(
        data, cp_isolation=ENCODINGS, threshold=1.0, preemptive_behaviour=False
    ).best()
    if match is None:
        raise Refusal("The file is not text in an encoding that can be read. Save it as UTF-8.")
    return str(match)
