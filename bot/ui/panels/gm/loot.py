"""The forms for a whole haul, and for one amount of loot."""

from typing import Any

from bot.actions.gm.adjustments import give_loot
from bot.actions.hauls.giving import give_haul, require_may_give
from bot.engine.action_context import ActionCall
from bot.engine.read_context import ReadContext
from bot.ui.core.forms import Field, Form
from bot.ui.core.links import Link
from bot.ui.core.list_form import list_form
from bot.ui.panels.gm.fields import REASON, amount_fields, choice_field, sole_resource
from bot.ui.render.controls import MAX_OPTIONS

HAUL_FORM = list_form(
    give_haul,
    "A haul",
    [
        Field(
            "contents",
            "What was found",
            "Such as: 2 Daggers, 1d4 Torches, 1 level each, Mira: Rope",
            required=True,
            long=True,
        ),
        Field("reason", "Reason", "Where it came from, for the record"),
    ],
    require_may_give,
)

_GROUPS = {"each": "Each of the party", "split": "The party, split evenly", "stash": "The stash"}


def party_loot(ctx: ReadContext) -> Link:
    """In a party too large for its menu, the others get theirs from their own pages."""
    members = ctx.state.party[: MAX_OPTIONS - len(_GROUPS)]
    receivers = _GROUPS | {str(each): ctx.name_of(each) for each in members}
    fields = [*amount_fields(ctx.state.rules), choice_field("character", "For", receivers), REASON]
    call = ActionCall(give_loot, sole_resource(ctx.state.rules))
    return Link("Loot", call, form=Form("Loot", fields, _to_options))


def _to_options(answers: dict[str, Any]) -> dict[str, Any]:
    receiver = answers["character"]
    if receiver in ("each", "split"):
        return answers | {"character": None, "split": receiver == "split"}
    return answers
