"""Trading with the rest of the party, and giving or spending money."""

from collections.abc import Iterator
from itertools import islice

from bot.actions.economies import market
from bot.actions.items import sharing
from bot.engine.read_context import ReadContext
from bot.engine.registry import view
from bot.model.frozen import replace
from bot.ui.core.forms import Field
from bot.ui.core.links import Control, Link, LinkMenu
from bot.ui.core.list_form import list_link
from bot.ui.core.paging import Page, page_of
from bot.ui.panels.home_link import home_of
from bot.ui.panels.player.fields import (
    amount_form,
    companions,
    one_of,
    resources_named,
    tradable_resources,
)
from bot.ui.panels.player.player import Player, player_at
from bot.ui.panels.trade_forms import OFFERING
from bot.ui.render.controls import MAX_OPTIONS
from bot.ui.render.escaping import escape
from bot.ui.render.receipts import paragraphs

PARTNERS_PER_PAGE = MAX_OPTIONS
MAX_LISTED = 12  # of what each pack holds


@view(name="trade")
def trade(ctx: ReadContext, page: int, who: int) -> Page:
    player = player_at(ctx, who)
    others = [each for each in ctx.state.party if each.id != who]
    shown, number, count = page_of(others, page, PARTNERS_PER_PAGE)
    links = [
        _offer(player, ctx.name_of(each), _holdings(ctx, each.id), to=str(each)) for each in shown
    ]
    lines = paragraphs(
        ["Pick whom to trade with, then write what you give and what you get."],
        [*player.purse, f"**Pack:** {escape(_holdings(ctx, who))}"],
    )
    controls: list[Control] = [
        _offer(player, "Offer to anyone"),
        player.home,
        LinkMenu("Trade with…", links),
    ]
    return Page("Trade", lines, number, number + 1 < count, count, controls, shareable=False)


def _offer(player: Player, label: str, description: str = "", **options: str) -> Link:
    link = list_link(label, OFFERING, character=str(player.character), **options)
    return replace(link, description=description, then=home_of(player.character))


def _holdings(ctx: ReadContext, who: int) -> str:
    """From the stacks, as sorting every pack of the party into piles would be slow."""
    stacks = ctx.state[who].pack.values()
    names = dict.fromkeys(stack.item.name for stack in islice(stacks, MAX_LISTED))
    return ", ".join(names) + ", …" * (len(stacks) > MAX_LISTED) or "No items"


def money_links(player: Player) -> Iterator[Link]:
    rules, others = player.ctx.state.rules, companions(player)
    held = [name for name in rules.resources if player.character.has(name)]
    if others and (tradable := tradable_resources(rules, player.character)):
        label = f"Give {resources_named(rules, tradable)}"
        form = amount_form(label, rules, tradable, before=[one_of("to", "To", others)])
        yield player.does(label, sharing.give, form)
    if held:
        label = f"Spend {resources_named(rules, held)}"
        form = amount_form(label, rules, held, after=[Field("reason", "On what")])
        yield player.does(label, market.spend, form)
