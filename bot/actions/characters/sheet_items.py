"""Making a pack match the item lines of an edited sheet."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from rapidfuzz import fuzz

from bot.actions.characters.sheet_reading import ParsedSheet
from bot.actions.items.gear import note_id
from bot.actions.lists.found_items import FoundItems, find_items, listed_item
from bot.catalogue.piles import Pile
from bot.engine.action_context import ActionContext
from bot.formats.lists.entries import Items
from bot.model.frozen import replace
from bot.model.items import Stack, first_units
from bot.model.refusals import Refusal
from bot.model.text import name_key, times
from bot.rules.holdings import assets
from bot.rules.items import loot

Fields = dict[str, Any]

_UNMARKED: Fields = {"place": "pack", "condition": "sound", "fancy": False}


class PackEdit:
    """A reworded line amends the units that it stood for, which keep their uses and lot."""

    def __init__(self, ctx: ActionContext, who: int) -> None:
        self._ctx, self._who = ctx, who
        self._held = {name_key(pile.typed_name): pile for pile in ctx.piles(who)}
        self._struck: Counter[Pile] = Counter()
        self._added = 0
        self.new_items: list[FoundItems] = []

    def apply(self, was: ParsedSheet, now: ParsedSheet) -> Iterator[str]:
        ctx, who = self._ctx, self._who
        for items, quantity in (was.items - now.items).items():
            if pile := self._pile(items):
                self._struck[pile] += min(quantity, pile.quantity)
        for items, quantity in (now.items - was.items).items():
            try:
                yield from self._gain(items, quantity)
            except Refusal as refusal:
                now.faults[now.lines[items]] = refusal.message
        for pile, quantity in (+self._struck).items():
            ctx.update(assets.lose_items(ctx.state, who, self._units(pile, quantity)))
            yield f"Remove {times(quantity, pile.name)}"

    def _pile(self, items: Items) -> Pile | None:
        """Comparing names ignores brackets, but `daggers` does not mean `Dagger (S)`."""
        pile = self._held.get(name_key(items.name))
        return pile if pile and ("(" in pile.name) == ("(" in items.name) else None

    def _gain(self, items: Items, quantity: int) -> Iterator[str]:
        ctx, remark = self._ctx, items.note and f" · {items.note}"
        found, fields = self._find(items)
        fields["note"] = note_id(ctx, self._who, items.note)
        for pile in list(self._struck):
            is_same = pile.item.definition.key == found.definition.key and not items.prices
            if is_same and (reworded := min(quantity, self._struck[pile])):
                units = self._units(pile, reworded)
                ctx.update(assets.amend(ctx.state, self._who, units, **_UNMARKED | fields))
                self._struck[pile] -= reworded
                quantity -= reworded
                label = replace(pile.item, **_UNMARKED | fields).label
                yield f"Change {times(reworded, pile.name)} to {label}{remark}"
        if quantity:
            yield self._add(found, fields, quantity) + remark

    def _find(self, items: Items) -> tuple[FoundItems, Fields]:
        """What the line names, and the fields that its units must have."""
        pile = None if items.prices else self._pile(items)
        found = find_items(self._ctx, items, self._ctx.is_gm)
        if pile is None:
            _require_no_misspelling(found)
            return found, found.fields
        kept = {field: getattr(pile.item, field) for field in ("grade", "variant", *_UNMARKED)}
        return replace(found, definition=pile.item.definition, is_new=False), kept | found.fields

    def _add(self, found: FoundItems, fields: Fields, quantity: int) -> str:
        ctx, stamp = self._ctx, self._ctx.state.stamp
        self._added += 1
        state = replace(ctx.state, stamp=f"{stamp}.{self._added}")  # each is a lot of its own
        shown = replace(loot.gift(state, found.definition), **fields)
        # The card is public, so it must read the same whether or not the name is a secret item's.
        is_revealed = found.definition.is_unlisted and _is_approved(ctx)
        real = listed_item(ctx, shown.name, secrets=True) if is_revealed else None
        unit = replace(loot.gift(state, real), **fields) if real and real.secret else shown
        ctx.update(replace(loot.grant(state, self._who, Stack(unit, quantity)), stamp=stamp))
        added = f"Add {times(quantity, shown.label)}"
        if found.is_new:
            self.new_items.append(found)
            return f"{added} ({found.newness(state)})"
        return added if shown.economy or shown.is_special else f"{added} (no price here)"

    def _units(self, pile: Pile, quantity: int) -> tuple[Stack, ...]:
        """Of what is still in the pile, after the lines before."""
        pack = self._ctx.state[self._who].pack
        return first_units(
            (pack[stack.item.key] for stack in pile.stacks if stack.item.key in pack), quantity
        )


def _is_approved(ctx: ActionContext) -> bool:
    return ctx.is_gm or any(need.kind == "approval" for need in ctx.call.granted)


def _require_no_misspelling(found: FoundItems) -> None:
    for near in () if found.prices else found.near_misses:
        if fuzz.ratio(name_key(found.name), name_key(near)) >= 85:
            raise Refusal(
                f"Did you mean {near}? To keep {found.name} as an unlisted item, put it in "
                "quotation marks."
            )
