"""Open cards, as listed on a sheet and on the party page."""

from collections.abc import Sequence

from bot.model.campaign import Campaign
from bot.model.text import shorten
from bot.queries.cards import OpenCard
from bot.ui.render.cards import short_summary
from bot.ui.render.controls import Menu
from bot.ui.render.escaping import escape

ON_YOU, OPEN, ON_OTHERS = "Waiting on you", "Open to the party", "Waiting on others"


def waiting(campaign: Campaign, cards: Sequence[OpenCard]) -> tuple[list[str], list[Menu]]:
    """Lines that list the cards, and a menu that brings one back if its message is lost."""
    lines = []
    for heading in (ON_YOU, OPEN, ON_OTHERS):
        if group := [each.card for each in cards if _heading(each) == heading]:
            lines += [
                f"**{heading}**",
                *(f"⏳ {escape(shorten(short_summary(campaign, card), 150))}" for card in group),
            ]
    nearest = sorted(cards, key=lambda each: (not each.is_readers, not each.waits_on_reader))
    options = [(short_summary(campaign, each.card), each.card.id) for each in nearest]
    return lines, [Menu("Open a waiting card", "reopen", options)] if options else []


def _heading(card: OpenCard) -> str:
    return ON_YOU if card.waits_on_reader else OPEN if card.is_open_to_reader else ON_OTHERS
