"""The controls by which people get on and off an expedition."""

from collections.abc import Iterator

from bot.model.campaign import Campaign
from bot.model.state import GameState
from bot.ui.render.controls import Button, Menu, control_id, primary, secondary


def roster_buttons(state: GameState, expedition: int) -> Iterator[Button]:
    yield primary("Join", "expedition_join", expedition)
    if any(each.owner or each.borrower for each in state.roster(expedition)):
        yield secondary("Leave", "expedition_leave", expedition)


def roster_controls(campaign: Campaign, expedition: int) -> Iterator[Button | Menu]:
    """The menu holds only so many, and /expedition join takes any name."""
    state = campaign.state
    yield from roster_buttons(state, expedition)
    playing = set(state.active.values())
    free = [each for each in state.people if not (each.retired or each.expedition)]
    free.sort(key=lambda each: each.id not in playing)
    if names := [(campaign.words(each.id), str(each)) for each in free]:
        yield Menu("GM: add a character", control_id("expedition_add", expedition), names)
