"""What a GM can do to one character or the stash, each with its form."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from bot.actions.gm import adjustments, identifying, scenes
from bot.actions.gm.passing_time import advance_time
from bot.engine.action_context import Action, ActionCall
from bot.engine.read_context import ReadContext
from bot.formats.numbers import read_number
from bot.model.character import Character
from bot.model.stats import ORDINARY
from bot.ui.core.forms import Field, Form
from bot.ui.core.links import Control, Link, LinkMenu
from bot.ui.core.panel_controls import workable
from bot.ui.panels.gm.fields import (
    REASON,
    amount_fields,
    choice_field,
    item_field,
    sole_resource,
)
from bot.ui.panels.gm.passing_time import SPAN
from bot.ui.panels.player.fields import quantity_field

_GIFT = [
    Field("item", "Which item", "Its name in the catalogue", required=True),
    quantity_field(),
    REASON,
    Field("secret", "Secret text", "Only GMs see it, until you identify the item"),
]
_HITS = Field("hits", "How many hits", "Each costs an effect die", text="1", whole=True)


def typed_name(holder: Character) -> str:
    """What an action's `character` option takes for it."""
    return str(holder) if holder.is_person else "stash"


def adjustments_of(ctx: ReadContext, holder: Character) -> list[Control]:
    controls: list[Control] = [*_items(ctx, holder), *_numbers(ctx, holder)]
    if holder.is_person:
        controls += _of_a_person(ctx, holder)
    return controls


def _items(ctx: ReadContext, holder: Character) -> Iterator[Link]:
    yield _asking("Give an item", adjustments.give_item, holder, _GIFT)
    if not (piles := ctx.piles(holder.id)):
        return
    yield _asking(
        "Take an item", adjustments.take, holder, [item_field(piles), quantity_field(), REASON]
    )
    if secret := [pile for pile in piles if pile.item.keeps_secret]:
        yield _asking("Identify", identifying.identify, holder, [item_field(secret)])
    if holder.is_person and ctx.state.rules.uses("bulk"):
        yield _asking("Damage", scenes.hit, holder, [item_field(piles), _HITS])


def _numbers(ctx: ReadContext, holder: Character) -> Iterator[Link]:
    rules = ctx.state.rules
    if rules.resources:
        amount, sole = [*amount_fields(rules), REASON], sole_resource(rules)
        yield _asking("Loot", adjustments.give_loot, holder, amount, dict, **sole)
        if any(map(holder.has, rules.resources)):
            yield _asking("Charge", adjustments.take, holder, amount, dict, **sole)
    labels = {
        name: f"{stat.label}, now {stat.figure(holder[name])}"
        for name, stat in rules.stats.items()
        if holder.is_person or stat.resource
    }
    if labels:
        value = Field("value", "Its new value", required=True)
        fields = [choice_field("stat", "Which number", labels), value, REASON]
        yield _asking("Set a number", adjustments.set_stat, holder, fields, _with_number)


def _of_a_person(ctx: ReadContext, character: Character) -> Iterator[Control]:
    yield _asking("Pass time", advance_time, character, SPAN.fields)
    yield from workable(ctx, [Link("Disarm", _call(scenes.disarm, character))])
    skills = (
        Link(each.title(), _call(adjustments.improve, character, skill=each)) for each in ORDINARY
    )
    yield LinkMenu("Raise a Wealth Skill…", workable(ctx, skills))


def _call(action: Action[...], holder: Character, **options: object) -> ActionCall:
    return ActionCall(action, {"character": typed_name(holder), **options})


def _asking(
    label: str,
    action: Action[...],
    holder: Character,
    fields: Sequence[Field],
    to_options: Callable[[dict[str, Any]], dict[str, Any]] = dict,
    **options: str,
) -> Link:
    return Link(label, _call(action, holder, **options), form=Form(label, fields, to_options))


def _with_number(answers: dict[str, Any]) -> dict[str, Any]:
    return answers | {"value": float(read_number(answers["value"]))}
