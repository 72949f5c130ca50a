"""The fields that several of the player's forms share."""

from collections.abc import Mapping, Sequence

from bot.catalogue.piles import Pile
from bot.model.character import Character
from bot.model.state import Rules
from bot.model.text import listed
from bot.ui.core.forms import Field, Form
from bot.ui.panels.player.player import Player
from bot.ui.render.controls import MAX_OPTIONS


def one_of(option: str, label: str, choices: Mapping[str, str]) -> Field:
    """`choices` has a label for each value. More than a menu holds are typed instead."""
    if len(choices) > MAX_OPTIONS or any(len(value) > 100 for value in choices):
        return Field(option, label, "Type its name", required=True)
    only = next(iter(choices)) if len(choices) == 1 else ""
    labels = list(choices.values())
    return Field(option, label, "", list(choices), only, True, labels=labels, radio=True)


def quantity_field(most: int | None = None, usual: int = 1) -> Field:
    limit = f"Up to {most:,}" if most else ""
    return Field("quantity", "How many", limit, text=str(usual), required=True, whole=True)


def how_many(title: str, pile: Pile, usual: int = 1) -> Form | None:
    """None where there is only one."""
    fields = [quantity_field(pile.quantity, usual)]
    return Form(title, fields, sample={}) if pile.quantity > 1 else None


def companions(player: Player) -> dict[str, str]:
    """The rest of the party here, by the references that actions take."""
    others = (each for each in player.ctx.state.party if each.id != player.character.id)
    return {str(each): player.ctx.name_of(each) for each in others}


def amount_form(
    title: str,
    rules: Rules,
    resources: list[str],
    before: Sequence[Field] = (),
    after: Sequence[Field] = (),
) -> Form:
    """It asks which resource only where there are several."""
    labels = {name: rules.resource(name).label for name in resources}
    which = [one_of("resource", "What", labels)] if len(resources) > 1 else []
    fields = [*before, *which, Field("amount", "How much", required=True), *after]
    return Form(title, fields, lambda answers: {"resource": resources[0], **answers})


def tradable_resources(rules: Rules, holder: Character) -> list[str]:
    return [name for name, stat in rules.resources.items() if stat.is_tradable and holder.has(name)]


def resources_named(rules: Rules, resources: list[str]) -> str:
    return listed((rules.resource(name).label for name in resources), "or")
