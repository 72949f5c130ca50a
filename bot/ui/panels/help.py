"""What can be done in this campaign, and nothing that cannot."""

from bot.engine.read_context import ReadContext
from bot.rules.economies import in_use
from bot.ui.core.paging import Page, paged
from bot.ui.render.escaping import escape
from bot.ui.render.receipts import paragraphs

ALWAYS = [
    "**Every table**",
    "`/character create` to join; `/sheet` and `/party` to see what you have.",
    "`/use`, `/sell` and `/give` items; `/item` and `/stash` look after them.",
    "`/odds` shows your chances first; `/history` and `/audit` check what happened.",
]
GM = [
    "**For GMs**",
    "`/gm loot`, `/gm give` and `/gm take` hand things out and take them back.",
    "`/gm set` changes a number; `/gm time` and `/gm market` run the world.",
    "`/gm undo` mends a mistake; `/catalogue` adds your own items.",
    "`/campaign rules` shows and changes the rules.",
]
CARRYING = {
    "bulk": [
        "**Carrying: Bulk**",
        "Bulky items count against Stamina: at it you are Burdened, and can take no more.",
        "`/equip` fills your hands; `/item repair` mends damage.",
    ],
    "weight": [
        "**Carrying: weight**",
        "You carry 5 × Body + 10. What you `/equip` weighs nothing.",
        "In battle, `/use` a battle item from anyone's pack.",
    ],
}


def help_page(ctx: ReadContext, page: int) -> Page:
    rules = ctx.state.rules
    lines = paragraphs(
        *(
            [f"**{economy.name.title()}**, from {economy.game}", *economy.help]
            for economy in in_use(rules)
        ),
        CARRYING.get(rules.carrying, []),
        ALWAYS,
        GM if ctx.is_gm else [],
    )
    return paged(f"How to play {escape(ctx.campaign.name)}", lines, page)
