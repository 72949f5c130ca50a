"""Trying an action with loaded dice and throwing the result away, to see what it would meet."""

from collections.abc import Callable

from bot.engine.action_context import RESUMABLE, Intent, Turn, Unpriced
from bot.engine.read_context import Seat
from bot.model.cards import Need, Request
from bot.model.frozen import Frozen
from bot.model.outcome import Dice, Ruling
from bot.model.refusals import Refusal
from bot.rules.odds.enumeration import loaded


class Rehearsal(Frozen):
    turn: Turn
    ruling: Ruling | None = None
    refusal: Refusal | None = None

    @property
    def need(self) -> Need | None:
        return self.turn.unmet


def rehearse(seat: Seat, intent: Intent, dice: Dice | None = None) -> Rehearsal:
    """The action must not be a coroutine."""
    return _run(seat, intent, lambda turn: intent.action(turn, **intent.options), dice)


def rehearse_request(seat: Seat, request: Request) -> Rehearsal:
    """As far as the yes that it waits for, so `need` has the terms as they stand now."""
    intent = Intent(RESUMABLE[request.action])
    return _run(seat, intent, lambda turn: turn.resume(request, request.roles))


def _run(
    seat: Seat, intent: Intent, act: Callable[[Turn], object], dice: Dice | None = None
) -> Rehearsal:
    turn = Turn(seat.campaign, seat.caller, seat.catalogue, seat.records, intent, dice or loaded())
    try:
        result = act(turn)
    except Unpriced:
        return Rehearsal(turn)
    except Refusal as refusal:
        return Rehearsal(turn, refusal=refusal)
    return Rehearsal(turn, result if isinstance(result, Ruling) else None)
