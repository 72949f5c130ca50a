"""The fields that several of the GM's forms have."""

from collections.abc import Mapping, Sequence

from bot.catalogue.piles import Pile
from bot.model.state import Rules
from bot.model.text import times
from bot.ui.core.forms import Field
from bot.ui.render.messages import MAX_OPTIONS

MAX_CHOICE_LENGTH = 100  # Discord's

REASON = Field("reason", "Reason", "For the record")
QUANTITY = Field("quantity", "How many", text="1", whole=True)


def choice_field(option: str, label: str, labels: Mapping[str, str]) -> Field:
    """`labels` is by value. Where a menu cannot hold them all, the answer is typed instead."""
    if len(labels) > MAX_OPTIONS or any(len(value) > MAX_CHOICE_LENGTH for value in labels):
        return Field(option, label, "Type its name", required=True)
    values, first = list(labels), next(iter(labels))
    return Field(option, label, "", values, first, required=True, labels=list(labels.values()))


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
