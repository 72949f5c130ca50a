"""/audit reveal: retiring the seed and posting the ledger, unless the last reveal will do."""

from contextlib import suppress

from bot.actions.campaign import reveals
from bot.actions.campaign.reveals import PAGE, covers_every_roll, require_revealer
from bot.engine.action_context import action_call
from bot.queries.ledger_files import ledger_files
from bot.store.reveals import Reveal
from bot.store.writer import NotSaved
from bot.ui.core.base_bot import Interaction, caller_of
from bot.ui.core.dispatch import perform_and_announce, read_context
from bot.ui.core.jobs import long_job
from bot.ui.core.replies import reply
from bot.ui.flows.uploads import send_parts
from bot.ui.render.messages import OutgoingMessage, embed

ABOUT_FILE = (
    "This is the ledger, with every retired seed. Anyone can check it without the bot: "
    "`lootledger verify FILE`, naming every part if there are several."
)


async def reveal(interaction: Interaction) -> None:
    require_revealer(await read_context(interaction))
    interaction.client.runner.require_public(caller_of(interaction))
    if await _linked(interaction, private=True, entries_to_read=PAGE):
        return
    async with long_job(interaction, private=False):
        # Another reveal may have run while this one waited.
        if not await _linked(interaction, private=False):
            await _publish(interaction)


async def _linked(
    interaction: Interaction, *, private: bool, entries_to_read: float = float("inf")
) -> bool:
    """Answer with a link to the last reveal, if it is known to cover every roll."""
    ctx = await read_context(interaction)
    last = await interaction.client.runner.store.reveals.latest(ctx.campaign.id)
    if last is None or ctx.campaign.head.number - last.number > entries_to_read:
        return False
    if not await covers_every_roll(ctx, last):
        return False
    url = f"https://discord.com/channels/{interaction.guild_id}/{last.channel_id}/{last.message_id}"
    lines = [
        f"No die has been rolled since [the last reveal]({url}), at entry #{last.number}, so its "
        "files still cover every roll. If they are gone, reveal again after the next roll."
    ]
    await reply(interaction, OutgoingMessage(embed(None, lines)), private=private)
    return True


async def _publish(interaction: Interaction) -> None:
    store = interaction.client.runner.store
    campaign = (await perform_and_announce(interaction, action_call(reveals.reveal))).campaign
    files = ledger_files(campaign, store.records, interaction.filesize_limit)
    if message_id := await send_parts(interaction, files, ABOUT_FILE, private=False):
        posted = Reveal(campaign.head.number, interaction.channel_id or 0, message_id)
        with suppress(NotSaved):  # then the next reveal only posts the files again
            await store.reveals.note(campaign.id, posted)
