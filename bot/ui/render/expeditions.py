"""The controls by which people get on and off an expedition."""

from collections.abc import Iterator

from bot.model.campaign import Campaign
from bot.ui.render.messages import Button, Menu, control_id, primary, secondary


def roster_buttons(expedition: int) -> list[Button]:
    return [
        primary("Join", "expedition_join", expedition),
        secondary("Leave", "expedition_leave", expedition),
    ]


def roster_controls(campaign: Campaign, expedition: int) -> Iterator[Button | Menu]:
    """The menu holds only so many, and /expedition join takes any name."""
    yield from roster_buttons(expedition)
    state = campaign.state
    playing = set(state.active.values())
    free = [each for each in state.people if not (each.retired or each.expedition)]
    free.sort(key=lambda each: each.id not in playing)
    if names := [(campaign.words(each.id), str(each)) for each in free]:
        yield Menu("GM: add a character", control_id("expedition_add", expedition), names)
