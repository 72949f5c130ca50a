"""Deleting a campaign, which only sets it aside, and bringing it back.

A campaign is set aside exactly when it has no channel, so both are ordinary ledger entries.
"""

from bot.engine.action_context import Turn
from bot.model.campaign import TITLE
from bot.model.frozen import replace
from bot.model.outcome import Outcome, Ruling
from bot.model.refusals import Refusal
from bot.model.text import plural, text_reference
from bot.store.directory import RETENTION_DAYS


def set_aside(turn: Turn, campaign_id: int) -> Ruling:
    if turn.campaign.id != campaign_id:
        raise Refusal("That button is for a campaign that is no longer in this channel.")
    turn.require_gm(or_server_manager=True)
    notes = (
        "Until then, /campaign restore brings it back whole, in any channel of this server. "
        "After that, only /campaign import can, from an export.",
    )
    headline = f"{text_reference(TITLE)} is deleted"
    return Ruling(
        replace(turn.table, channels={}),
        Outcome("set_aside", headline, f"Kept for {RETENTION_DAYS} days", notes=notes),
    )


def bring_back(turn: Turn) -> Ruling:
    turn.require_gm(or_server_manager=True)
    if turn.table.channels:
        raise Refusal("That campaign has already been restored. /campaign channel adds a channel.")
    headline = f"{text_reference(TITLE)} is back"
    verdict = f"Restored, with {plural(len(turn.table.characters) - 1, 'character')}"
    notes = ("Add any other channels with /campaign channel.",)
    return Ruling(
        replace(turn.table, channels={turn.caller.places[0]: True}),
        Outcome("bring_back", headline, verdict, "good", notes=notes),
    )
