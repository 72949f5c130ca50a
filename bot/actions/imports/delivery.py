"""Putting imported inventories into a draft of the campaign's state."""

from collections.abc import Iterator

from bot.actions.imports.inventories import Inventory, Line
from bot.engine.draft_context import next_text_id
from bot.engine.read_context import ReadContext
from bot.formats.imports.cells import Report
from bot.model.character import Character
from bot.model.frozen import replace, with_key
from bot.model.items import Item, Stack
from bot.model.refusals import Refusal
from bot.model.state import STASH
from bot.model.text import times
from bot.rules import roster
from bot.rules.holdings import assets, carrying, equipment
from bot.rules.items import loot


class Delivery:
    """Nothing is saved: the action takes `state`, and writes `texts` under the ids given here."""

    def __init__(self, ctx: ReadContext, report: Report) -> None:
        self.state = ctx.state
        self.texts: list[str] = []
        self.created: list[int] = []
        self.stashed: list[str] = []
        self.units = 0
        self._campaign = ctx.campaign
        self._report = report
        self._first_text = next_text_id(ctx.campaign)
        self._notes: dict[tuple[int, str], int] = {}  # like items stack only under one note
        self._lots = 0

    def deliver(self, inventory: Inventory, owner: Character | None) -> str:
        """What the owner gains, in words. Empty if that is nothing."""
        name = inventory.owner or "The stash"
        if owner and owner.retired:
            cause = f"{name} has retired. A GM can bring them back with /gm assign."
            self._report.faults.append((inventory.label, cause))
            return ""
        is_new = bool(inventory.owner) and owner is None
        who = self._create(name) if is_new else owner.id if owner else STASH
        gains = [*self._amounts(who, name, inventory), *self._items(who, name, inventory)]
        return f"{name}: {', '.join(gains) or 'nothing yet'}" if gains or is_new else ""

    def _create(self, name: str) -> int:
        who = self._write(name)
        self.state = roster.create(self.state, who, None, {}, "npc").state
        self.created.append(who)
        return who

    def _amounts(self, who: int, name: str, inventory: Inventory) -> Iterator[str]:
        for resource, total in inventory.amounts.items():
            try:
                if total.amount < 0:
                    raise Refusal("With the rows above it, this comes to less than nothing.")
                if total.amount:
                    self.state = assets.gain(self.state, who, resource, total.amount)
                    yield self.state.rules.resource(resource).labelled(total.amount)
            except Refusal as refusal:
                self._fault(total.label, refusal, who, name)

    def _items(self, who: int, name: str, inventory: Inventory) -> Iterator[str]:
        for line in inventory.lines:
            shown = times(line.count, line.items.definition.name)
            try:
                holder = self._grant(who, line)
            except Refusal as refusal:
                self._fault(line.label, refusal, who, name)
                continue
            self.units += line.count
            if holder != who:
                self.stashed.append(f"{shown} ({name})")
            yield shown if holder == who else f"{shown} (stashed)"

    def _grant(self, who: int, line: Line) -> int:
        """Returns who holds it. What is too much to equip is packed, or to carry, stashed."""
        self._lots += 1
        before = self.state
        draft = replace(before, stamp=f"{before.stamp}.{self._lots}")  # each line is its own lot
        unit = line.items.unit(draft)
        if unit.place == "equipped":
            unit = unit if self._can_equip(who, unit, line.count) else replace(unit, place="pack")
        load, weight = carrying.load(before, who), carrying.burden(before.rules, [Stack(unit, 1)])
        if load and weight and load.carried + weight * line.count > load.capacity:
            who, unit = STASH, replace(unit, place="pack")
        unit = replace(unit, note=self._note(who, line.items.note))
        self.state = replace(loot.grant(draft, who, Stack(unit, line.count)), stamp=before.stamp)
        return who

    def _can_equip(self, who: int, unit: Item, count: int) -> bool:
        pack = self.state[who].pack
        count += pack[unit.key].quantity if unit.key in pack else 0
        wearing = self.state.edit(who, pack=with_key(pack, unit.key, Stack(unit, count)))
        return who != STASH and not equipment.excess(wearing, who)

    def _note(self, who: int, words: str) -> int | None:
        if words and (who, words) not in self._notes:
            self._notes[who, words] = self._write(words)
        return self._notes.get((who, words))

    def _write(self, words: str) -> int:
        self.texts.append(words)
        return self._first_text + len(self.texts) - 1

    def _fault(self, label: str, refusal: Refusal, who: int, name: str) -> None:
        """Report a refused row. A new owner's reference has no text yet, so is named here."""
        cause = refusal.message.replace(str(self.state[who]), name)
        self._report.faults.append((label, self._campaign.resolve_references(cause)))
