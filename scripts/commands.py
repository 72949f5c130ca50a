"""Write docs/commands.md from the command tree: `uv run python -m scripts.commands`."""

import asyncio
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from discord import app_commands

from bot.app import create_bot, load_cogs

PAGE = Path(__file__).resolve().parents[1] / "docs" / "commands.md"
HEADING = """# Commands

Made from the command tree by `uv run python -m scripts.commands`. Options in brackets are optional.
Wherever `character` is not described, it names who acts: another character of yours, one lent to
you, or any for a GM.
"""
USUAL_CHARACTER = "Who acts, if not your active character"


async def reference() -> str:
    bot = create_bot(Path("unopened.db"))
    await load_cogs(bot)
    leaves = [each for each in bot.tree.walk_commands() if isinstance(each, app_commands.Command)]
    menus = sorted(
        each.name for each in bot.tree.get_commands() if isinstance(each, app_commands.ContextMenu)
    )
    sections = (
        "\n".join(_section(each)) for each in sorted(leaves, key=lambda each: each.qualified_name)
    )
    return "\n".join(
        [HEADING, *sections, f"## On a receipt\n\nIts Apps menu has {' and '.join(menus)}.\n"]
    )


def _section(command: app_commands.Command[Any, ..., Any]) -> Iterator[str]:
    names = (
        each.display_name if each.required else f"[{each.display_name}]"
        for each in command.parameters
    )
    yield f"## /{command.qualified_name}\n"
    yield f"`{' '.join([f'/{command.qualified_name}', *names])}`\n"
    yield f"{command.description}.\n"
    described = [each for each in command.parameters if each.description != USUAL_CHARACTER]
    for option in described:
        choices = ", ".join(f"`{choice.value}`" for choice in option.choices)
        yield f"- `{option.display_name}`: {option.description}" + (
            f" ({choices})" if choices else ""
        )
    if described:
        yield ""


if __name__ == "__main__":
    PAGE.write_text(asyncio.run(reference()), "utf-8")
