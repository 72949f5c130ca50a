"""The controls of the `score` rules: wealth rolls and group purchases."""

from collections.abc import Iterator

from bot.actions.economies import group_purchases, score
from bot.queries.forecasts import Question
from bot.rules.games.score.economy import ECONOMY
from bot.ui.core.links import Link
from bot.ui.panels.player.declarations import Deal, PanelControls, declare
from bot.ui.panels.player.fields import companions
from bot.ui.panels.player.market import has_market
from bot.ui.panels.player.player import Player

_ROLLS = {"gain": "Gain roll", "spend": "Spend roll", "start": "Starting roll"}


def _ways_to_roll(player: Player, asked: Question) -> Iterator[Link]:
    for event, label in _ROLLS.items():
        if asked.event in (None, event):
            yield player.does(label, score.wealthroll, event=event)


def _ways_to_pool(player: Player, asked: Question) -> Iterator[Link]:
    yield player.does("Open a group purchase", group_purchases.grouppurchase, item=asked.item)


WEALTH_ROLL = Deal(
    "roll",
    "Wealth roll",
    _ways_to_roll,
    "wealthroll",
    "Make a gain roll when credits come, and a spend roll when they go.",
    has_list=False,
)
GROUP_PURCHASE = Deal(
    "group",
    "Group purchase",
    _ways_to_pool,
    "grouppurchase",
    "Pick an item to buy together. Two equal scores make the next one up.",
    lambda rules, definition: ECONOMY.prices(definition),
    ECONOMY.price_text,
    takes_unlisted=True,
    is_open=lambda player: has_market(player) and companions(player),
)

declare("score", PanelControls(deals=[GROUP_PURCHASE, WEALTH_ROLL]))
