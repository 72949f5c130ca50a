"""Open cards, as listed on a sheet and on the party page."""

from collections.abc import Sequence

from bot.actions.cards.answers import waits_on
from bot.engine.read_context import ReadContext
from bot.model.cards import Card
from bot.model.text import shorten
from bot.ui.core.messages import Menu
from bot.ui.render.cards import short_summary
from bot.ui.render.escaping import escape


def waiting(ctx: ReadContext, cards: Sequence[Card]) -> tuple[list[str], list[Menu]]:
    """Lines that list the cards, and a menu that brings one back if its message is lost."""
    lines = []
    for heading, mine in (("Waiting on you", True), ("Waiting on others", False)):
        if group := [card for card in cards if waits_on(ctx, card) == mine]:
            lines += [
                f"**{heading}**",
                *(
                    f"⏳ {escape(shorten(short_summary(ctx.campaign, card), 150))}"
                    for card in group
                ),
            ]
    nearest = sorted(cards, key=lambda card: (card.opener != ctx.person, not waits_on(ctx, card)))
    options = [(short_summary(ctx.campaign, card), card.id) for card in nearest]
    return lines, [Menu("Open a waiting card", "reopen", options)] if options else []
