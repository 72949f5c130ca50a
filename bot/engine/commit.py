"""Turning a ruling into the ledger entry that records it."""

import asyncio
import time

from bot.engine.action_context import Turn, noted
from bot.ledger.changes import changes_between
from bot.ledger.entries import Entry, Sealed, seal
from bot.ledger.written import is_top_level, time_of
from bot.model.campaign import Campaign, Head
from bot.model.cards import Card
from bot.model.frozen import Frozen, replace
from bot.model.outcome import Ruling
from bot.model.text import person_reference
from bot.rules import roster


class Done(Frozen):
    campaign: Campaign
    sealed: Sealed | None = None
    card: Card | None = None  # opened or changed
    closed: tuple[Card, str] | None = None  # with what became of it


async def record(turn: Turn, before: Campaign | None, ruling: Ruling) -> Done:
    if before is None:  # an import's entry holds a whole campaign, and would stall the others
        return await asyncio.to_thread(_record, turn, before, ruling)
    return _record(turn, before, ruling)


def _record(turn: Turn, before: Campaign | None, ruling: Ruling) -> Done:
    if [(die.sides, die.face) for die in ruling.outcome.dice] != turn.drawn:
        raise RuntimeError("a receipt must show every die, in the order drawn")
    if turn.answered_by:
        ruling = noted(ruling, f"Agreed by {person_reference(turn.answered_by)}.")
    # An undo or an import could bring a forgotten player back.
    ruling = roster.release_forgotten(ruling, turn.campaign.people)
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
    when = time_of(interaction) if interaction else int(time.time())
    entry = Entry(
        head.number + 1,
        head.hash,
        when,
        interaction,
        person,
        character,
        seed,
        ruling.outcome,
        changes,
    )
    sealed = seal(entry)
    if before is None and sealed.more:  # nothing shows these, and they would double its memory
        kept = tuple(change for change in changes if is_top_level(change.key))
        sealed = replace(sealed, entry=replace(entry, changes=kept, is_abridged=True))
    return replace(draft, table=table, head=Head(sealed.entry.number, sealed.hash)), sealed
