"""The pages on which a GM looks back: undo, and the recap."""

import discord

from bot.actions.gm.undo import short_summary, undo, undoable
from bot.engine.action_context import action_call
from bot.engine.read_context import ReadContext
from bot.engine.registry import view
from bot.ledger.entries import Entry
from bot.model.frozen import replace
from bot.model.places import CAMPAIGN
from bot.ui.core.links import Control, Link, LinkMenu
from bot.ui.core.paging import Page, page_of
from bot.ui.panels.gm.navigation import back, home, with_controls
from bot.ui.panels.recap import recap
from bot.ui.render.escaping import escape_within

ENTRIES_PER_PAGE = 6
MAX_SUMMARY_LENGTH = 120
NOTHING = "Nothing recent here can be undone. For an older entry, give /gm undo its number."


@view(name="gm_undo")
async def undo_page(ctx: ReadContext, page: int) -> Page:
    entries = [each for each in await undoable(ctx, "") if _place_of(ctx, each) == ctx.state.here]
    shown, number, count = page_of(entries, page, ENTRIES_PER_PAGE)
    links = [_undoing(ctx, each) for each in shown]
    lines = [_line(ctx, each) for each in shown] or [NOTHING]
    controls: list[Control] = [LinkMenu("Undo another…", links)]
    # Pressed twice running, the button goes further back, rather than undoing its own undo.
    if latest := next((each for each in shown if not each.outcome.undoes), None):
        label, style = f"Undo #{latest.number}", discord.ButtonStyle.danger
        controls.append(replace(_undoing(ctx, latest), label=label, style=style))
    # Each control names its entry, and the undo asks about whatever has come since.
    return with_controls(Page("Undo", lines, number, number + 1 < count, count), controls, basis=())


@view(name="gm_recap")
async def recap_page(ctx: ReadContext, page: int) -> Page:
    drawn = await recap(ctx, page)
    return replace(drawn, controls=[*drawn.controls, back()])


def _place_of(ctx: ReadContext, entry: Entry) -> int:
    """Once an expedition is over, its entries are the campaign's."""
    return entry.expedition if entry.expedition in ctx.state.expeditions else CAMPAIGN


def _undoing(ctx: ReadContext, entry: Entry) -> Link:
    summary = ctx.campaign.resolve_references(short_summary(entry))
    return Link(summary, action_call(undo, entry=str(entry.number)), then=home())


def _line(ctx: ReadContext, entry: Entry) -> str:
    summary = ctx.campaign.resolve_references(entry.outcome.summary)
    return f"**#{entry.number}** {escape_within(summary, MAX_SUMMARY_LENGTH)}"
