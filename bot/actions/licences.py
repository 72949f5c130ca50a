"""Applying for a licence."""

from bot.actions.turn import Turn
from bot.model.items import LicenceKind
from bot.model.outcome import Ruling
from bot.rules.trade import Take
from bot.rules.value import licences


def licence(
    turn: Turn,
    kind: LicenceKind | None = None,
    item: str | None = None,
    expedite: bool = False,
    take: Take | None = None,
    character: str | None = None,
) -> Ruling:
    turn.table.rules.require("value")
    who = turn.actor(character)
    spec = None if item is None else turn.spec(item)
    return licences.apply(turn.table, turn.dice, who, kind, spec, expedite, take)
