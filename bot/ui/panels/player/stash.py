"""The controls on the stash's sheet, for the reader's own character."""

from collections.abc import Iterator, Sequence

from bot.actions.items import sharing, stash_money
from bot.catalogue.piles import Pile
from bot.model.frozen import replace
from bot.model.text import times
from bot.rules.transfers.sharing import require_member, require_open_stash
from bot.ui.core.links import Control, Link, LinkMenu
from bot.ui.panels.player.fields import amount_form, how_many, resources_named, tradable_resources
from bot.ui.panels.player.player import Player, is_refused
from bot.ui.render.controls import MAX_OPTIONS


def stash_controls(player: Player, on_page: Sequence[Pile]) -> Iterator[Control]:
    """The page stays on the stash after each, as people take several things."""
    state = player.ctx.state
    is_open = not (
        is_refused(lambda: require_open_stash(state))
        or is_refused(lambda: require_member(state, player.character.id))
    )
    if is_open:
        yield from (replace(link, then=None) for link in _money(player))
    yield player.home
    for at in range(0, len(on_page) if is_open else 0, MAX_OPTIONS):
        links = [_take(player, pile) for pile in on_page[at : at + MAX_OPTIONS]]
        yield LinkMenu("Take from further down…" if at else "Take…", links)


def _take(player: Player, pile: Pile) -> Link:
    label, form = times(pile.quantity, pile.typed_name), how_many(f"Take {pile.item.name}", pile)
    link = player.does(label, sharing.stash, form, putting=False, item=pile.exact_name)
    return replace(link, then=None)


def _money(player: Player) -> Iterator[Link]:
    rules, stash = player.ctx.state.rules, player.ctx.state.stash
    for verb, holder, action, options in (
        ("Put in", player.character, sharing.stash, {"putting": True}),
        ("Take", stash, sharing.stash, {"putting": False}),
        ("Split", stash, stash_money.split_stash, dict[str, bool]()),
    ):
        if resources := tradable_resources(rules, holder):
            label = f"{verb} {resources_named(rules, resources)}"
            yield player.does(label, action, amount_form(label, rules, resources), **options)
