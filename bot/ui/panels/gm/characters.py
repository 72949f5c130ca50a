"""The pages on which a GM picks one character or the stash, and changes what it has."""

from bot.actions.gm.scenes import create_npc
from bot.engine.action_context import ActionCall
from bot.engine.calls import ViewCall
from bot.engine.read_context import ReadContext
from bot.engine.registry import view
from bot.model.character import Character
from bot.model.limits import MAX_CHARACTERS
from bot.queries.holdings import pack_list
from bot.queries.sheets import summary_of
from bot.ui.core.forms import Field, Form
from bot.ui.core.links import Control, Link, LinkMenu
from bot.ui.core.paging import Page, page_of, paged
from bot.ui.panels.gm.character_forms import adjustments_of, typed_name
from bot.ui.panels.gm.navigation import (
    CHARACTERS_PER_PAGE,
    characters_in_play,
    find_by_name,
    with_controls,
)
from bot.ui.panels.home_link import home_of
from bot.ui.render.characters import brief_number_lines, pack_lines, standing
from bot.ui.render.escaping import escape, escape_within, render_text

MAX_STANDING_LENGTH = 50
NPC = Form(
    "Add an NPC",
    [
        Field("name", "Name", required=True),
        Field("kind", "Kind", "", ("npc", "ally"), "npc", required=True, labels=("NPC", "Ally")),
    ],
)


@view(name="gm_characters")
def character_list(ctx: ReadContext, page: int) -> Page:
    ctx.require_gm()
    everyone = characters_in_play(ctx)
    shown, number, count = page_of([ctx.state.stash, *everyone], page, CHARACTERS_PER_PAGE)
    links = [
        Link(_name(ctx, each), ViewCall(character_page, {"character": typed_name(each)}))
        for each in shown
    ]
    lines = [f"**{escape(_name(ctx, each))}** · {_brief_standing(ctx, each)}" for each in shown]
    controls: list[Control] = [
        *[find_by_name(character_page)] * (count > 1),
        LinkMenu("Choose…", links),
    ]
    if len(ctx.state.people) < MAX_CHARACTERS:
        controls.append(Link(NPC.title, ActionCall(create_npc, {}), form=NPC))
    return with_controls(Page("Characters", lines, number, number + 1 < count, count), controls)


@view(name="gm_character")
def character_page(ctx: ReadContext, page: int, character: str = "stash") -> Page:
    ctx.require_gm()
    holder = ctx.find_character(character, stash=True)
    lines = [
        render_text(ctx.campaign, standing(ctx.state, holder)),
        *brief_number_lines(summary_of(ctx.state, holder)),
        *pack_lines(pack_list(holder, 1), "/sheet" if holder.is_person else "/stash show"),
    ]
    links = adjustments_of(ctx, holder)
    if holder.is_person:
        links.append(Link("Act as them", home_of(holder)))
    links.append(Link("Characters", ViewCall(character_list)))
    return with_controls(paged(escape(_name(ctx, holder)), lines, page), links)


def _name(ctx: ReadContext, holder: Character) -> str:
    return ctx.name_of(holder) if holder.is_person else "The stash"


def _brief_standing(ctx: ReadContext, holder: Character) -> str:
    whole = ctx.campaign.resolve_references(standing(ctx.state, holder))
    return escape_within(whole, MAX_STANDING_LENGTH)
