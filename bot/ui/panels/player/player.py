"""The character that a panel acts for, and the links that it is built from."""

from collections.abc import Callable
from typing import Any

import discord

from bot.engine.action_context import Action, ActionCall
from bot.engine.calls import ViewCall
from bot.engine.read_context import ReadContext
from bot.model.character import Character
from bot.model.frozen import Frozen, replace
from bot.model.refusals import Refusal
from bot.model.text import text_reference
from bot.queries.sheets import summary_of
from bot.ui.core.forms import Form
from bot.ui.core.links import Link
from bot.ui.panels.home_link import home_link, home_of
from bot.ui.render.characters import brief_number_lines


class Player(Frozen):
    """A reader, with a character that they may act for."""

    ctx: ReadContext
    character: Character

    @property
    def home(self) -> Link:
        return home_link(self.character)

    @property
    def is_active(self) -> bool:
        """Whether it is the character that acts when none is named."""
        return self.ctx.active_character() is self.character

    @property
    def purse(self) -> list[str]:
        return brief_number_lines(summary_of(self.ctx.state, self.character))

    def does(
        self, label: str, action: Action[...], form: Form | None = None, /, **options: Any
    ) -> Link:
        """A link that runs the action as this character, and then goes home."""
        call = ActionCall(action, {"character": str(self.character), **options})
        return Link(label, call, form=form, then=home_of(self.character))

    def page(self, view: Callable[..., Any], /, **options: Any) -> ViewCall:
        """For a view that takes the character's id as `who`."""
        return ViewCall(view, {"who": self.character.id, **options})


def player_at(ctx: ReadContext, who: int) -> Player:
    """Refuses a reader who may no longer act for the character."""
    if who not in ctx.state.characters:
        raise Refusal("That character no longer exists. Press Play on any receipt, or use /sheet.")
    return Player(ctx, ctx.character(text_reference(who)))


def player_for(ctx: ReadContext, character: Character | None) -> Player | None:
    return Player(ctx, character) if character and ctx.may_act_for(character) else None


def leading(link: Link) -> Link:
    return replace(link, style=discord.ButtonStyle.primary)


def is_refused(check: Callable[[], object]) -> bool:
    """Asks one of the rules' own checks, so that a panel need not repeat it."""
    try:
        check()
    except Refusal:
        return True
    return False
