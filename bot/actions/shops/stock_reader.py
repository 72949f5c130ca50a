"""What a shop's typed stock means: its wares, and its `tag:`, `restock:` and `buys:` lines."""

import re
from collections.abc import Iterator, Mapping
from itertools import count

from bot.actions.lists.found_items import FoundItems
from bot.actions.lists.resolving import require_only, resolve_clause
from bot.actions.shops.price_reader import PriceReader, require_public, split_wait
from bot.actions.shops.selectors import read_demands, read_tags
from bot.actions.shops.wares import ware_key
from bot.engine.action_context import ActionContext
from bot.engine.vocabulary import vocabulary_of
from bot.formats.durations import read_hours
from bot.formats.lists.entries import Amount, Clause, Items, Setting
from bot.formats.lists.reader import WrongLines, parse_list
from bot.model import limits, shops
from bot.model.frozen import Frozen, replace
from bot.model.items import ItemDefinition
from bot.model.refusals import Refusal, within
from bot.model.shops import Demand, Shop, Ware
from bot.model.text import quoted
from bot.rules.rule_set import ECONOMIES
from bot.rules.shops.pricing import offer_of

SETTINGS = {
    "tag": "tag",
    "tags": "tag",
    "restock": "restock",
    "restocks": "restock",
    "buys": "buys",
}

_STRAY_SETTING = re.compile(rf"(?:{'|'.join(SETTINGS)}) ?:", re.IGNORECASE)


class Stock(Frozen):
    shop: Shop
    items: list[FoundItems]  # every one that it names, as a ware or in a price


def read_stock(ctx: ActionContext, shop: Shop, text: str, shelved: Mapping[str, Ware]) -> Stock:
    """The shop with this in place of its stock. One refusal names every wrong line.

    `shelved` has the wares whose lines cannot be read now. One whose line is unchanged is kept.
    """
    lines = [line.strip() for line in text.splitlines()]
    kept = [ware for line, ware in shelved.items() if line in lines]
    rest = "\n".join("" if line in shelved else line for line in lines) if kept else text
    return _StockReader(ctx, shop, kept).read(rest)


class _StockReader:
    def __init__(self, ctx: ActionContext, shop: Shop, kept: list[Ware]) -> None:
        self._ctx, self._shop = ctx, shop
        self._vocabulary = vocabulary_of(ctx, settings=SETTINGS)
        self._prices = PriceReader(ctx, self._vocabulary)
        self._notes = {ctx.campaign.words(w.note): w.note for w in shop.wares.values() if w.note}
        self._wares = kept
        self._tags: list[str] = []
        self._demands: list[Demand] | None = None
        self._restock_hours = 0

    def read(self, text: str) -> Stock:
        parsed, line_of_last_ware = parse_list(text, self._vocabulary), None
        for clause in parsed.clauses:
            try:
                require_only(clause, {"prices"})
                if isinstance(clause.entry, Setting):
                    self._set(clause.entry)
                elif not self._delay(clause, is_after_ware=clause.line == line_of_last_ware):
                    self._add(clause)
                    line_of_last_ware = clause.line
            except Refusal as refusal:
                parsed.faults.setdefault(clause.line, refusal.message)
        if parsed.faults:
            raise WrongLines(parsed.faults)
        return Stock(self._stocked(), self._prices.items)

    def _stocked(self) -> Shop:
        demands = Shop(0).buys if self._demands is None else tuple(dict.fromkeys(self._demands))
        return replace(
            self._shop,
            wares={ware.key: ware for ware in self._wares},
            tags=tuple(dict.fromkeys(self._tags)),
            buys=demands,
            restock_hours=self._restock_hours,
        )

    def _set(self, setting: Setting) -> None:
        if setting.key == "tag":
            self._tags += read_tags(self._ctx, setting.text)
        elif setting.key == "buys":
            self._demands = [*(self._demands or ()), *read_demands(self._ctx, setting.text)]
        elif self._restock_hours:
            raise Refusal("A shop has one restock line. Delete the other.")
        else:
            self._restock_hours = read_hours(setting.text)
        if max(len(self._tags), len(self._demands or ())) > shops.MAX_SELECTORS:
            raise Refusal(f"A shop names at most {shops.MAX_SELECTORS} things after {setting.key}.")

    def _delay(self, clause: Clause, is_after_ware: bool) -> bool:
        """With no price before it, `takes 3 days` is read as an entry of its own."""
        rest, hours = split_wait(clause.entry.name) if isinstance(clause.entry, Items) else ("", 0)
        if not hours:
            return False
        if rest or clause.price or not is_after_ware:
            raise Refusal("The time comes last on its ware's line: Longsword = 9 gp, takes 3 days.")
        self._wares[-1] = replace(self._wares[-1], hours=hours)
        return True

    def _add(self, clause: Clause) -> None:
        if len(self._wares) >= shops.MAX_WARES:
            raise Refusal(f"A shop lists at most {shops.MAX_WARES} wares. A tag: line covers many.")
        price, hours = split_wait(clause.price)
        if isinstance(clause.entry, Items) and (terms := self._prices.listed_terms(price)):
            clause, price = replace(clause, entry=replace(clause.entry, prices=terms)), ""
        entry = resolve_clause(self._ctx, clause, secrets=True).entry
        ware = self._items(entry) if isinstance(entry, FoundItems) else self._payout(entry)
        ware = replace(ware, price=self._prices.read(price) if price else None, hours=hours)
        if offer_of(self._ctx.state.rules, self._shop, ware) is None:
            raise Refusal(
                f"{ware.definition.name} has no price under this campaign's rules. Write one "
                f"after it, as in: {ware.definition.name} = {self._prices.example}"
            )
        self._wares.append(replace(ware, key=next(self._free_keys(ware))))

    def _free_keys(self, ware: Ware) -> Iterator[str]:
        taken = {other.key: other for other in self._wares}
        for key in (ware_key(ware, number) for number in count()):
            if key not in taken:
                yield key
            elif (taken[key].price, taken[key].definition) == (ware.price, ware.definition):
                raise Refusal(f"{ware.definition.name} is already listed at that price.")

    def _items(self, items: FoundItems) -> Ware:
        require_public(items)
        if items.is_new and _STRAY_SETTING.match(items.name):
            raise Refusal(
                f"{quoted(items.name)} needs a line of its own, or a semicolon before it."
            )
        if items.fields.keys() - {"grade", "category"} or items.fields.get("grade") in (
            "SS",
            "SSS",
        ):
            raise Refusal(f"A shop's {items.name} can be marked only with a grade up to S.")
        assert items.count is None or isinstance(items.count, int)
        self._prices.items.append(items)
        priced_in = (name for name, each in ECONOMIES.items() if each.price_column in items.prices)
        if items.note and items.note not in self._notes:
            self._notes[items.note] = self._ctx.store_text(items.note)
        return Ware(
            "",
            items.definition,
            is_listed=not items.is_new,
            economy=next(priced_in, None),
            grade=items.fields.get("grade"),
            note=self._notes.get(items.note),
            count=items.count and within("A count", items.count, 1, limits.MAX_STACK_SIZE),
        )

    def _payout(self, entry: object) -> Ware:
        assert isinstance(entry, Amount)
        stat = self._ctx.state.rules.resource(entry.resource)
        activity = ItemDefinition(stat.labelled(stat.within(entry.amount, 1)), kind="service")
        return Ware("", activity, payout=((entry.resource, entry.amount),))
