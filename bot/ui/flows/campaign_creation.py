"""Starting a campaign, and bringing one to a new channel."""

import asyncio

from bot.actions.campaign.configuration import create_campaign
from bot.engine.action_context import action_call
from bot.model import limits
from bot.model.members import Member, Role
from bot.model.refusals import Refusal
from bot.model.state import Preset
from bot.model.text import name_key, shorten
from bot.ui.core.base_bot import Interaction, caller_of
from bot.ui.core.dispatch import perform_and_announce
from bot.ui.core.events import source_of
from bot.ui.core.members import fetch_member
from bot.ui.core.replies import UNREACHABLE, redraw, reply, retire_controls
from bot.ui.core.routes import on
from bot.ui.render import campaign_offer
from bot.ui.render.cards import SETTLED
from bot.ui.render.messages import OutgoingMessage, embed


async def set_up(
    interaction: Interaction, name: str, preset: Preset, gm: Member | Role | None = None
) -> None:
    """Create a campaign here, or ask someone who may."""
    caller = caller_of(interaction)
    if caller.manages_channel:
        await perform_and_announce(
            interaction,
            action_call(create_campaign, name=name, preset=preset, gm=gm),
            founding=True,
        )
    else:
        interaction.client.runner.require_vacant(caller)
        await reply(interaction, campaign_offer.proposal(caller, name, preset, gm), private=False)


@on("setup")
async def _pick_preset(interaction: Interaction, preset: Preset) -> None:
    name = shorten(
        source_of(interaction).channel_name.replace("-", " ").title(),
        limits.MAX_CAMPAIGN_NAME_LENGTH,
    )
    await set_up(interaction, name if name_key(name) else "Our Campaign", preset)


@on("found")
async def _approve(
    interaction: Interaction, preset: Preset, user: str, second_gm: str, *name: str
) -> None:
    founder, other = await asyncio.gather(
        _member(interaction, int(user)), _second_gm(interaction, second_gm)
    )
    call = action_call(
        create_campaign, name=":".join(name), preset=preset, gm=other, founder=founder
    )
    await perform_and_announce(interaction, call, founding=True)
    await retire_controls(interaction, embed(None, ["The campaign was approved."], SETTLED))


async def _second_gm(interaction: Interaction, encoded: str) -> Member | Role | None:
    """The button has `r` and a role's id, `u` and a user's, or nothing."""
    if not encoded:
        return None
    kind, number = encoded[0], int(encoded[1:])
    return Role(number) if kind == "r" else await _member(interaction, number)


async def _member(interaction: Interaction, user_id: int) -> Member:
    """If Discord does not give the name, the member's own first command will."""
    try:
        found = await fetch_member(interaction, user_id)
    except UNREACHABLE:
        return Member(user_id, "")
    user = found["user"]
    return Member(user_id, found.get("nick") or user.get("global_name") or user["username"])


@on("unfound")
async def _decline(interaction: Interaction, user: str) -> None:
    caller = caller_of(interaction)
    if not caller.manages_channel and caller.user_id != int(user):
        raise Refusal(
            "That is for someone with Manage Channels here, or for whoever asked. Ask one of them."
        )
    await redraw(
        interaction, OutgoingMessage(embed(None, ["The proposed campaign was declined."], SETTLED))
    )
