"""Running an action, and turning what it decided into what will be saved."""

from inspect import isawaitable

from bot.engine.action_context import Result, Turn, Unpriced
from bot.engine.commit import Done, record
from bot.model.campaign import Campaign
from bot.model.cards import Need
from bot.model.frozen import replace
from bot.model.outcome import Ruling
from bot.model.refusals import Refusal


class Unconfirmed(Refusal):
    def __init__(self, need: Need) -> None:
        super().__init__(need.terms)
        self.need = need


async def decide(turn: Turn, before: Campaign | None) -> Done:
    result = await _run(turn)
    if turn.unmet and before:
        if turn.unmet.kind == "confirmation":
            raise Unconfirmed(turn.unmet)
        turn.campaign = replace(turn.campaign, texts=before.texts, definitions=before.definitions)
        result = turn.request(turn.unmet)
        if turn.resumed and any(need.kind == turn.unmet.kind for need in result.granted):
            turn.close(turn.resumed, "The terms have changed, so it is asked again below")
    if isinstance(result, Ruling):
        return await record(turn, before, result)
    if before:
        turn.update(before.table)  # only an entry changes the table
    if result:
        turn.keep(result)
    return Done(turn.campaign, card=result, closed=turn.closed)


async def _run(turn: Turn) -> Result:
    try:
        result = turn.intent.action(turn, **turn.intent.options)
        return await result if isawaitable(result) else result
    except Unpriced:
        return None
    except Refusal as refusal:
        if turn.drawn:
            raise RuntimeError("a rule refused after drawing a die") from refusal
        raise
