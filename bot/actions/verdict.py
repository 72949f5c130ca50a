"""Running an action, and turning what it decided into what will be saved."""

import asyncio
from inspect import isawaitable

from bot.actions.turn import Result, Turn, Unpriced, noted
from bot.ledger.changes import changes_between
from bot.ledger.entries import Entry, Sealed, seal
from bot.model.campaign import Campaign, Head
from bot.model.cards import Card, Need
from bot.model.frozen import Frozen, replace
from bot.model.outcome import Ruling
from bot.model.refusals import Refusal
from bot.model.text import person_reference


class Done(Frozen):
    campaign: Campaign
    sealed: Sealed | None = None
    card: Card | None = None  # opened or changed
    closed: tuple[Card, str] | None = None  # with what became of it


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
        if turn.closed and result.granted[-1].kind == turn.unmet.kind:
            turn.close(turn.closed[0], "The terms have changed, so it is asked again below")
    if isinstance(result, Ruling):
        if before is None:  # an import's entry holds a whole campaign, and would stall the others
            return await asyncio.to_thread(_record, turn, before, result)
        return _record(turn, before, result)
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


def _record(turn: Turn, before: Campaign | None, ruling: Ruling) -> Done:
    if [(die.sides, die.face) for die in ruling.outcome.dice] != turn.drawn:
        raise RuntimeError("a receipt must show every die, in the order drawn")
    if turn.answered_by:
        ruling = noted(ruling, f"Agreed by {person_reference(turn.answered_by)}.")
    campaign, sealed = append(
        turn.campaign, before, ruling, str(turn.caller.interaction_id), turn.person, turn.acting
    )
    return Done(campaign, sealed, closed=turn.closed)


def append(
    draft: Campaign,
    before: Campaign | None,
    ruling: Ruling,
    interaction: str | None = None,
    person: int | None = None,
    character: int | None = None,
) -> tuple[Campaign, Sealed]:
    """The draft with the ruling as its table and its newest entry."""
    table, head = ruling.table, draft.head
    changes = changes_between(before.table if before else None, table)
    seed = (before.table if before else table).seed
    sealed = seal(
        Entry(
            head.number + 1,
            head.hash,
            interaction,
            person,
            character,
            seed,
            ruling.outcome,
            changes,
        )
    )
    return replace(draft, table=table, head=Head(sealed.entry.number, sealed.hash)), sealed
