"""The whole table at a glance."""

from bot.engine.read_context import Seat
from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.items import count
from bot.model.state import STASH
from bot.model.text import moment, person_reference, plural
from bot.ui.core.paging import Page, paged
from bot.ui.panels.sheet import UNCLAIMED_ADVICE, number_lines, standing
from bot.ui.panels.waiting import waiting
from bot.ui.render.escaping import escape, say
from bot.ui.render.receipts import paragraphs


def party(seat: Seat, page: int) -> Page:
    campaign, table = seat.campaign, seat.table
    playing = set(table.active.values())
    others = [
        say(campaign, f"{character} · {standing(table, character)}")
        for character in seat.cast()
        if character.id not in playing and not character.unclaimed
    ]
    unclaimed = [say(campaign, character) for character in seat.cast() if character.unclaimed]
    waits, menus = waiting(seat, list(campaign.cards.values()))
    if table.rules.uses("tiers"):
        waits += [
            say(campaign, f"⏳ {each} has a sale under way; see their /sheet.")
            for each in seat.cast()
            if each.project
        ]
    stashed = count(table[STASH].pack.values())
    state = [
        moment(table.clock).capitalize(),
        f"market {'open' if table.market_open else 'closed'}",
        *["in battle"] * table.battle,
    ]
    lines = paragraphs(
        [
            " · ".join(state),
            gm_line(campaign),
            f"Stash: {plural(stashed, 'item')}; see /stash show",
        ],
        waits,
        *(
            [_member(campaign, member) for member in table.party]
            or [["Nobody has joined yet. Start with /character create."]]
        ),
        ["**Unclaimed**", *UNCLAIMED_ADVICE, *unclaimed] if unclaimed else [],
        ["**Not in the party**", *others] if others else [],
    )
    return paged(escape(campaign.name), lines, page, menus)


def gm_line(campaign: Campaign) -> str:
    table = campaign.table
    people = [say(campaign, person_reference(person)) for person in campaign.remembered(table.gms)]
    roles = [f"<@&{role}>" for role in table.gm_roles]
    nobody = "nobody. Someone with Manage Server can appoint one with /campaign gm."
    return f"GM: {', '.join(people + roles) or nobody}"


def _member(campaign: Campaign, character: Character) -> list[str]:
    table = campaign.table
    heading = f"**{say(campaign, character)}** · {say(campaign, standing(table, character))}"
    return [heading, *number_lines(table, character)]
