"""Rolling a haul's dice and tables, and adding up what they give. Nothing here refuses."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from bot.actions.hauls.grants import Grant, ReadTable, Rolls, Units
from bot.engine.action_context import ActionContext
from bot.formats.lists.entries import Amount, DiceCount, GainRoll, Raise
from bot.model.frozen import replace
from bot.model.items import Item, Stack
from bot.model.outcome import Step, roll, total
from bot.model.text import listed, signed
from bot.rules.games.score.wealth_die import roll_wealth
from bot.rules.hauls.awards import Award, Money, Receiver, StatChange


class HaulRoller:
    def __init__(self, ctx: ActionContext) -> None:
        self._ctx = ctx
        self._items: Counter[tuple[Receiver, Item, str]] = Counter()
        self._money: Counter[tuple[Receiver, str]] = Counter()
        self._stats: Counter[tuple[Receiver, str]] = Counter()
        self.steps: list[Step] = []

    def roll(self, grants: list[Grant], rolled_for: Receiver = None) -> None:
        """Each receiver has their own dice, and keeps all that a table rolled for them gives."""
        for grant in grants:
            named = grant.receivers if rolled_for is None else None
            for who in (rolled_for,) if named is None else named:
                self._roll_one(grant, who)

    def awards(self) -> Iterator[tuple[Receiver, Award]]:
        """Stats come first, since they can raise what a character carries."""
        for (who, stat), by in self._stats.items():
            yield who, StatChange(stat, by)
        for (who, resource), amount in (+self._money).items():
            yield who, Money(resource, amount)
        typed = dict.fromkeys(note for _, _, note in +self._items if note)
        notes = {note: self._ctx.store_text(note) for note in typed}
        for (who, item, note), quantity in (+self._items).items():
            yield who, Stack(replace(item, note=notes.get(note)), quantity)

    def _roll_one(self, grant: Grant, who: Receiver) -> None:
        ctx = self._ctx
        is_person = who is not None and ctx.state[who].is_person
        match grant.entry:
            case Amount() as money:
                name = ctx.state.rules.resource(money.resource).labelled(money.amount)
                count = self._count(money.dice or 1, f"× {name}", who)
                self._money[who, money.resource] += count * money.amount
            case Units(item, count, note):
                self._items[who, item, note] += self._count(count, f"× {item.label}", who)
            case Rolls(on, times):
                for _ in range(times):
                    self.roll(self._line(on, who), who)
            case Raise(stat, by) if is_person:
                self._stats[who, stat] += by
            case GainRoll() if who is not None and is_person:
                state, step = roll_wealth(ctx.state, ctx.dice, who, "gain")
                ctx.update(state)
                self.steps.append(step)

    def _count(self, count: int | DiceCount, of: str, who: Receiver) -> int:
        if isinstance(count, int):
            return count
        dice = roll(self._ctx.dice, count.sides, count.number)
        terms = (("more" if count.bonus > 0 else "fewer", count.bonus),) if count.bonus else ()
        number = total(dice) + count.bonus
        self.steps.append(Step(f"{count} {of}{self._for(who)}", dice, terms, number))
        return number

    def _line(self, read: ReadTable, who: Receiver) -> list[Grant]:
        table, index = read.table, 0
        dice = roll(self._ctx.dice, table.sides) if len(table.lines) > 1 else ()
        if dice:
            index = bisect_left(list(accumulate(each.weight for each in table.lines)), total(dice))
        found = listed(map(self._described, read.lines[index])) or "nothing"
        self.steps.append(Step(f"{table}{self._for(who)}", dice, result=found))
        return read.lines[index]

    def _described(self, grant: Grant) -> str:
        """From its fields, since the line as typed may hold a secret."""
        rules = self._ctx.state.rules
        match grant.entry:
            case Amount() as money:
                return _counted(
                    money.dice or 1, rules.resource(money.resource).labelled(money.amount)
                )
            case Units(item, count):
                return _counted(count, item.label)
            case Rolls(on, times):
                return _counted(times, f"a roll on {on.table}")
            case Raise(stat, by):
                return f"{signed(by)} {rules.stat(stat).label}"
        return "credits"

    def _for(self, who: Receiver) -> str:
        return "" if who is None else f" for {self._ctx.state[who]}"


def _counted(count: int | DiceCount, name: str) -> str:
    return name if count == 1 else f"{count} × {name}"
