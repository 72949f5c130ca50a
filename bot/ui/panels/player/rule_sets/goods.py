"""The controls of the `goods` rules: searching, boosting, bartering and Tests."""

from collections.abc import Iterator
from itertools import permutations

from bot.actions.economies import goods
from bot.actions.items import gear
from bot.catalogue.piles import Pile
from bot.engine.action_context import action_call
from bot.model.stats import ORDINARY
from bot.queries.forecasts import Question
from bot.rules.games.goods.economy import ECONOMY
from bot.ui.core.forms import Field, Form
from bot.ui.core.links import Link
from bot.ui.panels.player.deal_pages import deal_link
from bot.ui.panels.player.declarations import Deal, PanelControls, declare
from bot.ui.panels.player.player import Player, leading
from bot.ui.render.receipt_buttons import boost_labels


def _search_question(player: Player, item: str) -> Question:
    """Treasure's odds are left out for someone who has no Fine Good to spend."""
    return Question("search", item, treasure=None if player.character.has("fine") else False)


def _ways_to_search(player: Player, asked: Question) -> Iterator[Link]:
    if asked.item is None:
        yield deal_link(player, SEARCH)
        return
    listing = player.ctx.catalogue.find(asked.item, secrets=False)
    found_in = [asked.category] if asked.category else listing.category if listing else ()
    for treasure in (False, True) if asked.treasure is None else (asked.treasure,):
        for category in found_in or (None,):
            where = f" in {category.title()}" if category and len(found_in) > 1 else ""
            label = f"Search{where}{' with Treasure' * treasure}"
            yield player.does(
                label, goods.search, item=asked.item, category=category, treasure=treasure
            )


def _boosts(player: Player) -> Iterator[Link]:
    who, boost = player.character.id, player.character.boost
    if boost:
        for label, halves in boost_labels(player.character):
            call = action_call(goods.boost, who=who, stamp=boost.stamp, halves=halves)
            yield leading(Link(label, call))


def _tested_use(player: Player, pile: Pile) -> Iterator[Link]:
    if test := pile.item.definition.test:
        fields = [
            Field("modifier", f"Your {test} modifier", whole=True),
            Field("advantage", "Advantages", "Disadvantages count as negative", whole=True),
        ]
        form = Form(f"Use {pile.item.name}", fields, sample={})
        yield player.does("Use with a modifier", gear.use, form, item=pile.exact_name)


SEARCH = Deal(
    "search",
    "Search",
    _ways_to_search,
    "search",
    "Pick an item to see your chances of finding it.",
    lambda rules, definition: ECONOMY.prices(definition),
    ECONOMY.price_text,
    question=_search_question,
    takes_unlisted=True,
    comes_first=True,
)

declare(
    "goods",
    PanelControls(
        deals=[SEARCH],
        barters=[*permutations(ORDINARY, 2), ("mixed", "fine"), ("fine", "mixed")],
        under_way=_boosts,
        for_pile=_tested_use,
    ),
)
