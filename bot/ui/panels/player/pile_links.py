"""What can be done with one pile of the pack."""

from collections.abc import Iterator

from bot.actions.items import gear, sharing
from bot.catalogue.piles import Pile
from bot.model.frozen import replace
from bot.queries.inventory import is_for_sale
from bot.ui.core.forms import Field, Form
from bot.ui.core.links import Link
from bot.ui.core.panel_controls import is_workable, workable
from bot.ui.panels.player.deal_pages import terms
from bot.ui.panels.player.declarations import controls_on
from bot.ui.panels.player.fields import companions, how_many, one_of, quantity_field
from bot.ui.panels.player.market import SELL, has_market
from bot.ui.panels.player.player import Player

MAX_SWAPS = 4


def pile_links(player: Player, pile: Pile) -> list[Link]:
    ctx = player.ctx
    declared = (each.for_pile(player, pile) for each in controls_on(ctx.state.rules))
    links = [
        player.does("Use", gear.use, item=pile.exact_name),
        *_handling(player, pile),
        *(link for each in declared for link in each),
        *_parting(player, pile),
        _note(player, pile),
        _discard(player, pile),
    ]
    return workable(ctx, links)


def _handling(player: Player, pile: Pile) -> Iterator[Link]:
    item = pile.exact_name
    if not pile.item.at_hand:
        yield player.does("Fetch", gear.fetch, item=item)
    elif pile.item.place == "equipped":
        yield player.does("Put away", gear.handle, item=item, action="store")
    elif is_workable(player.ctx, equip := player.does("Equip", gear.handle, item=item)):
        yield equip
    else:
        yield from _swap(player, item)


def _swap(player: Player, item: str) -> Iterator[Link]:
    """Where there is no room to equip it, but there would be in place of something."""
    piles = player.ctx.piles(player.character.id)
    equipped = [pile for pile in piles if pile.item.place == "equipped"][:MAX_SWAPS]
    for old in equipped:
        label = f"Equip in place of {old.item.name}"
        yield player.does(label, gear.handle, item=item, instead_of=old.exact_name)


def _parting(player: Player, pile: Pile) -> Iterator[Link]:
    item, name = pile.exact_name, pile.item.name
    if others := companions(player):
        fields = [one_of("to", "To", others), *_count(pile)]
        form = Form(f"Give {name}", fields, sample={"to": next(iter(others))})
        yield player.does("Give", sharing.give, form, item=item)
    if has_market(player) and is_for_sale(player.ctx.state.rules, pile):
        yield Link("Sell", player.page(terms, to=SELL.name, what=item))
    form_or_none = how_many(f"Stash {name}", pile, pile.quantity)
    yield player.does("Stash", sharing.stash, form_or_none, putting=True, item=item)


def _note(player: Player, pile: Pile) -> Link:
    written = player.ctx.campaign.words(pile.item.note) if pile.item.note else ""
    field = Field("note", "Note", "Leave it empty to clear it" * bool(written), text=written)
    form = Form(f"Note on {pile.item.name}", [replace(field, required=not written), *_count(pile)])
    return player.does("Note", gear.write_note, form, item=pile.exact_name)


def _discard(player: Player, pile: Pile) -> Link:
    """It always asks, since one stray tap would lose the item."""
    form = Form(f"Discard {pile.item.name}", [quantity_field(pile.quantity)], sample={})
    return player.does("Discard", gear.discard, form, item=pile.exact_name)


def _count(pile: Pile) -> list[Field]:
    return [quantity_field(pile.quantity)] if pile.quantity > 1 else []
