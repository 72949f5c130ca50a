"""Asking Discord about a member who is not the one pressing. The bot caches none."""

import asyncio
from typing import Any

from bot.ui.core.base_bot import Interaction

LOOKUP_SECONDS = 1.0  # the press must still be answered within three


async def fetch_member(interaction: Interaction, user_id: int) -> Any:
    """Discord's payload. Raises one of `UNREACHABLE` if it does not come in time."""
    async with asyncio.timeout(LOOKUP_SECONDS):
        return await interaction.client.http.get_member(interaction.guild_id or 0, user_id)
