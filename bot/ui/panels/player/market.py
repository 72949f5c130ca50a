"""Buying and selling, which every economy has a part in."""

from collections.abc import Iterator

from bot.actions.economies import market
from bot.model.items import ItemDefinition
from bot.model.state import Rules
from bot.queries.forecasts import Question
from bot.queries.inventory import is_for_sale
from bot.rules.buying import economies
from bot.ui.core.forms import Form
from bot.ui.core.links import Link
from bot.ui.panels.player.declarations import SHARED, Choice, Deal, PanelControls, declare
from bot.ui.panels.player.fields import quantity_field
from bot.ui.panels.player.player import Player, is_refused


def has_market(player: Player) -> bool:
    return player.ctx.state.place.is_trading


def _is_bought(rules: Rules, definition: ItemDefinition) -> bool:
    return any(each.buy and each.prices(definition) for each in economies.in_use(rules))


def _price(rules: Rules, definition: ItemDefinition) -> str:
    return economies.usual_economy(rules, definition).price_text(rules, definition)


def _can_buy(player: Player) -> bool:
    rules = player.ctx.state.rules
    return has_market(player) and not (
        is_refused(lambda: economies.buying_economies(rules))
        or is_refused(lambda: economies.require_open_market(rules, ""))
    )


def buy_link(player: Player, asked: Question, label: str, form: Form | None = None) -> Link:
    names = ("item", "quantity", "rush", "size", "portion", "pay_with", "shop")
    options = {name: getattr(asked, name) for name in names}
    where = asked.market or ("black" if asked.rush else "legal")
    return player.does(label, market.buy, form, market=where, **options)


def _ways_to_buy(player: Player, asked: Question) -> Iterator[Link]:
    yield buy_link(player, asked, f"Buy {asked.quantity:,}" if asked.quantity > 1 else "Buy")
    several = Form("Buy several", [quantity_field(usual=2)], sample={"quantity": 2})
    yield buy_link(player, asked, "Buy several", several)


def _for_sale(player: Player) -> Iterator[Choice]:
    ctx = player.ctx
    for pile in ctx.piles(player.character.id):
        if is_for_sale(ctx.state.rules, pile):
            yield Choice(pile.typed_name, f"{pile.quantity:,} held", pile.exact_name)


def _can_sell(player: Player) -> bool:
    return has_market(player) and any(_for_sale(player))


def _ways_to_sell(player: Player, asked: Question) -> Iterator[Link]:
    options = {"item": asked.item, "market": asked.market or "legal", "shop": asked.shop}
    label = f"Sell {asked.quantity:,}" if asked.quantity > 1 else "Sell"
    yield player.does(label, market.sell, quantity=asked.quantity, **options)
    several = Form("Sell several", [quantity_field(usual=2)], sample={"quantity": 2})
    yield player.does("Sell several", market.sell, several, **options)


BUY = Deal(
    "buy",
    "Buy",
    _ways_to_buy,
    "buy",
    "Pick an item to see its price and your chances.",
    _is_bought,
    _price,
    takes_unlisted=True,
    is_open=_can_buy,
)
SELL = Deal(
    "sell",
    "Sell",
    _ways_to_sell,
    "sell",
    "Pick an item to see what it would fetch.",
    choices=_for_sale,
    is_open=_can_sell,
)

declare(SHARED, PanelControls(deals=[BUY, SELL]))
