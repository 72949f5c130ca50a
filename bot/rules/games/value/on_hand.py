"""Finding that you already own something common."""

from bot.model.items import Item, ItemDefinition, Stack
from bot.model.outcome import Dice, Outcome, RuleResult, tone_of
from bot.model.refusals import Refusal
from bot.model.state import GameState
from bot.rules.games.value.checks import wealth_check
from bot.rules.holdings import assets
from bot.rules.time import waits

MAX_VALUE = 11
PENALTY = -10


def is_common(definition: ItemDefinition) -> bool:
    return (
        definition.value is not None
        and definition.value <= MAX_VALUE
        and not definition.licence
        and definition.kind != "service"
    )


def on_hand(state: GameState, dice: Dice, who: int, definition: ItemDefinition) -> RuleResult:
    character, wait = state[who], f"onhand {definition.key}"
    if not is_common(definition):
        raise Refusal(
            f"Only an object of Value {MAX_VALUE} or less that needs no licence can be on hand, "
            f"and {definition.name} is not one. /item info says how to get it."
        )
    for key in definition.stored_keys:
        waits.require_none(
            state, who, f"onhand {key}", f"has already looked for {definition.name} today"
        )
    state = waits.start_until_tomorrow(state, who, wait)
    # Its lot is never opened, so selling it returns nothing.
    found = assets.gain_items(
        state,
        who,
        [Stack(Item(definition, economy="value", lot=state.stamp, place="elsewhere"), 1)],
    )
    success, step = wealth_check(
        dice, character, definition.value or 1, extra=(("on hand", PENALTY),)
    )
    verdict, note = (
        ("There is one", "It is wherever you would keep it. Go and get it with /item fetch.")
        if success
        else ("There is none", "Try again tomorrow, or /buy one.")
    )
    outcome = Outcome(
        "onhand",
        f"{character} looks for {definition.name} at home",
        verdict,
        tone_of(success),
        (step,),
        (note,),
        definition.name,
    )
    return RuleResult(found if success else state, outcome)
