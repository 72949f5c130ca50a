"""Where things happen: in the campaign at large, or on one of its expeditions."""

from typing import Literal

from bot.model.frozen import Frozen
from bot.model.text import text_reference

Supply = Literal["rare", "abundant"]

CAMPAIGN = 0  # the id of the place that is no expedition


class Place(Frozen, kw_only=True):
    """What each place has of its own. Rules reach it as `state.place`."""

    market_open: bool = True
    supply: dict[str, Supply] = {}
    battle: bool = False
    stash_locked: bool = False
    stashed_by: dict[int, int] = {}  # character → who put in with it, since the stash was empty

    @property
    def is_trading(self) -> bool:
        return self.market_open and not self.battle


class Expedition(Place):
    """Its roster is the characters whose `expedition` is its id."""

    id: int  # also the id of the text that holds its name
    stash: int  # the id of a holder
    channel: str | None = None  # it has none after an import, until a GM moves it

    def __str__(self) -> str:
        return text_reference(self.id)
