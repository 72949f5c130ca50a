"""The whole party at a glance. For a GM it is also the home panel."""

from itertools import chain

from bot.engine.read_context import ReadContext
from bot.engine.registry import view
from bot.model.campaign import TITLE, Campaign
from bot.model.character import Character
from bot.model.frozen import replace
from bot.model.stats import Stat
from bot.model.text import moment, person_reference, plural
from bot.queries.holdings import PackList
from bot.queries.party import Party, party_of
from bot.queries.sheets import Summary
from bot.ui.core.links import Control
from bot.ui.core.paging import Page, paged
from bot.ui.panels.gm.home import gm_controls
from bot.ui.panels.hauls import waiting_hauls
from bot.ui.panels.waiting import waiting
from bot.ui.render.characters import UNCLAIMED_ADVICE, brief_number_lines, pack_lines, standing
from bot.ui.render.escaping import escape, render_text
from bot.ui.render.movements import runs
from bot.ui.render.receipt_buttons import PLAY
from bot.ui.render.receipts import paragraphs

PAGES_AHEAD = 3  # so that a party of hundreds is not drawn whole for each page
NOBODY = "Nobody has joined yet. Start with /character create."
NOBODY_OUT = "Nobody has joined yet. Start with /expedition join."


@view
def party(ctx: ReadContext, page: int) -> Page:
    campaign, state, found = ctx.campaign, ctx.state, party_of(ctx)
    unclaimed = [render_text(campaign, each) for each in found.unclaimed]
    waits, menus = waiting(campaign, found.cards)
    hauls, haul_menus = waiting_hauls(campaign, found.hauls)
    waits += [
        render_text(campaign, f"⏳ {each} has a sale under way; see their /sheet.")
        for each in found.sellers
    ]
    out = 0 if state.expedition else len(state.expeditions)
    nobody = NOBODY_OUT if state.expedition else NOBODY
    conditions = [
        moment(state.hour).capitalize() + " in the campaign" * bool(state.expedition),
        f"market {'open' if state.place.market_open else 'closed'}",
        *["in battle"] * state.place.battle,
    ]
    opening = paragraphs(
        [
            " · ".join(conditions),
            gm_line(campaign),
            *([f"Out: {plural(out, 'expedition')}; see /expedition list"] if out else []),
            *runs(_labelled(found.totals), "In all: "),
        ],
        waits,
        hauls,
        [] if state.party else [nobody],
    )
    members = (line for each in found.members for line in ("", *_member(campaign, *each)))
    closing = paragraphs(
        _stash(found),
        ["**Unclaimed**", *UNCLAIMED_ADVICE, *unclaimed] if unclaimed else [],
        _others(campaign, found.others),
    )
    lines = chain(opening, members, [""], closing)
    controls = [*menus, *haul_menus, *_ways_on(ctx)]
    drawn = paged(escape(campaign.words(state.here or TITLE)), lines, page, controls, PAGES_AHEAD)
    return replace(drawn, basis=())  # no control here depends on the party's numbers


def _ways_on(ctx: ReadContext) -> list[Control]:
    if ctx.is_gm:
        return gm_controls(ctx)
    return [PLAY] if ctx.active_character() else []


def gm_line(campaign: Campaign) -> str:
    state = campaign.state
    people = [
        render_text(campaign, person_reference(person)) for person in campaign.remembered(state.gms)
    ]
    roles = [f"<@&{role}>" for role in state.gm_roles]
    nobody = "nobody. Someone with Manage Server can appoint one with /campaign gm."
    return f"GM: {', '.join(people + roles) or nobody}"


def _member(campaign: Campaign, summary: Summary, pack: PackList) -> list[str]:
    state, character = campaign.state, summary.character
    heading = (
        f"**{render_text(campaign, character)}** · "
        f"{render_text(campaign, standing(state, character))}"
    )
    return [heading, *brief_number_lines(summary), *pack_lines(pack, "/sheet")]


def _others(campaign: Campaign, others: list[Character]) -> list[str]:
    state = campaign.state
    if not others:
        return []
    if state.expedition:  # on a shared server, they would outnumber the roster
        return [f"Not on this expedition: {plural(len(others), 'other character')}"]
    lines = (render_text(campaign, f"{each} · {standing(state, each)}") for each in others)
    return ["**Not in the party**", *lines]


def _stash(found: Party) -> list[str]:
    held = [*runs(_labelled(found.stash)), *pack_lines(found.stash_pack, "/stash show")]
    return ["**Stash**", *held] if held else ["**Stash** · empty"]


def _labelled(amounts: list[tuple[Stat, int]]) -> list[str]:
    return [stat.labelled(amount) for stat, amount in amounts]
