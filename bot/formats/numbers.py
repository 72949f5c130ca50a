"""One typed number, read exactly: `1,250`, `1.5k`, `58½`, `1/4`, `1.250,50`."""

import re
import unicodedata
from fractions import Fraction
from typing import Literal

from bot.model.refusals import Refusal
from bot.model.text import quoted

# What the point in `1.250` is: English writes decimals so, and much of Europe thousands.
Point = Literal["decimal", "thousands", "unknown"]

MAX_NUMBER_LENGTH = 40
_VULGAR = "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
_TO_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "\u2212\u2044\u3001", "-/,"
)

# Finds where a number ends in longer text. It is looser than `read_number`, which names the fault.
NUMBER = (
    rf"(?:(?:\d+ )?\d+/\d+|(?:\d+ ?)?[{_VULGAR}]"
    r"|\.?\d++(?:[.,'’]\d++| \d{3}(?!\d))*+(?:[eE][-+]?\d{1,2}(?!\d)|[kK](?![^\W\d]))?)"
)
_FRACTION = re.compile(r"(?:(\d+) )?(\d+)/(\d+)")
_SCIENTIFIC = re.compile(r"\d(?:\.\d+)?e[-+]?\d{1,2}")
_GROUPED = re.compile(r"((?!0)\d{1,3}([ ,.'’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_DECIMAL = re.compile(r"\d*\.\d+|\d+,\d{1,2}|0,\d+")


def fold(typed: str) -> str:
    """The text with full-width forms as ASCII and single spaces. NFKC would make 1½ into 11/2."""
    return " ".join((typed if typed.isascii() else typed.translate(_TO_ASCII)).split())


def read_number(typed: str, point: Point = "unknown") -> Fraction:
    text = fold(typed).lower()
    digits = text[1:].lstrip() if text.startswith(("+", "-")) else text
    number = None
    if len(digits) <= MAX_NUMBER_LENGTH:
        if digits.endswith("k"):
            number = (thousands := _decimal(digits[:-1], "decimal")) and thousands * 1_000
        elif (number := _fraction(digits)) is None:
            number = _decimal(digits, point)
    if number is None:
        raise Refusal(f"{quoted(typed)} is not a number. Write one such as 12, 1,250 or 1.5.")
    return -number if text.startswith("-") else number


def read_whole(typed: str, what: str) -> int:
    """Where no fraction is possible, 1.500 and 1,500 can only be fifteen hundred."""
    try:
        number = read_number(typed, "thousands")
    except Refusal:
        number = None
    if number is None or number.denominator != 1:
        raise Refusal(f"{what} must be a whole number, not {quoted(typed)}.")
    return int(number)


def format_number(number: Fraction) -> str:
    """The plainest text that `read_number` reads as this number."""
    whole, part = divmod(abs(number), 1)
    sign = "−" * (number < 0)
    if part == Fraction(1, 2):
        return f"{sign}{whole or ''}½"
    if 100 % part.denominator == 0:
        return f"{sign}{whole:,}.{int(part * 100):02}".rstrip("0").rstrip(".")
    return f"{sign}{whole} {part}" if whole else f"{sign}{part}"


def as_text(option: object) -> str:
    """An option as it would be typed. With `str`, the float 1.125 could be read as thousands."""
    return format_number(Fraction(str(option))) if isinstance(option, float) else str(option)


def _fraction(text: str) -> Fraction | None:
    if text and text[-1] in _VULGAR:
        text = fold(f"{text[:-1]} {unicodedata.normalize('NFKC', text[-1])}")
    found = _FRACTION.fullmatch(text)
    if found is None or int(found[3]) == 0:
        return None
    return int(found[1] or 0) + Fraction(int(found[2]), int(found[3]))


def _decimal(text: str, point: Point) -> Fraction | None:
    if text.isdecimal():
        return Fraction(int(text))
    grouped = _GROUPED.fullmatch(text)
    if grouped and grouped[2] == "." and text.count(".") == 1 and not grouped[3]:
        if point == "unknown":
            raise Refusal(
                f"{quoted(text)} could be thousands or a decimal. Write {text.replace('.', '')} "
                f"or {format_number(Fraction(text))}."
            )
        if point == "decimal":
            return Fraction(text)
    if grouped:
        return Fraction(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
    if _DECIMAL.fullmatch(text) or _SCIENTIFIC.fullmatch(text):
        return Fraction(text.replace(",", "."))
    return None
