"""The swaps of one resource for another that the character can make now."""

from collections.abc import Iterator

from bot.actions.economies import goods
from bot.engine.action_context import ActionCall
from bot.engine.read_context import ReadContext
from bot.engine.registry import view
from bot.formats.numbers import read_number
from bot.model.frozen import replace
from bot.rules.games.barter import Side
from bot.ui.core.forms import Field, Form
from bot.ui.core.links import Control, Link, LinkMenu
from bot.ui.core.paging import Page
from bot.ui.core.panel_controls import try_link
from bot.ui.panels.player.declarations import controls_on
from bot.ui.panels.player.fields import one_of
from bot.ui.panels.player.player import Player, player_at
from bot.ui.render.receipts import paragraphs


def barter_link(player: Player) -> Iterator[Link]:
    if any(_swaps(player)):
        yield Link("Barter", player.page(barter))


@view(name="barter")
def barter(ctx: ReadContext, page: int, who: int) -> Page:
    player = player_at(ctx, who)
    swaps = list(_swaps(player))
    advice = "Pick a swap, and it is made at once." if swaps else "No swap is possible now."
    controls: list[Control] = [player.home, LinkMenu("Swap…", swaps)]
    if swaps:
        controls.insert(0, _any_amount(player))
    return Page("Barter", paragraphs([advice], player.purse), controls=controls, shareable=False)


def _pairs(player: Player) -> list[tuple[Side, Side]]:
    return [pair for each in controls_on(player.ctx.state.rules) for pair in each.barters]


def _swaps(player: Player) -> Iterator[Link]:
    """Each is labelled with just what it would move, so it needs no further confirmation."""
    for give, get in _pairs(player):
        link = player.does("", goods.barter, give=give, get=get)
        trial = try_link(player.ctx, link)
        if trial and trial.result and isinstance(link.call, ActionCall):
            call = replace(link.call, granted=(trial.need,) if trial.need else ())
            yield replace(link, label=trial.result.outcome.verdict, call=call)


def _any_amount(player: Player) -> Link:
    sides: dict[str, str] = {side: side.title() for pair in _pairs(player) for side in pair}
    fields = [
        one_of("give", "Give", sides),
        Field("amount", "How much to give", required=True),
        one_of("get", "Get", sides),
    ]
    return player.does("Another amount", goods.barter, Form("Barter", fields, _with_number))


def _with_number(answers: dict[str, str]) -> dict[str, object]:
    return {**answers, "amount": float(read_number(answers.get("amount", ""), "decimal"))}
