"""Starting an expedition, and choosing the channel in which it is played."""

from bot.model import limits
from bot.model.frozen import replace
from bot.model.outcome import Outcome, RuleResult, sentences
from bot.model.places import Expedition
from bot.model.refusals import Refusal
from bot.model.state import GameState, new_holder

STARTED = "expedition_start"
CHANGED = "expedition"


def start(state: GameState, number: int, stash: int, channel: int) -> RuleResult:
    _require_vacant(state, channel)
    if len(state.expeditions) >= limits.MAX_EXPEDITIONS:
        raise Refusal(
            f"A campaign has at most {limits.MAX_EXPEDITIONS} expeditions under way. Finish one "
            "with /expedition end."
        )
    expedition = Expedition(number, stash, str(channel))
    state = state.with_expedition(expedition).with_character(new_holder(stash, "stash", number))
    notes = sentences(
        "Here the party is whoever joins, with a stash, a market and a clock of its own.",
        list(state.channels) == [channel]
        and "This is the campaign's main channel, so its threads are on the expedition too. To "
        "keep a town here, use /expedition move in a thread.",
    )
    outcome = Outcome(STARTED, f"{expedition} sets out", "Press Join to go", "good", notes=notes)
    return RuleResult(state.at(number), outcome)


def move(state: GameState, expedition: Expedition, channel: int) -> RuleResult:
    _require_vacant(state, channel)
    state = state.with_expedition(replace(expedition, channel=str(channel)))
    return RuleResult(state.at(expedition.id), Outcome(CHANGED, f"{expedition} continues here"))


def require_distinct_channels(state: GameState) -> None:
    """An undo can bring an expedition back to a channel that another has taken since."""
    by_channel: dict[str, Expedition] = {}
    for each in state.expeditions.values():
        if each.channel and (other := by_channel.setdefault(each.channel, each)) is not each:
            raise Refusal(
                f"That would put {each} and {other} in one channel. End or move the one that is "
                "there now, with /expedition."
            )


def _require_vacant(state: GameState, channel: int) -> None:
    if other := state.expedition_in(channel):
        raise Refusal(f"{other} is already under way here. Use another thread, or /expedition end.")
