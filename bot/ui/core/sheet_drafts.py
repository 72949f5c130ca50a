"""Keeping what was typed into a sheet's form, so that a declined edit can be mended."""

from contextlib import suppress

import msgspec

from bot.actions.characters.sheet_edit import edit_sheet
from bot.engine.commit import ActionResult
from bot.engine.registry import ACTIONS
from bot.model.cards import Request
from bot.model.frozen import Frozen
from bot.store.writer import NotSaved
from bot.ui.core.base_bot import Interaction
from bot.ui.render.controls import Button, primary


class Draft(Frozen):
    name: str
    shown: str
    typed: str


async def keep_declined(interaction: Interaction, done: ActionResult) -> list[Button]:
    """The button that reopens the edit which this closed, if it closed one with nothing done."""
    card, campaign = done.closed and done.closed[0], done.campaign
    is_declined = not (done.sealed or done.card)
    if is_declined and isinstance(card, Request) and card.action == ACTIONS.of(edit_sheet).name:
        who, user_id = card.character or 0, campaign.people[card.opener].user_id
        with suppress(NotSaved):
            if user_id and who in campaign.state.characters:
                draft = Draft(campaign.words(who), card.options["shown"], card.options["typed"])
                pending = interaction.client.runner.store.pending
                token = await pending.put(user_id, msgspec.json.encode(draft))
                return [primary("Fix it", "sheet_again", who, token)]
    return []
