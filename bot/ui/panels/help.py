"""What can be done in this campaign, and nothing that cannot."""

from bot.engine.read_context import ReadContext
from bot.engine.registry import view
from bot.rules.rule_set import rule_sets_on
from bot.ui.core.paging import Page, paged
from bot.ui.render.escaping import escape
from bot.ui.render.receipts import paragraphs

ALWAYS = [
    "**Every table**",
    "`/character create` to join; `/sheet` and `/party` to see what you have.",
    "`/use`, `/sell` and `/give` items; `/item` and `/stash` look after them.",
    "`/trade` swaps things with another player, all or nothing.",
    "`/odds` shows your chances first; `/recap`, `/history` and `/audit` show what happened.",
]
GM = [
    "**For GMs**",
    "`/gm loot`, `/gm give` and `/gm take` hand things out and take them back.",
    "`/gm set` changes a number; `/gm time` and `/gm market` run the world.",
    "`/shop open` stocks a shop that sells while you are away.",
    "`/gm undo` mends a mistake; `/catalogue` adds your own items.",
    "`/campaign rules` shows and changes the rules.",
]


@view
def help_page(ctx: ReadContext, page: int) -> Page:
    rules = ctx.state.rules
    lines = paragraphs(
        *(
            [f"**{each.title}**{each.game and f', from {each.game}'}", *each.help]
            for each in rule_sets_on(rules)
        ),
        [*ALWAYS, *["`/shop visit` browses the shops, to buy and sell."] * bool(ctx.state.shops)],
        GM if ctx.is_gm else [],
    )
    return paged(f"How to play {escape(ctx.campaign.name)}", lines, page)
