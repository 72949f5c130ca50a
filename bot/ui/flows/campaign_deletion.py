"""Deleting a campaign, and restoring one."""

from bot.actions.campaign.lifecycle import bring_back, set_aside
from bot.engine.action_context import ActionCall, action_call
from bot.engine.registry import flow
from bot.model.frozen import replace
from bot.model.refusals import Refusal
from bot.store.directory import RETENTION_DAYS
from bot.ui.autocomplete.campaigns import pick
from bot.ui.core.base_bot import Interaction, caller_of
from bot.ui.core.dispatch import announce_saved, perform_and_announce, read_context
from bot.ui.core.replies import reply
from bot.ui.core.routes import on
from bot.ui.render.controls import danger
from bot.ui.render.escaping import escape
from bot.ui.render.messages import WAITING, OutgoingMessage, embed


async def ask_to_delete(interaction: Interaction) -> None:
    interaction.client.runner.require_public(caller_of(interaction))
    ctx = await read_context(interaction)
    ctx.require_gm(or_server_manager=True)
    lines = [
        f"Its channels are freed at once. For {RETENTION_DAYS} days, /campaign restore brings it "
        "back whole. Then its characters, items and ledger go for good, so use /campaign export "
        "first if you want a copy."
    ]
    question = embed(f"Delete {escape(ctx.campaign.name)}?", lines, WAITING)
    confirm = danger("Confirm: delete", "delete", ctx.campaign.id)
    await reply(interaction, OutgoingMessage(question, [confirm]), private=True)


@on("delete")
async def _delete(interaction: Interaction, campaign_id: str) -> None:
    await perform_and_announce(interaction, action_call(set_aside, campaign_id=int(campaign_id)))


@flow
async def restore(interaction: Interaction, name: str) -> None:
    runner, caller = interaction.client.runner, caller_of(interaction)
    campaign_id = await pick(interaction, name, deleted=True)
    runner.require_vacant(caller)
    is_in_use = any(map(runner.store.campaign_at, caller.places))
    if is_in_use and not (caller.manages_channel or caller.manages_server):
        raise Refusal(
            "Another campaign is played here, so taking this place from it needs Manage Channels. "
            "Restore yours in a channel that has none."
        )
    await perform_on_campaign(interaction, action_call(bring_back), campaign_id)


async def perform_on_campaign(interaction: Interaction, call: ActionCall, campaign_id: int) -> None:
    """Act on a campaign that is not in this channel, to give it one."""
    # A private thread may be given to a campaign, and is then public enough for it.
    caller = replace(caller_of(interaction), in_private_thread=False)
    done = await interaction.client.runner.perform(caller, call, campaign_id=campaign_id)
    await announce_saved(interaction, done)
