"""Each character's net gains and losses over a stretch of play, and where they came from."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from bot.engine.read_context import ReadContext
from bot.ledger.movements import Holding, Movements, by_holder, without_zeros
from bot.model.frozen import Frozen, replace
from bot.model.text import text_reference
from bot.queries import spans
from bot.queries.effects import Effect, effects
from bot.queries.spans import Span
from bot.queries.streaming import visit_each

EVENTS_EACH = 5
UNEXPLAINED_EACH = 2  # an entry with no reason says little that the totals do not
EVENTS_FOR_ONE = 100  # in the recap of one character


class Event(Frozen):
    """One entry, as it touched one character."""

    time: int
    why: str  # the reason that was given, or else the headline
    has_reason: bool
    moved: Movements


class Account(Frozen):
    holder: int
    net: Movements
    events: list[Event]  # oldest first; those with a reason are the last to be left out
    events_left_out: int


class Recap(Frozen):
    span: Span
    accounts: list[Account]
    times: tuple[int, int] | None  # of its first and last entries, if it has any
    entries: int
    undone: int
    stats_moved: set[str]


async def choose_span(
    ctx: ReadContext,
    since: str | None = None,
    character: str | None = None,
    expedition: str | None = None,
    up_to: int | None = None,
) -> Span:
    """What was asked for, or else this place's expedition, or else the evening `up_to` an entry."""
    who = None if character is None else ctx.find_character(character, stash=True, retired=True).id
    here = ctx.state.here if since is None else 0
    wanted = here if expedition is None else await spans.find_expedition(ctx, expedition)
    if since is None and not wanted:
        return await spans.evening(ctx, up_to or ctx.campaign.head.number, who)
    span = replace(await spans.between_dates(ctx, since), character=who)
    return await spans.of_expedition(ctx, wanted, span) if wanted else span


async def recap(ctx: ReadContext, span: Span) -> Recap:
    totals = _Totals(span)
    await visit_each(effects(ctx, span.search), totals.add)
    party = {member.id for member in ctx.state.party}
    people = {each.id for each in ctx.state.people} | {span.character}
    every = (
        each.account(holder, is_alone=holder == span.character)
        for holder, each in totals.by_holder.items()
    )
    # Whatever passed through a haul or a stash shows where it ended up.
    accounts = [each for each in every if each.net or each.holder in people]
    accounts.sort(
        key=lambda each: (each.holder not in party, each.holder not in people, each.holder)
    )
    moved = (holding for each in totals.by_holder.values() for holding in each.net)
    stats = {holding.name for holding in moved if not holding.is_item}
    return Recap(span, accounts, totals.times, totals.entries, totals.undone, stats)


@dataclass
class _Running:
    net: Counter[Holding] = field(default_factory=Counter)
    events: list[Event] = field(default_factory=list)
    count: int = 0

    def add(self, event: Event, most: int) -> None:
        self.net.update(event.moved)
        if event.has_reason and self.events and self.events[-1].why == event.why:
            # One reason is one text, so these are a haul and the presses on its card.
            together = Counter(self.events[-1].moved)
            together.update(event.moved)
            self.events[-1] = replace(event, moved=without_zeros(together))
            return
        self.events.append(event)
        self.count += 1
        if len(self.events) > most and not self._drop_unexplained():
            del self.events[0]

    def account(self, holder: int, *, is_alone: bool) -> Account:
        while not is_alone and len(self.events) > UNEXPLAINED_EACH and self._drop_unexplained():
            pass
        shown = [event for event in self.events if event.moved]
        return Account(holder, without_zeros(self.net), shown, self.count - len(self.events))

    def _drop_unexplained(self) -> bool:
        oldest = next((at for at, each in enumerate(self.events) if not each.has_reason), None)
        if oldest is not None:
            del self.events[oldest]
        return oldest is not None


class _Totals:
    def __init__(self, span: Span) -> None:
        self.by_holder: defaultdict[int, _Running] = defaultdict(_Running)
        self.times: tuple[int, int] | None = None
        self.entries = self.undone = 0
        self._only = span.character
        self._most_events = EVENTS_EACH if span.character is None else EVENTS_FOR_ONE

    def add(self, effect: Effect) -> None:
        entry, outcome = effect.entry, effect.entry.outcome
        shares = {
            holder: moved
            for holder, moved in by_holder(effect.moved).items()
            if self._only in (None, holder)
        }
        if outcome.undoes and not shares:
            return
        time = entry.time or 0
        self.times = (self.times[0] if self.times else time, time)
        self.entries += 1
        self.undone += effect.is_void
        why = text_reference(outcome.reason) if outcome.reason else outcome.headline
        for holder, moved in shares.items():
            event = Event(time, why, bool(outcome.reason), moved)
            self.by_holder[holder].add(event, self._most_events)
