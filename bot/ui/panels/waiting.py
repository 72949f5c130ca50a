"""Open cards, as listed on a sheet and on the party page."""

from collections.abc import Sequence

from bot.actions.cards.answers import waits_on
from bot.engine.read_context import Seat
from bot.model.cards import Card
from bot.model.text import shorten
from bot.ui.core.messages import Menu
from bot.ui.render.cards import gist
from bot.ui.render.escaping import escape


def waiting(seat: Seat, cards: Sequence[Card]) -> tuple[list[str], list[Menu]]:
    """Lines that list the cards, and a menu that brings one back if its message is lost."""
    lines = []
    for heading, mine in (("Waiting on you", True), ("Waiting on others", False)):
        if group := [card for card in cards if waits_on(seat, card) == mine]:
            lines += [
                f"**{heading}**",
                *(f"⏳ {escape(shorten(gist(seat.campaign, card), 150))}" for card in group),
            ]
    nearest = sorted(cards, key=lambda card: (card.opener != seat.person, not waits_on(seat, card)))
    options = [(gist(seat.campaign, card), card.id) for card in nearest]
    return lines, [Menu("Open a waiting card", "reopen", options)] if options else []
