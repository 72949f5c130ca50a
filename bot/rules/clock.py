"""The only way that game time passes, and everything that falls due when it does."""

from bot.model import limits
from bot.model.frozen import replace
from bot.model.outcome import Dice, Outcome, Ruling, Step
from bot.model.refusals import Refusal
from bot.model.state import Table
from bot.model.text import duration, moment
from bot.rules.value import deliveries, investments
from bot.rules.value.licences import describe


def advance(table: Table, dice: Dice, hours: int) -> Ruling:
    if not 1 <= hours <= limits.CLOCK_STEP_DAYS * 24:
        raise Refusal(
            f"The clock moves forward by 1 hour to {limits.CLOCK_STEP_DAYS:,} days at a time."
        )
    then = table.clock
    table = replace(table, clock=then + hours)
    steps: list[Step] = []
    notes: list[str] = []
    for who, character in table.characters.items():
        if table.rules.uses("value") and not character.retired:
            notes += [
                f"{character} is issued the {describe(licence)}."
                for licence in character.licences.values()
                if then < licence.issued_at <= table.clock
            ]
            table, arrived = deliveries.deliver(table, who)
            table, returns = investments.pay_returns(table, dice, who)
            notes += arrived
            steps += returns
        if character.project:
            notes.append(f"The sale that {character} had under way is over.")
        table = _lapse(table, who)
    headline = f"{duration(hours)} later"
    verdict = f"It is now {moment(table.clock)}"
    return Ruling(table, Outcome("time", headline, verdict, steps=tuple(steps), notes=tuple(notes)))


def _lapse(table: Table, who: int) -> Table:
    character = table[who]
    waits = {key: until for key, until in character.waits.items() if until > table.clock}
    if waits == character.waits and not character.project:
        return table
    return table.edit(who, waits=waits, project=None)
