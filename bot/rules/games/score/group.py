"""Pooling Wealth Scores to buy one thing together."""

from collections import Counter
from collections.abc import Sequence

from bot.model.frozen import Frozen
from bot.model.items import Item, ItemDefinition, Stack
from bot.model.outcome import Dice, Outcome, RuleResult, Step, sentences
from bot.model.refusals import NotOnExpedition, Refusal
from bot.model.state import GameState
from bot.model.text import listed, text_reference
from bot.rules.games.score.wealth_die import roll_wealth
from bot.rules.games.value.licences import show_licence
from bot.rules.holdings import assets
from bot.rules.time import waits


class Pool(Frozen):
    score: int
    merges: tuple[int, ...]  # each is a score of which two became the next one up

    @property
    def working(self) -> list[str]:
        return [f"{score} + {score} → {score + 1}" for score in self.merges]


def pool(scores: Sequence[int], limit: int) -> Pool:
    held = Counter(scores)
    merges: list[int] = []
    for score in range(1, limit):
        pairs, held[score] = divmod(held[score], 2)
        held[score + 1] += pairs
        merges += [score] * pairs
    return Pool(max(+held, default=0), tuple(merges))


def pool_of(state: GameState, members: Sequence[int]) -> Pool:
    return pool([state[who]["wealth_score"] for who in members], state.rules.pool_limit)


def require_members(state: GameState, members: Sequence[int]) -> None:
    players: dict[int, int] = {}
    for who in members:
        character = state.characters.get(who)
        if character is None or character.retired:
            raise Refusal(
                f"{text_reference(who)} is out of play, and must be removed from this purchase."
            )
        if state.expedition and character.expedition != state.here:
            raise NotOnExpedition(
                f"{character} is not on {state.expedition}, whose stash this purchase goes to. "
                "Use /expedition join first.",
                who,
            )
        if character.owner is not None and players.setdefault(character.owner, who) != who:
            other = state[players[character.owner]]
            raise Refusal(
                f"A player brings one character, so {character} cannot join {other}. Press Leave "
                "first, to bring the other."
            )


def require_lawful(
    state: GameState, members: Sequence[int], definition: ItemDefinition
) -> GameState:
    """The first member is the opener's character, whose licence the purchase uses."""
    state.rules.require("score")
    state.require_market()
    if not members:
        return state
    for who in members:
        waits.require_free_to_buy(state, who, definition)
    return show_licence(state, members[0], definition)


def group_purchase(
    state: GameState, dice: Dice, members: Sequence[int], definition: ItemDefinition
) -> RuleResult:
    require_members(state, members)
    if len(members) < 2:
        raise Refusal("It takes two or more characters. Alone, use /buy.")
    state = require_lawful(state, members, definition)
    pooled, needed = pool_of(state, members), definition.score or 1
    if pooled.score < needed:
        raise Refusal(
            f"The pool is {pooled.score}, and {definition.name} needs {needed}. "
            "Two equal scores merge into the next one up, so more must join."
        )
    is_object = definition.kind != "service"
    stacks = [Stack(Item(definition, economy="score", lot=state.stamp), 1)] if is_object else []
    before = state = assets.gain_items(state, state.stash.id, stacks)
    scores = listed(state[who]["wealth_score"] for who in members)
    working = "; ".join([*pooled.working, f"pool {pooled.score}, needs {needed}"])
    steps = [Step(f"Scores {scores}", result=working)]
    for who in members:
        state, step = roll_wealth(state, dice, who, "spend")
        steps.append(step)
    lowered = any(state[who]["wealth_score"] < before[who]["wealth_score"] for who in members)
    for stack in stacks:
        state = assets.open_lot(state, stack, int(lowered))
    return RuleResult(
        state,
        Outcome(
            "grouppurchase",
            f"The group buys {definition.name}",
            "Bought together",
            "good",
            tuple(steps),
            sentences(is_object and "It is in the party stash."),
            definition.name,
        ),
    )
