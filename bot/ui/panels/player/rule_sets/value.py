"""The controls of the `value` rules: licences, looking on hand and investing."""

from collections.abc import Iterator

from bot.actions.economies import value
from bot.model.frozen import replace
from bot.model.items import ItemDefinition, LicenceKind
from bot.model.state import Rules
from bot.model.text import plural, titled
from bot.queries.forecasts import Question
from bot.rules.games.value.economy import ECONOMY
from bot.rules.games.value.licences import KINDS
from bot.rules.games.value.on_hand import is_common
from bot.ui.core.forms import Field, Form
from bot.ui.core.links import Link
from bot.ui.panels.player.deal_pages import deal_link
from bot.ui.panels.player.declarations import Choice, Deal, PanelControls, declare
from bot.ui.panels.player.market import buy_link
from bot.ui.panels.player.player import Player

_KINDS_BY_NAME = {f"{titled(kind)} licence": kind for kind in KINDS}


def _fee(kind: LicenceKind) -> str:
    return f"Value {KINDS[kind].value}, {plural(KINDS[kind].days, 'day')}"


def _licence_needed(rules: Rules, definition: ItemDefinition) -> str:
    kind = definition.licence
    return f"{titled(kind)}: {_fee(kind)}" if kind else ""


def _licence_question(player: Player, what: str) -> Question:
    kind = _KINDS_BY_NAME.get(what)
    return Question("licence", None if kind else what, kind=kind)


def _ways_to_apply(player: Player, asked: Question) -> Iterator[Link]:
    if not (asked.item or asked.kind):
        yield deal_link(player, LICENCE)
        return
    for label, expedite in (("Apply for a licence", False), ("Apply and expedite", True)):
        yield player.does(label, value.licence, kind=asked.kind, item=asked.item, expedite=expedite)


def _on_the_black_market(player: Player, asked: Question) -> Iterator[Link]:
    listing = player.ctx.catalogue.find(asked.item or "", secrets=False)
    if listing and listing.licence and asked.market is None and not asked.rush:
        yield buy_link(player, replace(asked, market="black"), "Buy on the black market")


def _ways_to_look(player: Player, asked: Question) -> Iterator[Link]:
    yield player.does("Look on hand", value.onhand, item=asked.item)


def _ways_to_invest(player: Player, asked: Question) -> Iterator[Link]:
    field = Field("value", "Its Value", "It pays once a year", required=True, whole=True)
    form = None if asked.value else Form("Invest", [field], sample={"value": 1})
    yield player.does("Invest", value.invest, form, value=asked.value)


LICENCE = Deal(
    "licence",
    "Licence",
    _ways_to_apply,
    "licence",
    "Pick an item, or a kind of licence to cover the first such item that you buy.",
    lambda rules, definition: definition.licence,
    _licence_needed,
    lambda player: [Choice(name, _fee(kind)) for name, kind in _KINDS_BY_NAME.items()],
    _licence_question,
)
ON_HAND = Deal(
    "onhand",
    "Look on hand",
    _ways_to_look,
    hint="A hard Wealth check may show that you already own something common.",
    fits=lambda rules, definition: is_common(definition),
    price=ECONOMY.price_text,
    is_minor=True,
)
# Only the odds lead to it: the More menu asks for the Value straight away.
INVEST = Deal("invest", "Invest", _ways_to_invest, "invest", is_open=lambda player: False)

declare(
    "value",
    PanelControls(
        deals=[LICENCE, ON_HAND, INVEST],
        more_ways={"buy": _on_the_black_market},
        minor=lambda player: _ways_to_invest(player, Question()),
    ),
)
