"""What a GM hands out and takes away."""

from collections.abc import Sequence

from bot.model.frozen import replace
from bot.model.items import Grade, Item, ItemDefinition, Stack, count
from bot.model.outcome import Outcome, Overflow, RuleResult, Tone, sentences
from bot.model.refusals import Refusal
from bot.model.state import GameState
from bot.model.stats import Stat
from bot.model.text import times
from bot.rules.buying.economies import gift_economy
from bot.rules.games.goods import improvements, rewards
from bot.rules.holdings import assets


def loot(
    state: GameState, receivers: Sequence[int], resource: str, amount: int, split: bool
) -> RuleResult:
    if not receivers and state.expedition:
        raise Refusal(f"Nobody is on {state.expedition} yet. /expedition list has its Join button.")
    if not receivers:
        raise Refusal("Nobody is in the party yet. Players join with /character create.")
    stat, before = state.rules.resource(resource), state
    share, remainder = divmod(amount, len(receivers)) if split else (amount, 0)
    notes: tuple[str, ...] = ()
    if remainder and not stat.is_tradable:  # nobody could take it out of the stash
        notes, remainder = (f"The remainder, {stat.labelled(remainder)}, goes to nobody.",), 0
    overflow: tuple[Overflow, ...] = ()
    for who, due in [*((who, share) for who in receivers), (state.stash.id, remainder)]:
        overflow += assets.overflow_of(state, who, resource, due)
        state, left_behind = assets.gain_what_fits(state, who, resource, due)
        notes += sentences(left_behind)
    kept = {who: state[who].has(resource) - before[who].has(resource) for who in receivers}
    if stashed := remainder and state.stash.has(resource) - before.stash.has(resource):
        notes = (f"The remainder, {stat.labelled(stashed)}, goes to the stash.", *notes)
    if len(receivers) == 1:
        headline = f"Loot for {state[receivers[0]]}"
    else:
        headline = f"Loot: {stat.labelled(amount)}, split" if split else "Loot for the party"
    verdict = _shares_kept(stat, share, list(kept.values()))
    tone: Tone = "good" if share and min(kept.values()) == share else "plain"
    return RuleResult(
        state, Outcome("loot", headline, verdict, tone, notes=notes, overflow=overflow)
    )


def _shares_kept(stat: Stat, share: int, kept: Sequence[int]) -> str:
    if not share:
        return f"Too little to split {len(kept)} ways"
    if not any(kept):
        return f"None of the {stat.labelled(share)} fits"
    if min(kept) == share:
        return stat.labelled(share) + (" each" if len(kept) > 1 else "")
    return f"Only {stat.figure(sum(kept))} of {stat.labelled(share * len(kept))} fits"


def gift(
    state: GameState,
    definition: ItemDefinition,
    grade: Grade | None = None,
    previous_points: int = 0,
) -> Item:
    """A unit of something that a GM hands out."""
    if definition.kind == "service":
        raise Refusal(
            f"{definition.name} is a service, so it does not go in a pack. To charge for it, use "
            "/gm take."
        )
    if previous_points and "jealous" not in definition.tags:
        raise Refusal(
            f"{definition.name} is not Jealous, so it holds no Friendship Points. Leave them out."
        )
    economy = gift_economy(state.rules, definition)
    usual = economy.usual_grade if economy else None
    item = Item(definition, grade or definition.special or usual, previous_points=previous_points)
    if economy is None:
        return item
    return replace(item, economy=economy.name, lot=state.stamp if economy.gift_refund else None)


def open_gift_lot(state: GameState, stack: Stack) -> GameState:
    economy = gift_economy(state.rules, stack.item.definition)
    return assets.open_lot(state, stack, economy.gift_refund or 0 if economy else 0)


def grant(state: GameState, who: int, stack: Stack) -> GameState:
    state = open_gift_lot(state, stack)
    return rewards.note_given(assets.gain_items(state, who, [stack]), who, stack)


def give(state: GameState, who: int, stack: Stack) -> RuleResult:
    item = stack.item
    headline = f"{times(stack.quantity, item.label)} for {state[who]}"
    described = sentences(
        item.definition.about, item.grade and item.definition.effect_text(item.grade)
    )
    notes = () if item.definition.hidden else described
    return RuleResult(grant(state, who, stack), Outcome("loot", headline, tone="good", notes=notes))


def take(state: GameState, who: int, stacks: Sequence[Stack], verb: str) -> RuleResult:
    headline = f"{state[who]} {verb} {times(count(stacks), stacks[0].item.label)}"
    return RuleResult(assets.lose_items(state, who, stacks), Outcome("item", headline))


def set_stat(state: GameState, who: int, stat: str, value: int) -> RuleResult:
    character, about = state[who], state.rules.stat(stat)
    if not character.is_person and not about.resource:
        raise Refusal(
            f"The stash holds only items, Goods and money; it has no {about.label}. Name a "
            "character."
        )
    if character[stat] == value:
        raise Refusal(f"{about.label} is already {about.figure(value)} for {character}.")
    headline = f"{about.label} is set to {about.figure(value)} for {character}"
    return RuleResult(improvements.set_stats(state, who, {stat: value}), Outcome("set", headline))


def charge(state: GameState, who: int, resource: str, amount: int, verb: str) -> RuleResult:
    headline = f"{state[who]} {verb} {state.rules.resource(resource).labelled(amount)}"
    return RuleResult(assets.lose(state, who, resource, amount), Outcome("spend", headline))
