"""What a party has been given and has not yet shared out, and the tables that a GM rolls it on."""

from math import inf
from typing import Annotated, Literal

from bot.model.frozen import Frozen
from bot.model.text import text_reference
from bot.model.traits import Counted, Fleeting

# Why a GM is asked about an entry: a new item, with or without a price, or a comma in its note.
Doubt = Literal["priced", "unpriced", "comma"]
Doubts = tuple[tuple[Doubt, ...], ...]  # of each entry of a line


class Haul(Frozen):
    """Its items are the pack of the pile that has its id. It outlasts them, for undo's sake."""

    id: int
    gm: int
    reason: int | None = None  # a text id
    # Kept off the pile's sheet, whose caps are one character's: a haul can be 20 Goods for five.
    amounts: Annotated[dict[str, int], Counted(lambda _: (0, inf), absent_is_zero=True)] = {}
    last_to_act: Annotated[int | None, Fleeting(taken_by="")] = None  # a character


class TableLine(Frozen):
    text: int  # the id of a list, which is read afresh at each roll
    weight: int = 1
    agreed: Doubts = ()  # what a GM has confirmed, and is not asked again


class LootTable(Frozen):
    """Its words are texts, so that the public ledger does not say what players could find."""

    id: int  # also the id of the text that holds its name
    lines: tuple[TableLine, ...]

    def __str__(self) -> str:
        return text_reference(self.id)

    @property
    def sides(self) -> int:
        return sum(line.weight for line in self.lines)
