"""The fields that several of the GM's forms have."""

from collections.abc import Mapping, Sequence

from bot.catalogue.piles import Pile
from bot.model.frozen import replace
from bot.model.state import Rules
from bot.model.text import times
from bot.ui.core.forms import Field
from bot.ui.panels.player.fields import one_of

REASON = Field("reason", "Reason", "For the record")


def choice_field(option: str, label: str, choices: Mapping[str, str]) -> Field:
    """A menu with the first one chosen, so that the usual answer takes no tap."""
    field = one_of(option, label, choices)
    return replace(field, text=field.choices[0], radio=False) if field.choices else field


def item_field(piles: Sequence[Pile]) -> Field:
    labels = {each.exact_name: times(each.quantity, each.typed_name) for each in piles}
    return choice_field("item", "Which item", labels)


def amount_fields(rules: Rules) -> list[Field]:
    """They go with `sole_resource`, since they do not ask which when there is only one."""
    stats = rules.resources.values()
    coins = next((each for each in stats if len(each.denominations) > 1), None)
    example = f"Such as 12, or {coins.figure(12 * coins.scale + 5)}" if coins else ""
    fields = [Field("amount", "How much", example, required=True)]
    if len(stats) > 1:
        fields.append(
            choice_field("resource", "Of what", {each.label: each.label for each in stats})
        )
    return fields


def sole_resource(rules: Rules) -> dict[str, str]:
    """The `resource` option, in a campaign that has no choice of them."""
    labels = [each.label for each in rules.resources.values()]
    return {"resource": labels[0]} if len(labels) == 1 else {}
