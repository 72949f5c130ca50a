"""Deleting a campaign, and restoring one."""

from bot.actions.campaign.lifecycle import bring_back, set_aside
from bot.engine.action_context import Intent, intend
from bot.model.frozen import replace
from bot.model.refusals import Refusal
from bot.store.directory import RETENTION_DAYS
from bot.ui.autocomplete.campaigns import pick
from bot.ui.core.base_bot import Interaction, caller_of
from bot.ui.core.dispatch import carry_out, seat_of
from bot.ui.core.messages import WAITING, Post, danger, embed
from bot.ui.core.replies import reply
from bot.ui.core.routes import on
from bot.ui.flows.announce import announce
from bot.ui.render.escaping import escape


async def ask_to_delete(interaction: Interaction) -> None:
    interaction.client.desk.require_public(caller_of(interaction))
    seat = await seat_of(interaction)
    seat.require_gm(or_server_manager=True)
    lines = [
        f"Its channels are freed at once. For {RETENTION_DAYS} days, /campaign restore brings it "
        "back whole. Then its characters, items and ledger go for good, so use /campaign export "
        "first if you want a copy."
    ]
    question = embed(f"Delete {escape(seat.campaign.name)}?", lines, WAITING)
    confirm = danger("Confirm: delete", "delete", seat.campaign.id)
    await reply(interaction, Post(question, [confirm]), private=True)


@on("delete")
async def _delete(interaction: Interaction, campaign_id: str) -> None:
    await carry_out(interaction, intend(set_aside, campaign_id=int(campaign_id)))


async def restore(interaction: Interaction, name: str) -> None:
    desk, caller = interaction.client.desk, caller_of(interaction)
    campaign_id = await pick(interaction, name, deleted=True)
    desk.require_vacant(caller)
    is_in_use = any(map(desk.store.campaign_at, caller.places))
    if is_in_use and not (caller.manages_channel or caller.manages_server):
        raise Refusal(
            "Another campaign is played here, so taking this place from it needs Manage Channels. "
            "Restore yours in a channel that has none."
        )
    await carry_out_from_outside(interaction, intend(bring_back), campaign_id)


async def carry_out_from_outside(
    interaction: Interaction, intent: Intent, campaign_id: int
) -> None:
    """Act on a campaign that is not in this channel, to give it one."""
    # A private thread may be given to a campaign, which then makes it the table.
    caller = replace(caller_of(interaction), in_private_thread=False)
    done = await interaction.client.desk.perform(caller, intent, campaign_id=campaign_id)
    await announce(interaction, done)
