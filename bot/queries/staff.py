"""What each GM has handed out and taken away, and to whom."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from bot.engine.read_context import ReadContext
from bot.ledger import topics
from bot.ledger.authority import granted
from bot.ledger.entries import Entry
from bot.ledger.movements import Holding, Movements, holders_made_or_removed
from bot.model.frozen import replace
from bot.model.outcome import Authority
from bot.model.state import GameState
from bot.queries.effects import Effect, effects
from bot.queries.spans import Span
from bot.queries.streaming import visit_each

# These pay out what was already owned or paid for, or put back what another entry did.
_NOT_HANDOUTS = ("time", "expedition_end", "undo")


@dataclass
class StaffRecord:
    """Gains and losses are kept apart, so that taking a gift back later does not hide it."""

    entries: int = 0
    given: Counter[Holding] = field(default_factory=Counter)
    taken: Counter[Holding] = field(default_factory=Counter)
    approved: Counter[Holding] = field(default_factory=Counter)  # net, since most are purchases
    own_characters: set[int] = field(default_factory=set)
    own_entries: list[tuple[int, str | None]] = field(default_factory=list)  # with their receipts

    def add(self, used: Authority, moved: Movements) -> None:
        for holding, amount in moved.items():
            side = self.given if amount > 0 else self.taken
            (self.approved if used.how == "approved" else side)[holding] += amount

    def pass_through(self, piles: set[int | None]) -> None:
        """What has left a haul counts for whoever got it, and no longer for the haul."""
        for holding in [each for each in self.taken if each.holder in piles]:
            self.given[holding] += self.taken.pop(holding)
        self.given = +self.given


async def staff_records(ctx: ReadContext, span: Span) -> dict[int, StaffRecord]:
    """By person: those whose own characters gained come first, and then the busiest."""
    records: defaultdict[int, StaffRecord] = defaultdict(StaffRecord)
    piles: set[int | None] = {
        who for who, each in ctx.state.characters.items() if each.role == "pile"
    }

    def add(effect: Effect) -> None:
        entry, outcome = effect.entry, effect.entry.outcome
        if effect.is_void or (outcome.undoes and not effect.moved):
            return
        piles.update(holders_made_or_removed(entry.changes, "pile"))
        used = outcome.authority or _inferred(ctx.state, entry, effect.moved)
        record = records[used.gm]
        record.entries += 1
        if outcome.kind not in _NOT_HANDOUTS:
            record.add(used, granted(used, entry.character, effect.moved))
        if used.own:
            record.own_characters.update(used.own)
            record.own_entries.append((entry.number, effect.receipt))

    await visit_each(effects(ctx, replace(span.search, topics=(topics.STAFF,))), add)
    for record in records.values():
        record.pass_through(piles)
    ranked = sorted(records.items(), key=lambda each: (not each[1].own_entries, -each[1].entries))
    return dict(ranked)


def _inferred(state: GameState, entry: Entry, moved: Movements) -> Authority:
    """Format 1 recorded no authority, so its entries are judged by who plays whom today."""
    gainers = {holding.holder for holding, amount in moved.items() if amount > 0}
    own = (who for who in gainers & state.characters.keys() if state[who].owner == entry.person)
    return Authority(entry.person or 0, own=tuple(own))
