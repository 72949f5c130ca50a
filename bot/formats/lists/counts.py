"""How many of something: a whole number, or dice."""

import re

from bot.formats.lists.entries import DiceCount
from bot.formats.numbers import NUMBER, read_whole
from bot.model import limits
from bot.model.refusals import Refusal, within

MAX_DICE = 100
MAX_SIDES = 1_000

DICE = r"\d*[dD]\d+(?: ?[-+] ?\d+)?"
COUNT = rf"(?:{DICE}|[-+−]?{NUMBER})"
TIMES = "[xX×*]"
_DICE = re.compile(r"(\d*)d(\d+)([-+]\d+)?")


def read_dice(typed: str) -> DiceCount | None:
    found = _DICE.fullmatch(typed.lower().replace(" ", ""))
    if found is None:
        return None
    dice = DiceCount(
        within("The number of dice", int(found[1] or 1), 1, MAX_DICE),
        within("A die's number of sides", int(found[2]), 2, MAX_SIDES),
        within(
            "What is added to dice", int(found[3] or 0), -limits.MAX_QUANTITY, limits.MAX_QUANTITY
        ),
    )
    if dice.number + dice.bonus < 0:
        raise Refusal(f"{dice} could come to less than nothing.")
    return dice


def read_count(typed: str) -> int | DiceCount:
    return read_dice(typed) or within(
        "A count", read_whole(typed, "A count"), 0, limits.MAX_STACK_SIZE
    )
