"""The whole party at a glance."""

from bot.engine.read_context import ReadContext
from bot.engine.registry import view
from bot.model.campaign import Campaign
from bot.model.text import moment, person_reference, plural
from bot.queries.party import party_of
from bot.queries.sheets import Summary
from bot.ui.core.paging import Page, paged
from bot.ui.panels.waiting import waiting
from bot.ui.render.characters import UNCLAIMED_ADVICE, number_lines, standing
from bot.ui.render.escaping import escape, render_text
from bot.ui.render.receipts import paragraphs


@view
def party(ctx: ReadContext, page: int) -> Page:
    campaign, state, found = ctx.campaign, ctx.state, party_of(ctx)
    others = [render_text(campaign, f"{each} · {standing(state, each)}") for each in found.others]
    unclaimed = [render_text(campaign, each) for each in found.unclaimed]
    waits, menus = waiting(campaign, found.cards)
    waits += [
        render_text(campaign, f"⏳ {each} has a sale under way; see their /sheet.")
        for each in found.sellers
    ]
    conditions = [
        moment(state.hour).capitalize(),
        f"market {'open' if state.place.market_open else 'closed'}",
        *["in battle"] * state.place.battle,
    ]
    lines = paragraphs(
        [
            " · ".join(conditions),
            gm_line(campaign),
            f"Stash: {plural(found.stashed_items, 'item')}; see /stash show",
        ],
        waits,
        *(
            [_member(campaign, member) for member in found.members]
            or [["Nobody has joined yet. Start with /character create."]]
        ),
        ["**Unclaimed**", *UNCLAIMED_ADVICE, *unclaimed] if unclaimed else [],
        ["**Not in the party**", *others] if others else [],
    )
    return paged(escape(campaign.name), lines, page, menus)


def gm_line(campaign: Campaign) -> str:
    state = campaign.state
    people = [
        render_text(campaign, person_reference(person)) for person in campaign.remembered(state.gms)
    ]
    roles = [f"<@&{role}>" for role in state.gm_roles]
    nobody = "nobody. Someone with Manage Server can appoint one with /campaign gm."
    return f"GM: {', '.join(people + roles) or nobody}"


def _member(campaign: Campaign, summary: Summary) -> list[str]:
    state, character = campaign.state, summary.character
    heading = (
        f"**{render_text(campaign, character)}** · "
        f"{render_text(campaign, standing(state, character))}"
    )
    return [heading, *number_lines(summary)]
