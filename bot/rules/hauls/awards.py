"""Handing out what a haul came to. Its dice are rolled by now, so nothing here refuses."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress

from bot.model.frozen import Frozen, replace
from bot.model.hauls import Haul
from bot.model.items import Stack
from bot.model.outcome import Outcome, Overflow, RuleResult, Step, sentences
from bot.model.refusals import Refusal
from bot.model.state import GameState
from bot.model.stats import stat_of
from bot.model.text import listed, shorten, times
from bot.rules.games.goods import improvements
from bot.rules.hauls import contents
from bot.rules.holdings import assets
from bot.rules.items import loot

MAX_SUMMARY_LENGTH = 1_000


class Money(Frozen):
    resource: str
    amount: int


class StatChange(Frozen):
    stat: str
    by: int


Award = Stack | Money | StatChange
Receiver = int | None  # None is the haul's own pile


def hand_out(
    state: GameState,
    awards: Sequence[tuple[Receiver, Award]],
    steps: Sequence[Step],
    new_haul: Callable[[], Haul],
) -> RuleResult:
    """`new_haul` is called only if something is left for the party to share."""
    delivery = _Delivery(state, new_haul)
    for number, (who, award) in enumerate(awards):
        match award:
            case Stack(item, quantity):
                # A lot has one gain roll, so each kind and each receiver needs its own.
                lot = item.lot and f"{item.lot}.{number}"
                delivery.give_items(who, Stack(replace(item, lot=lot), quantity))
            case Money(resource, amount):
                delivery.give_money(who, resource, amount)
            case StatChange(stat, by) if who is not None:
                delivery.change_stat(who, stat, by)
    return delivery.result(steps, _given_to_each(state, awards))


def _given_to_each(state: GameState, awards: Sequence[tuple[Receiver, Award]]) -> str:
    """The amounts and numbers that every member of the party got alike, in words."""
    got: defaultdict[Receiver, Counter[str]] = defaultdict(Counter)
    for who, award in awards:
        match award:
            case Money(resource, amount):
                got[who][stat_of(resource)] += amount
            case StatChange(stat, by):
                got[who][stat] += by
    members = [got[member.id] for member in state.party]
    if len(members) < 2:
        return ""
    alike = listed(
        state.rules.stat(name).labelled(amount)
        for name, amount in members[0].items()
        if amount > 0 and all(each[name] == amount for each in members)
    )
    return alike and f"{alike} each"


class _Delivery:
    def __init__(self, state: GameState, new_haul: Callable[[], Haul]) -> None:
        self._state = state
        self._new_haul = new_haul
        self._haul: int | None = None
        self._notes: list[str] = []
        self._overflow: list[Overflow] = []

    def give_items(self, who: Receiver, stack: Stack) -> None:
        wares = times(stack.quantity, stack.item.label)
        if who is not None:
            with suppress(Refusal):
                self._state = loot.grant(self._state, who, stack)
                return
            self._notes.append(f"{wares} is too much for {self._state[who]}, so is in the haul.")
        pile = self._pile()
        try:
            self._state = assets.gain_items(loot.open_gift_lot(self._state, stack), pile, [stack])
        except Refusal:
            self._notes.append(f"{wares} is left behind: the haul can hold no more kinds of item.")

    def give_money(self, who: Receiver, resource: str, amount: int) -> None:
        if who is None:
            pile = self._pile()
            self._state = contents.add_money(self._state, pile, resource, amount)
            return
        self._overflow += assets.overflow_of(self._state, who, resource, amount)
        self._state, left_behind = assets.gain_what_fits(self._state, who, resource, amount)
        self._notes += sentences(left_behind)

    def change_stat(self, who: int, name: str, by: int) -> None:
        stat, sheet = self._state.rules.stat(name), self._state[who]
        value = stat.clamp(sheet[name] + by)
        if value != sheet[name] + by:
            self._notes.append(f"{stat.label} stops at {stat.figure(value)} for {sheet}.")
        self._state = improvements.set_stats(self._state, who, {name: value})

    def result(self, steps: Sequence[Step], verdict: str) -> RuleResult:
        state, notes = self._state, self._notes
        if self._haul:
            shared = contents.contents_of(state, self._haul).described(state.rules)
            notes = [f"To share: {shorten(shared, MAX_SUMMARY_LENGTH)}", *notes]
        outcome = Outcome(
            contents.KIND,
            "A haul",
            verdict,
            tone="good",
            steps=tuple(steps),
            notes=tuple(notes),
            overflow=tuple(self._overflow),
        )
        return RuleResult(state, outcome)

    def _pile(self) -> int:
        if self._haul is None:
            haul = self._new_haul()
            self._state, self._haul = contents.begin(self._state, haul), haul.id
        return self._haul
