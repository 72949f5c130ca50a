"""Turning a file that someone saved into text."""

import chardet

from bot.model.refusals import Refusal

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
REGIONAL = ["cp1250", "cp1251", "cp1252", "cp932", "gb18030"]


class NotText(Refusal):
    def __init__(self) -> None:
        super().__init__("The file is not text in an encoding that can be read. Save it as UTF-8.")


def encoding_of(data: bytes) -> str:
    encodings = ["ascii", *UNICODE, *REGIONAL]
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=encodings)["encoding"]
    if found is None:
        raise NotText
    return "utf-8" if found == "ascii" else found  # `data` may be only the start of a file


def decode(data: bytes) -> str:
    try:
        return data.decode(encoding_of(data))
    except UnicodeError:
        raise NotText from None
