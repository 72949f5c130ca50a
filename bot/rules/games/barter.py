"""Exchanging one resource for another at a fixed rate."""

from collections.abc import Mapping
from typing import Literal

from bot.model.character import Character
from bot.model.outcome import Outcome, RuleResult
from bot.model.refusals import Refusal
from bot.model.state import GameState
from bot.model.stats import GOOD, GOODS_CAP, ORDINARY, resource_stat
from bot.model.text import listed
from bot.rules.holdings import assets

Side = Literal["general", "grey", "obscure", "fine", "mixed", "currency", "treasure"]
Bundle = Mapping[str, int]

WORTH = {"fine": 10, "treasure": 10}


def unit_of(side: Side) -> str:
    """The resource in whose units a side is counted."""
    return "general" if side == "mixed" else side


def usual_amount(give: Side, get: Side) -> int:
    """One unit of the dearer side, or half a Fine Good where one category could not match it."""
    if resource_stat(unit_of(give)).form != "halves":
        return WORTH.get(get, 1)
    single_for_fine = "fine" in (give, get) and "mixed" not in (give, get)
    return WORTH.get(get, 1) * (1 if single_for_fine else GOOD)


def in_return(give: Side, get: Side, amount: int) -> int:
    giving, getting = resource_stat(unit_of(give)), resource_stat(unit_of(get))
    if give == get:
        raise Refusal("Choose two different things to give and get.")
    if giving.module != getting.module:
        raise Refusal(
            "Goods trade only for Goods, and Currency only for Treasure. Choose two of one sort."
        )
    returned, odd = divmod(amount * WORTH.get(give, 1), WORTH.get(get, 1))
    if odd:
        step = giving.figure(WORTH[get])
        raise Refusal(f"{step} trade for {getting.labelled(1)}, so give a multiple of {step}.")
    return returned


def propose_mix(character: Character, halves: int, other: Side, giving: bool) -> Bundle:
    """Level the categories: give from the fullest, or get into the emptiest."""
    spare = {
        name: character.has(name) if giving else GOODS_CAP - character.has(name)
        for name in ORDINARY
        if name != other
    }
    if sum(spare.values()) < halves:
        figure = resource_stat("general").figure
        raise Refusal(
            f"That takes {'' if giving else 'room for '}{figure(halves)} Goods among "
            f"{listed(name.title() for name in spare)}, and {character} has "
            f"{figure(sum(spare.values()))}. Try a smaller amount, or another category."
        )
    mix = dict.fromkeys(spare, 0)
    for _ in range(halves):
        mix[max(spare, key=lambda name: spare[name] - mix[name])] += 1
    return {name: amount for name, amount in mix.items() if amount}


def describe(bundle: Bundle) -> str:
    return listed(resource_stat(name).labelled(amount) for name, amount in bundle.items())


def barter(state: GameState, who: int, gives: Bundle, gets: Bundle) -> RuleResult:
    state.require_market()
    if gives.keys() & gets.keys():
        raise Refusal(
            "The mix cannot include the category that it is traded for. Leave that one out."
        )
    if _worth(gives) != _worth(gets):
        raise Refusal(
            f"{describe(gives)} is not worth {describe(gets)}. General, Grey and Obscure trade 1 "
            "for 1, and 10 of them for 1 Fine."
        )
    for resource, amount in gives.items():
        state = assets.hand_over(state, who, resource, amount)
    for resource, amount in gets.items():
        state = assets.gain(state, who, resource, amount)
    return RuleResult(
        state, Outcome("barter", f"{state[who]} barters", f"{describe(gives)} for {describe(gets)}")
    )


def _worth(bundle: Bundle) -> int:
    return sum(amount * WORTH.get(name, 1) for name, amount in bundle.items())
