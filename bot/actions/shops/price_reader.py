"""Reading what follows the = on a line of stock."""

import re
from collections import Counter
from contextlib import suppress

from bot.actions.lists.found_items import FoundItems
from bot.actions.lists.resolving import require_only, resolve_clause
from bot.engine.read_context import ReadContext
from bot.formats.amounts import MONEY
from bot.formats.durations import read_hours
from bot.formats.lists.entries import Amount, Clause, Items
from bot.formats.lists.entry_reader import read_entry
from bot.formats.lists.quoting import masked
from bot.formats.lists.reader import read_price
from bot.formats.lists.secret_text import SECRET
from bot.formats.lists.vocabulary import Vocabulary
from bot.model import limits, shops
from bot.model.items import ItemDefinition
from bot.model.refusals import Refusal, within
from bot.model.shops import Part, Price
from bot.rules.buying import economies

_WAIT = re.compile(r"(?:^|,? \(?|,)takes (\d[^,()]*)\)?$", re.IGNORECASE)
_COMMA = re.compile(r",(?!\d)")


def split_wait(text: str) -> tuple[str, int]:
    """The text without a closing `takes 3 days`, and those hours."""
    found = _WAIT.search(text)
    return (text[: found.start()], read_hours(found[1])) if found else (text, 0)


def require_public(items: FoundItems) -> None:
    if items.definition.secret:
        raise Refusal(
            f"{items.definition.name} is hidden or Special, and anyone can read a shop's stock. "
            "Hand it out with /gm give, or list an open item in its place."
        )
    if SECRET.search(items.note):
        raise Refusal(
            "Anyone can read a shop's stock, so it takes no secret. Give "
            f"{items.definition.name} one with /catalogue add, and stock it by name."
        )


class PriceReader:
    def __init__(self, ctx: ReadContext, vocabulary: Vocabulary) -> None:
        self._ctx, self._vocabulary = ctx, vocabulary
        self.items: list[FoundItems] = []

    @property
    def example(self) -> str:
        """A price that these rules would take."""
        rules = self._ctx.state.rules
        economy = economies.in_use(rules)[0]
        for stat in rules.resources.values():
            if stat.module == economy.name:
                return stat.labelled(stat.scale)
        return economy.price_text(rules, ItemDefinition("", **{economy.price_column: 3}))  # type: ignore[arg-type]

    def listed_terms(self, text: str) -> dict[str, int]:
        """`Value 12`, `score 3` or `tier 1`: not a payment, but what the usual rule is to ask."""
        with suppress(Refusal):
            entry = read_entry(f'"ware" ({text})', self._vocabulary)
            if isinstance(entry, Items) and MONEY not in entry.prices:
                return entry.prices
        return {}

    def read(self, text: str) -> Price:
        amounts: Counter[str] = Counter()
        parts: Counter[ItemDefinition] = Counter()
        for entry in self._entries(text):
            if isinstance(entry, Amount):
                amounts[entry.resource] += entry.amount
            else:
                parts[entry.definition] += entry.quantity
        if len(_COMMA.findall(masked(text))) > sum(part.name.count(",") for part in parts):
            raise Refusal(
                "Join the parts of a price with +. The next ware needs a new line, or a semicolon."
            )
        if len(parts) > shops.MAX_PARTS:
            raise Refusal(f"A price takes at most {shops.MAX_PARTS} kinds of item.")
        rules = self._ctx.state.rules
        return Price(
            tuple((name, rules.resource(name).within(each)) for name, each in amounts.items()),
            tuple(_part(definition, count) for definition, count in parts.items()),
        )

    def _entries(self, text: str) -> list[Amount | FoundItems]:
        found: list[Amount | FoundItems] = []
        for clause in map(Clause, read_price(text, self._vocabulary)):
            require_only(clause, ())
            entry = resolve_clause(self._ctx, clause, secrets=True).entry
            assert isinstance(entry, Amount | FoundItems)
            if isinstance(entry, FoundItems):
                require_public(entry)
                if entry.marks or entry.note or entry.prices:
                    raise Refusal(
                        f"A price takes any {entry.name}. Leave out its brackets or note."
                    )
                self.items.append(entry)
            found.append(entry)
        return found


def _part(definition: ItemDefinition, count: int) -> Part:
    within(f"The count of {definition.name}", count, 1, limits.MAX_QUANTITY)
    return Part(definition.name, count, is_junk=definition.kind == "junk")
