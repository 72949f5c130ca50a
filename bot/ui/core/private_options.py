"""Anyone can read a command's options from its public reply, and some are for GMs alone."""

from bot.formats.lists.secret_text import SECRET
from bot.ui.core.base_bot import Interaction

_PRIVATE = ("secret", "lines")  # an item's secret text, and a loot table's lines


def has_private_options(interaction: Interaction) -> bool:
    return interaction.command is not None and any(
        name in _PRIVATE or (name == "contents" and SECRET.search(value))
        for name, value in interaction.namespace
    )
