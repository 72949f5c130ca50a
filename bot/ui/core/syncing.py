"""Comparing the commands that Discord holds with the bot's own."""

from collections.abc import Mapping
from typing import Any

from discord import app_commands

# Discord adds fields of its own, and leaves out those that are false or empty.
_FIELDS = ("name", "type", "description", "required", "autocomplete", "value")


async def unsynced(tree: app_commands.CommandTree[Any]) -> list[str]:
    """The names of the commands that Discord lacks, has in another form, or should not have."""
    local = {each.name: _shape(each.to_dict(tree)) for each in tree.get_commands()}
    remote = {each.name: _shape(each.to_dict()) for each in await tree.fetch_commands()}
    return sorted(name for name in local | remote if local.get(name) != remote.get(name))


def _shape(node: Mapping[str, Any]) -> list[object]:
    children = [*node.get("options", ()), *node.get("choices", ())]
    return [*(node.get(field) or None for field in _FIELDS), *map(_shape, children)]
