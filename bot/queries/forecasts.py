"""Working out what someone means by /odds, from the options that they filled in."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal

from bot.actions.economies.market import trade_in_named
from bot.actions.shops import dealing
from bot.catalogue.matching import readings
from bot.catalogue.piles import Pile, matches
from bot.engine.read_context import ReadContext
from bot.model import limits
from bot.model.cards import GroupPurchase
from bot.model.frozen import Frozen, replace
from bot.model.items import ItemDefinition, LicenceKind
from bot.model.refusals import Refusal, within
from bot.model.state import GameState
from bot.model.stats import CATEGORIES, Category
from bot.rules.buying import economies
from bot.rules.economy import Market, Portion, Purchase, Sale, Size
from bot.rules.games.value.licences import KINDS
from bot.rules.odds import choices
from bot.rules.odds.forecast import Forecast
from bot.rules.shops.pricing import Offer

Act = Literal["search", "buy", "sell", "licence", "wealthroll", "grouppurchase", "invest"]

ANYTHING = ItemDefinition("anything", category=CATEGORIES)
MAX_KINDS = 4


class Question(Frozen):
    """An option that is left out is compared across its choices."""

    action: Act | None = None
    item: str | None = None
    category: Category | None = None
    treasure: bool | None = None
    quantity: int = 1
    market: Market | None = None
    rush: int = 0
    size: Size = "medium"
    portion: Portion = "whole"
    pay_with: str | None = None
    event: Literal["gain", "spend", "start"] | None = None
    kind: LicenceKind | None = None
    value: int | None = None
    shop: str | None = None


class Forecaster:
    """The forecasts for one question, as one character stands now."""

    def __init__(self, ctx: ReadContext, who: int, question: Question) -> None:
        within("The quantity", question.quantity, 1, limits.MAX_QUANTITY)
        within("Rush", question.rush, 0, max(kind.days for kind in KINDS.values()) - 1)
        self._ctx, self._who, self._asked = ctx, who, question
        self._state: GameState = replace(ctx.state, stamp="odds")

    def forecasts(self) -> list[Forecast]:
        ways = {
            "search": self._search,
            "buy": self._buy,
            "sell": self._sell,
            "licence": self._licence,
            "wealthroll": self._wealthroll,
            "grouppurchase": self._group,
            "invest": self._invest,
        }
        if found := [forecast for act in self.acts for forecast in ways[act]()]:
            return found
        if self._asked.item is None:
            raise Refusal("Name an item, to see the odds of buying or selling it.")
        raise Refusal(
            f"{self._definition.name} has no price here, so a GM must set its terms first."
        )

    @cached_property
    def acts(self) -> list[Act]:
        return [self._asked.action] if self._asked.action else self._implied()

    def _implied(self) -> list[Act]:
        asked, uses = self._asked, self._state.rules.uses
        if asked.value is not None:
            return ["invest"]
        if asked.event or asked.kind:
            return ["wealthroll" if asked.event else "licence"]
        if asked.category or asked.treasure is not None:
            return ["search"]
        if asked.item and asked.shop:
            return ["buy"]
        if asked.item is None:
            fits: dict[Act, object] = {"search": uses("goods"), "wealthroll": uses("score")}
            fits["licence"] = uses("value") and not any(fits.values())
        else:
            if self._held and self._ctx.catalogue.find(asked.item, secrets=False) is None:
                return ["sell"]
            if self._offer and self._ctx.catalogue.find(asked.item, secrets=False) is None:
                return ["buy"]
            definition, is_single = self._definition, asked.quantity == 1 and not asked.market
            beyond_alone = (definition.score or 0) > self._state[self._who]["wealth_score"]
            fits = {
                "search": is_single and uses("goods") and definition.category,
                "buy": self._offer
                or any(e.buy and e.prices(definition) for e in economies.in_use(self._state.rules)),
                "grouppurchase": is_single and uses("score") and beyond_alone,
                "sell": any(pile.quantity >= asked.quantity for pile in self._held),
            }
        return [act for act, fit in fits.items() if fit]

    @property
    def _item(self) -> str:
        if self._asked.item is None:
            raise Refusal("Name the item too.")
        return self._asked.item

    @property
    def _definition(self) -> ItemDefinition:
        return self._ctx.definition(self._item)

    @cached_property
    def _held(self) -> list[Pile]:
        return matches(self._ctx.piles(self._who), self._item)

    def _search(self) -> Iterator[Forecast]:
        asked = self._asked
        if asked.item is not None:
            return choices.searches(
                self._state, self._who, self._definition, asked.category, asked.treasure
            )
        treasure = asked.treasure if asked.category else bool(asked.treasure)
        return choices.searches(self._state, self._who, ANYTHING, asked.category, treasure)

    @cached_property
    def _offer(self) -> Offer | None:
        return dealing.find_offer(self._ctx, self._item, self._asked.shop)

    def _buy(self) -> Iterator[Forecast]:
        asked, offer, rules = self._asked, self._offer, self._state.rules
        definition = offer.ware.definition if offer else self._definition
        purchase = replace(
            offer.purchase(self._who) if offer else Purchase(self._who, definition),
            quantity=asked.quantity,
            rush=asked.rush,
            size=asked.size,
            portion=asked.portion,
            pay_with=trade_in_named(
                self._ctx, self._who, asked.pay_with, definition, asked.quantity
            ),
        )
        if offer:
            yield from choices.shop_purchases(self._state, purchase, offer)
            return
        usual = economies.usual_economy(rules, definition)
        if usual.prices(definition):
            yield from choices.purchases(self._state, purchase, usual, asked.market)
        for other in economies.buying_economies(rules) if asked.action else ():
            if other is not usual and other.prices(definition):
                *_, forecast = choices.purchases(self._state, purchase, other, asked.market)
                yield forecast.noted(f"This is /buy using {other.name}, which a GM must approve.")

    def _sell(self) -> Iterator[Forecast]:
        """One sale for each kind that the name could mean, such as each grade."""
        asked = self._asked
        held = self._held or [self._ctx.pile(self._who, self._item, bool)]
        held = [part for pile in held for part in pile.by_resale()]
        for pile in [pile for pile in held if pile.quantity >= asked.quantity][:MAX_KINDS] or held:
            sale = Sale(self._who, pile.first(asked.quantity))
            if asked.shop:
                yield from choices.sales(
                    self._state, dealing.sale_to(self._ctx, asked.shop, sale), "legal"
                )
            else:
                yield from choices.sales(self._state, sale, asked.market)

    def _licence(self) -> Iterator[Forecast]:
        asked = self._asked
        definition = None if asked.item is None else self._definition
        for kind in [asked.kind] if asked.kind or definition else KINDS:
            yield from choices.applications(self._state, self._who, kind, definition)

    def _invest(self) -> Iterator[Forecast]:
        self._state.rules.require("value")
        if self._asked.value is None:
            raise Refusal("Give the investment's Value too, in the value option.")
        return choices.investments(self._state, self._who, self._asked.value)

    def _wealthroll(self) -> Iterator[Forecast]:
        return choices.wealth_rolls(self._state, self._who, self._asked.event)

    def _group(self) -> Iterator[Forecast]:
        """With those on the item's open card, or else with the whole party."""
        state, me = self._state, self._state[self._who]
        state.rules.require("score")
        named = set(readings(self._item))
        cards = (
            card for card in self._ctx.campaign.cards.values() if isinstance(card, GroupPurchase)
        )
        if card := next((card for card in cards if card.definition.key in named), None):
            definition, members = (
                card.definition,
                [who for who in card.members if who in state.characters],
            )
        else:
            definition, members = self._definition, [me.id, *(each.id for each in state.party)]
        # A player brings one character, and this is theirs.
        joining = [
            who for who in members if who == me.id or not me.owner or state[who].owner != me.owner
        ]
        yield choices.pooling(state, list(dict.fromkeys([*joining, me.id])), definition)
