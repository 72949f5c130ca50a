"""A loot table as typed: lines, each with a weight or with the faces of the die that give it."""

import re

from bot.formats.lists.quoting import split
from bot.formats.lists.reader import WrongLines
from bot.model.frozen import Frozen
from bot.model.refusals import Refusal

MAX_SIDES = 1_000_000
MIN_NUMBERED_LINES = 4  # this many lines that count 1, 2, 3, 4 are faces, and not weights

_NUMBERS = r"(\d{1,9})(?: ?[-–—] ?(\d{1,9}))? ?%? ?[:\t|]"
_WEIGHTED = re.compile(rf"(?:[-*•|] *)?{_NUMBERS}(.*?)\|?")
_BREAK = r";|,(?= \d+(?:[-–]\d+)?%?:)"


class WeightedLine(Frozen):
    number: int  # as typed, for messages
    weight: int
    text: str


class _Typed(Frozen):
    number: int
    text: str
    low: int | None = None
    high: int | None = None


def read_weighted(text: str) -> list[WeightedLine]:
    """A command's option has no line breaks, so there a semicolon stands for one."""
    raw = text.splitlines() if "\n" in text.strip() else split(text, _BREAK)
    typed = [_typed(number, line.strip()) for number, line in enumerate(raw, 1) if line.strip()]
    is_numbered = [each.low for each in typed] == list(range(1, len(typed) + 1))
    if any(each.high for each in typed) or (is_numbered and len(typed) >= MIN_NUMBERED_LINES):
        lines = _by_faces(typed)
    else:
        lines = [WeightedLine(each.number, _weight(each), each.text) for each in typed]
    if sum(line.weight for line in lines) > MAX_SIDES:
        raise Refusal(f"A table's weights can add up to at most {MAX_SIDES:,}.")
    return lines


def write_weighted(lines: list[tuple[int, str]]) -> str:
    """By weights, unless those would be read back as faces."""
    weighted = "\n".join(f"{weight}: {text}" for weight, text in lines)
    if [(line.weight, line.text) for line in read_weighted(weighted)] == lines:
        return weighted
    return "\n".join(
        f"{faces}: {text}" for faces, (_, text) in zip(faces_of(lines), lines, strict=True)
    )


def faces_of(lines: list[tuple[int, str]]) -> list[str]:
    """Such as `1-3` and `4`."""
    faces, low = [], 1
    for weight, _ in lines:
        faces.append(f"{low}-{low + weight - 1}" if weight > 1 else str(low))
        low += weight
    return faces


def _typed(number: int, line: str) -> _Typed:
    found = _WEIGHTED.fullmatch(line)
    if found is None:
        return _Typed(number, line)
    return _Typed(number, found[3].strip(), _face(found[1]), _face(found[2]) if found[2] else None)


def _face(digits: str) -> int:
    return 100 if digits == "00" else int(digits)  # as printed tables write it


def _weight(line: _Typed) -> int:
    if line.low == 0:
        raise WrongLines({line.number: "A weight must be 1 or more."})
    return line.low or 1


def _by_faces(typed: list[_Typed]) -> list[WeightedLine]:
    lines, face = [], 1
    for each in typed:
        last = each.high or each.low or 0
        if each.low != face or last < face:
            fault = f"This table goes by the faces of its die, and the next one is {face}."
            raise WrongLines({each.number: fault})
        lines.append(WeightedLine(each.number, last - face + 1, each.text))
        face = last + 1
    return lines
