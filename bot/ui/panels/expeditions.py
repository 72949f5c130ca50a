"""Who is out, and where."""

from bot.engine.read_context import ReadContext
from bot.engine.registry import view
from bot.model.campaign import Campaign
from bot.model.places import Expedition
from bot.model.text import moment
from bot.rules.expeditions.ending import holdings
from bot.rules.expeditions.membership import party_note
from bot.ui.core.paging import Page, paged
from bot.ui.render.controls import Button, Menu, verb_of
from bot.ui.render.escaping import render_text
from bot.ui.render.expeditions import roster_controls
from bot.ui.render.receipts import paragraphs

NONE_OUT = "Nobody is out. A GM starts an expedition with /expedition start, in a thread."


@view
def expedition_list(ctx: ReadContext, page: int) -> Page:
    here = ctx.state.expedition
    controls = _controls(ctx, here.id) if here else []
    return paged("Expeditions", expedition_lines(ctx) or [NONE_OUT], page, controls)


def expedition_lines(ctx: ReadContext) -> list[str]:
    here = ctx.state.expedition
    ordered = sorted(ctx.state.expeditions.values(), key=lambda each: (each is not here, each.id))
    return paragraphs(*(_lines(ctx.campaign, each) for each in ordered))


def _controls(ctx: ReadContext, expedition: int) -> list[Button | Menu]:
    mine = ctx.played_characters()
    is_for_reader = {
        "expedition_join": not mine or any(each.expedition is None for each in mine),
        "expedition_leave": any(each.expedition == expedition for each in mine),
        "expedition_add": ctx.is_gm,
    }
    everyones = roster_controls(ctx.campaign, expedition)
    return [each for each in everyones if is_for_reader[verb_of(each)]]


def _lines(campaign: Campaign, expedition: Expedition) -> list[str]:
    state = campaign.state.at(expedition.id)
    latest = max((state.hour_of(each.id) for each in state.party), default=state.hour)
    facts = [
        f"**{render_text(campaign, expedition)}**",
        f"<#{expedition.channel}>" if expedition.channel else "no channel: see /expedition move",
        moment(latest),
        f"holding {render_text(campaign, holdings(state)) or 'nothing'}",
        *["in battle"] * expedition.battle,
    ]
    return [" · ".join(facts), render_text(campaign, party_note(state))]
