"""The page on which a GM lets time pass."""

from collections.abc import Iterator

import discord

from bot.actions.gm.passing_time import advance_time
from bot.engine.action_context import action_call
from bot.engine.read_context import ReadContext
from bot.engine.registry import view
from bot.model.frozen import replace
from bot.model.text import duration, moment
from bot.queries.arrivals import awaited_by, hours_to_next_arrival
from bot.ui.core.forms import Field, Form
from bot.ui.core.links import Link
from bot.ui.core.paging import Page, paged
from bot.ui.panels.gm.navigation import home, with_controls
from bot.ui.render.escaping import render_text
from bot.ui.render.receipts import paragraphs

STEPS_IN_HOURS = (1, 8, 24)
SPAN = Form("Pass time", [Field("days", "Days", whole=True), Field("hours", "Hours", whole=True)])


@view(name="gm_time")
def time_page(ctx: ReadContext, page: int) -> Page:
    ctx.require_gm()
    state = ctx.state
    awaited = [
        render_text(ctx.campaign, f"{member}: {line}")
        for member in state.party
        for line in awaited_by(ctx, member)
    ]
    lines = paragraphs(
        [_now(ctx)], ["**Awaited**", *awaited] if awaited else [], ["How much time passes?"]
    )
    # Stored hours only, or a real clock would outdate the page by itself.
    basis = state.clock, [(member.id, member.hour) for member in state.party]
    links = [replace(link, then=home()) for link in _links(ctx)]
    return with_controls(paged("Time", lines, page), links, basis)


def _now(ctx: ReadContext) -> str:
    state = ctx.state
    if not state.expedition:
        return f"It is **{moment(state.hour)}**."
    latest = max((state.hour_of(member.id) for member in state.party), default=state.hour)
    where = render_text(ctx.campaign, state.expedition)
    return f"It is **{moment(latest)}** on {where}. Time here passes for its party alone."


def _links(ctx: ReadContext) -> Iterator[Link]:
    if ctx.state.expedition and not ctx.state.party:
        return
    if wait := hours_to_next_arrival(ctx.state):
        label = f"To the next arrival: {duration(wait)}"
        yield Link(label, action_call(advance_time, hours=wait), discord.ButtonStyle.primary)
    for hours in STEPS_IN_HOURS:
        yield Link(duration(hours), action_call(advance_time, hours=hours))
    yield Link("Other…", action_call(advance_time), form=SPAN)
