"""The page on which a GM starts an expedition here, chooses its party and ends it."""

from collections.abc import Iterator, Sequence

import discord

from bot.actions.expeditions import expeditions, rosters
from bot.engine.action_context import Action, ActionCall, action_call
from bot.engine.read_context import ReadContext
from bot.engine.registry import view
from bot.model.character import Character
from bot.model.limits import MAX_EXPEDITIONS
from bot.rules.expeditions import ending
from bot.rules.expeditions.membership import party_note
from bot.ui.core.forms import Field, Form
from bot.ui.core.links import Control, Link, LinkMenu
from bot.ui.core.paging import Page, paged
from bot.ui.panels.expeditions import expedition_lines
from bot.ui.panels.gm.fields import choice_field
from bot.ui.panels.gm.navigation import NAME, characters_in_play, home, with_controls
from bot.ui.render.controls import MAX_OPTIONS
from bot.ui.render.escaping import escape, render_text
from bot.ui.render.receipts import paragraphs

ABOUT = "An expedition gives this channel a party, a stash, a market and a clock of its own."
START = Form("Start an expedition", [Field("name", "What it is called", required=True)])


@view(name="gm_expedition")
def expedition_page(ctx: ReadContext, page: int) -> Page:
    ctx.require_gm()
    state = ctx.state
    if not state.expedition:
        lines = paragraphs([ABOUT], expedition_lines(ctx) or ["Nobody is out."])
        return with_controls(paged("Expeditions", lines, page), list(_starting(ctx)))
    held = ending.holdings(state)
    lines = paragraphs(
        [render_text(ctx.campaign, party_note(state))],
        [escape(f"Still to share: {held}.")] if held else [],
    )
    free = [each for each in characters_in_play(ctx) if not each.expedition]
    controls = [
        *_ending(ctx, bool(held)),
        *_roster(ctx, "Add", rosters.join_expedition, free),
        *_roster(ctx, "Remove", rosters.leave_expedition, state.party),
    ]
    return with_controls(paged(render_text(ctx.campaign, state.expedition), lines, page), controls)


def _starting(ctx: ReadContext) -> Iterator[Link]:
    names = [ctx.campaign.words(number) for number in ctx.state.expeditions]
    if len(names) < MAX_EXPEDITIONS:
        start = ActionCall(expeditions.start_expedition, {})
        yield Link("Start one here", start, discord.ButtonStyle.primary, form=START)
    if names:
        which = choice_field("name", "Which expedition", {name: name for name in names})
        move = ActionCall(expeditions.move_expedition, {})
        yield Link("Bring one here", move, form=Form("Bring one here", [which]))


def _ending(ctx: ReadContext, holds_anything: bool) -> Iterator[Link]:
    if ending.can_split(ctx.state):
        split = action_call(expeditions.end_expedition, share="split")
        yield Link("End and split", split, discord.ButtonStyle.danger, then=home())
    stash = action_call(expeditions.end_expedition, share="stash")
    label = "End and stash" if holds_anything else "End it"
    yield Link(label, stash, discord.ButtonStyle.danger, then=home())


def _roster(
    ctx: ReadContext, verb: str, action: Action[...], characters: Sequence[Character]
) -> Iterator[Control]:
    links = [
        Link(ctx.name_of(each), ActionCall(action, {"character": str(each)}))
        for each in characters[:MAX_OPTIONS]
    ]
    yield LinkMenu(f"{verb} a character…", links)
    if len(characters) > MAX_OPTIONS:
        label = f"{verb} by name"
        yield Link(label, ActionCall(action, {}), form=Form(label, [NAME]))
