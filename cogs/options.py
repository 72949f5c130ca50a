"""Options that many commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import discord
from discord import app_commands

from bot.model.members import Member, Role
from bot.ui.autocomplete import completers

T = TypeVar("T")

AMOUNT = "How much, such as 2 or 0.5; money counts its largest coin, unless you name another"
SIZE = "By Value: the size of creature that it is made for"
PORTION = "By Value: only part of one"
TAKE = "Take 10 or 20 instead of rolling; taking 20 is slow"


def given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def acting(command: T) -> T:
    """The optional `character` of every command that someone's character carries out."""
    who = "Who acts, if not your active character"
    return named(character=(who, completers.my_characters))(command)


def reasoned(command: T) -> T:
    return app_commands.describe(reason="Why, for the receipt and /recap")(command)


def acting_or_stash(command: T) -> T:
    whose = "Whose, if not your active character's; or stash"
    return named(character=(whose, completers.my_characters_or_stash))(command)


def named(**options: tuple[str, completers.Completer]) -> Callable[[T], T]:
    """Options that take a name: each with its description and its suggestions."""

    def decorate(command: T) -> T:
        descriptions = {name: description for name, (description, _) in options.items()}
        suggestions = {name: completer for name, (_, completer) in options.items()}
        described = app_commands.describe(**descriptions)(command)
        return app_commands.autocomplete(**suggestions)(described)

    return decorate


def member(user: discord.abc.User) -> Member:
    return Member(user.id, user.display_name)


def member_or_role(who: discord.Member | discord.User | discord.Role) -> Member | Role:
    return Role(who.id, who.mentionable) if isinstance(who, discord.Role) else member(who)
