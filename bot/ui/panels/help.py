"""What can be done in this campaign, and nothing that cannot."""

import discord

from bot.actions.characters.creation import join
from bot.engine.action_context import action_call
from bot.engine.calls import ViewCall
from bot.engine.read_context import ReadContext
from bot.engine.registry import view
from bot.queries.help import Help, help_for
from bot.ui.core.links import Control, Link
from bot.ui.core.paging import Page, paged
from bot.ui.render.escaping import escape, render_text
from bot.ui.render.receipt_buttons import PLAY
from bot.ui.render.receipts import paragraphs


@view
def help_page(ctx: ReadContext, page: int, topic: str = "") -> Page:
    found = help_for(ctx)
    sections = found.topics.get(topic)
    if sections is None:
        lines = paragraphs([_greeting(ctx, found)], found.now)
    else:
        lines = paragraphs(*([f"**{each.heading}**", *each.lines] for each in sections))
    others = [
        Link(name or "What now", ViewCall(help_page, {"topic": name}))
        for name in ("", *found.topics)
        if name != (topic if sections else "")
    ]
    return paged(f"How to play {escape(ctx.campaign.name)}", lines, page, [_start(found), *others])


def _greeting(ctx: ReadContext, found: Help) -> str:
    if found.character is None and found.is_gm:
        return "You are a GM. Press **Play**, or use `/party`, to run the evening by tapping."
    if found.character is None:
        return "You have no character yet. Press **Join**, or use `/character create`."
    name = render_text(ctx.campaign, found.character)
    return f"You play **{name}**. Press **Play**, or use `/sheet`, to do it all by tapping."


def _start(found: Help) -> Control:
    if found.character is None and not found.is_gm:
        return Link("Join", action_call(join), discord.ButtonStyle.primary)
    return PLAY
