"""Who is on the expedition in which an action happens."""

from bot.model.character import Character
from bot.model.outcome import Outcome, RuleResult
from bot.model.refusals import Refusal
from bot.model.state import GameState
from bot.model.text import listed_first
from bot.rules.expeditions.starting import CHANGED

MAX_NAMED = 25


def join(state: GameState, who: int) -> RuleResult:
    require_free(state, state[who])
    state = state.edit(who, expedition=state.here)
    headline = f"{state[who]} joins {state.expedition}"
    return RuleResult(state, Outcome(CHANGED, headline, notes=(party_note(state),)))


def leave(state: GameState, who: int) -> RuleResult:
    if state[who].expedition != state.here:
        raise Refusal(f"{state[who]} is not on {state.expedition}. /expedition list shows who is.")
    state = state.edit(who, expedition=None)
    headline = f"{state[who]} leaves {state.expedition}"
    return RuleResult(state, Outcome(CHANGED, headline, notes=(party_note(state),)))


def require_free(state: GameState, character: Character) -> None:
    if character.expedition == state.here:
        raise Refusal(f"{character} is already on {state.expedition}.")
    if character.expedition:
        raise Refusal(
            f"{character} is out on {state.expeditions[character.expedition]}, and must leave it "
            "first. /expedition list shows where it is."
        )


def party_note(state: GameState) -> str:
    party = state.party
    if not party:
        return "Nobody is on it."
    return f"Party: {listed_first(party, MAX_NAMED)}."
