"""Turning a rule's result into the ledger entry that records it."""

import asyncio
import time

from bot.engine.action_context import ActionContext, noted
from bot.ledger.authority import as_recorded
from bot.ledger.changes import changes_between
from bot.ledger.entries import Entry, SealedEntry, seal
from bot.ledger.written import is_top_level, time_of
from bot.model.campaign import Campaign, Head
from bot.model.cards import Card
from bot.model.frozen import Frozen, replace
from bot.model.outcome import Authority, RuleResult
from bot.model.text import person_reference
from bot.rules import roster


class ActionResult(Frozen):
    campaign: Campaign
    sealed: SealedEntry | None = None
    card: Card | None = None  # opened or changed
    closed: tuple[Card, str] | None = None  # with what became of it
    dropped: tuple[str, ...] = ()  # the ids of other cards that the entry did away with


async def record(ctx: ActionContext, before: Campaign | None, result: RuleResult) -> ActionResult:
    if before is None or ctx.is_long_job:  # an import's entry is large enough to stall the loop
        return await asyncio.to_thread(_record, ctx, before, result)
    return _record(ctx, before, result)


def _record(ctx: ActionContext, before: Campaign | None, result: RuleResult) -> ActionResult:
    require_every_die(result, ctx.drawn)
    if ctx.answered_by:
        result = noted(result, f"Agreed by {person_reference(ctx.answered_by)}.")
    # An undo or an import could bring a forgotten player back.
    result = roster.release_forgotten(result, ctx.campaign.people)
    interaction, used = str(ctx.caller.interaction_id), ctx.authority if before else None
    campaign, sealed = append(
        ctx.campaign, before, result, interaction, ctx.person, ctx.acting, used
    )
    return ActionResult(campaign, sealed, closed=ctx.closed, dropped=_dropped_cards(ctx, before))


def _dropped_cards(ctx: ActionContext, before: Campaign | None) -> tuple[str, ...]:
    if before is None or before.cards is ctx.campaign.cards:
        return ()
    answered = {ctx.closed[0].id} if ctx.closed else set()
    return tuple(before.cards.keys() - ctx.campaign.cards.keys() - answered)


def require_every_die(result: RuleResult, drawn: list[tuple[int, int]]) -> None:
    if [(die.sides, die.face) for die in result.outcome.dice] != drawn:
        raise RuntimeError("a receipt must show every die, in the order drawn")


def append(
    draft: Campaign,
    before: Campaign | None,
    result: RuleResult,
    interaction: str | None = None,
    person: int | None = None,
    character: int | None = None,
    authority: Authority | None = None,
) -> tuple[Campaign, SealedEntry]:
    """The campaign with the result's state, and the entry that records the change."""
    state, head = result.state, draft.head
    changes = changes_between(before.state if before else None, state)
    outcome = result.outcome
    if authority:
        outcome = replace(outcome, authority=as_recorded(authority, state, character, changes))
    seed = (before.state if before else state).seed
    when = time_of(interaction) if interaction else int(time.time())
    entry = Entry(
        head.number + 1,
        head.hash,
        when,
        interaction,
        person,
        character,
        seed,
        outcome,
        changes,
        expedition=state.here or None,
    )
    sealed = seal(entry)
    if before is None and sealed.more:  # an import's full changes would double its memory
        kept = tuple(change for change in changes if is_top_level(change.key))
        sealed = replace(sealed, entry=replace(entry, changes=kept, is_abridged=True))
    return replace(draft, state=state, head=Head(sealed.entry.number, sealed.hash)), sealed
