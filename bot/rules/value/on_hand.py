"""Finding that you already own something common."""

from bot.model.items import Item, Spec, Stack
from bot.model.outcome import Dice, Outcome, Ruling, tone_of
from bot.model.refusals import Refusal
from bot.model.state import Table
from bot.rules import assets, waits
from bot.rules.value.checks import wealth_check

MOST_VALUE = 11
PENALTY = -10


def is_common(spec: Spec) -> bool:
    return (
        spec.value is not None
        and spec.value <= MOST_VALUE
        and not spec.licence
        and spec.kind != "service"
    )


def on_hand(table: Table, dice: Dice, who: int, spec: Spec) -> Ruling:
    character, wait = table[who], f"onhand {spec.key}"
    if not is_common(spec):
        raise Refusal(
            f"Only an object of Value {MOST_VALUE} or less that needs no licence can be on hand, "
            f"and {spec.name} is not one."
        )
    waits.require_none(table, who, wait, f"has already looked for {spec.name} today")
    table = waits.start_until_tomorrow(table, who, wait)
    # Its lot is never opened, so selling it returns nothing.
    found = assets.gain_items(
        table, who, [Stack(Item(spec, economy="value", lot=table.stamp, place="elsewhere"), 1)]
    )
    success, step = wealth_check(dice, character, spec.value or 1, extra=(("on hand", PENALTY),))
    verdict, note = (
        ("There is one", "It is wherever you would keep it. Go and get it with /item fetch.")
        if success
        else ("There is none", "Try again tomorrow, or /buy one.")
    )
    outcome = Outcome(
        "onhand",
        f"{character} looks for {spec.name} at home",
        verdict,
        tone_of(success),
        (step,),
        (note,),
        spec.name,
    )
    return Ruling(found if success else table, outcome)
