"""Pooling Wealth Scores to buy one thing together."""

from collections import Counter
from collections.abc import Sequence

from bot.model.frozen import Frozen
from bot.model.items import Item, Spec, Stack
from bot.model.outcome import Dice, Outcome, Ruling, Step, sentences
from bot.model.refusals import Refusal
from bot.model.state import STASH, Table
from bot.model.text import listed, text_reference
from bot.rules import assets, waits
from bot.rules.score.wealth_die import roll_wealth
from bot.rules.value.licences import show_licence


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


def pool_of(table: Table, members: Sequence[int]) -> Pool:
    return pool([table[who]["wealth_score"] for who in members], table.rules.pool_limit)


def require_members(table: Table, members: Sequence[int]) -> None:
    players: dict[int, int] = {}
    for who in members:
        character = table.characters.get(who)
        if character is None or character.retired:
            raise Refusal(
                f"{text_reference(who)} is out of play, and must be removed from this purchase."
            )
        if character.owner is not None and players.setdefault(character.owner, who) != who:
            other = table[players[character.owner]]
            raise Refusal(f"A player brings one character, so {character} cannot join {other}.")


def require_lawful(table: Table, members: Sequence[int], spec: Spec) -> Table:
    """The first member is the opener's character, whose licence the purchase uses."""
    table.rules.require("score")
    table.require_market()
    if not members:
        return table
    for who in members:
        waits.require_free_to_buy(table, who, spec)
    return show_licence(table, members[0], spec)


def group_purchase(table: Table, dice: Dice, members: Sequence[int], spec: Spec) -> Ruling:
    require_members(table, members)
    if len(members) < 2:
        raise Refusal("It takes two or more characters. Alone, use /buy.")
    table = require_lawful(table, members, spec)
    pooled, needed = pool_of(table, members), spec.score or 1
    if pooled.score < needed:
        raise Refusal(
            f"The pool is {pooled.score}, and {spec.name} needs {needed}. "
            "Two equal scores merge into the next one up, so more must join."
        )
    is_object = spec.kind != "service"
    stacks = [Stack(Item(spec, economy="score", lot=table.stamp), 1)] if is_object else []
    before = table = assets.gain_items(table, STASH, stacks)
    scores = listed(table[who]["wealth_score"] for who in members)
    working = "; ".join([*pooled.working, f"pool {pooled.score}, needs {needed}"])
    steps = [Step(f"Scores {scores}", result=working)]
    for who in members:
        table, step = roll_wealth(table, dice, who, "spend")
        steps.append(step)
    lowered = any(table[who]["wealth_score"] < before[who]["wealth_score"] for who in members)
    for stack in stacks:
        table = assets.open_lot(table, stack, int(lowered))
    return Ruling(
        table,
        Outcome(
            "grouppurchase",
            f"The group buys {spec.name}",
            "Bought together",
            "good",
            tuple(steps),
            sentences(is_object and "It is in the party stash."),
            spec.name,
        ),
    )
