"""What can be done in this campaign, and nothing that cannot."""

from bot.actions.seat import Seat
from bot.rules.economies import in_use
from bot.ui.escaping import escape
from bot.ui.paging import Page, paged
from bot.ui.receipts import paragraphs

ALWAYS = [
    "**Every table**",
    "`/character create` to join; `/sheet` and `/party` to see what you have.",
    "`/sell` an item for what its rules pay.",
]
GM = [
    "**For GMs**",
    "`/gm loot`, `/gm give` and `/gm take` hand things out and take them back.",
    "`/gm set` changes a number; `/gm time` and `/gm market` run the world.",
    "`/campaign rules` shows and changes the rules.",
]
CARRYING: dict[str, list[str]] = {}


def help_page(seat: Seat, page: int) -> Page:
    rules = seat.table.rules
    lines = paragraphs(
        *(
            [f"**{economy.name.title()}**, from {economy.game}", *economy.help]
            for economy in in_use(rules)
        ),
        CARRYING.get(rules.carrying, []),
        ALWAYS,
        GM if seat.is_gm else [],
    )
    return paged(f"How to play {escape(seat.campaign.name)}", lines, page)
