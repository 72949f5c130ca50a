"""The page on which a GM grants Fine Wealth improvements, warns of their loss and revokes them."""

from collections.abc import Sequence

from bot.actions.gm.adjustments import fine
from bot.engine.action_context import ActionCall
from bot.engine.read_context import ReadContext
from bot.engine.registry import view
from bot.model.character import Character
from bot.model.frozen import replace
from bot.model.stats import IMPROVEMENTS
from bot.ui.core.forms import Field, Form
from bot.ui.core.links import Control, Link, LinkMenu
from bot.ui.core.paging import Page, page_of
from bot.ui.core.panel_controls import workable
from bot.ui.panels.gm.navigation import (
    CHARACTERS_PER_PAGE,
    characters_in_play,
    find_by_name,
    with_controls,
)
from bot.ui.render.escaping import render_text

_REASON = Field("reason", "Reason", "The connections won or lost")
_PROMPTS = {
    "grant": "Grant one to",
    "warn": "Warn",
    "lift": "Lift the warning of",
    "revoke": "Revoke one from",
}


@view(name="gm_fine", rule_set="goods")
def fine_page(ctx: ReadContext, page: int, character: str | None = None) -> Page:
    ctx.require_gm()
    everyone = characters_in_play(ctx)
    listed = everyone if character is None else [ctx.find_character(character)]
    shown, number, count = page_of(listed, page, CHARACTERS_PER_PAGE)
    lines = [_line(ctx, each) for each in shown] or ["Nobody has joined yet."]
    controls: list[Control] = [
        *[find_by_name(fine_page)] * (len(everyone) > len(shown)),
        *(_menu(ctx, each, shown) for each in _PROMPTS),
    ]
    drawn = Page("Fine Wealth improvements", lines, number, number + 1 < count, count)
    return with_controls(drawn, controls)


def _line(ctx: ReadContext, character: Character) -> str:
    held = f"{character['fine_improvements']} of {IMPROVEMENTS}"
    warning = " · ⚠️ at risk" * character.fine_warned
    return f"**{render_text(ctx.campaign, character)}** · {held}{warning}"


def _menu(ctx: ReadContext, action: str, characters: Sequence[Character]) -> LinkMenu:
    prompt = _PROMPTS[action]
    links = (
        Link(ctx.name_of(each), ActionCall(fine, {"character": str(each), "action": action}))
        for each in characters
        if not (action == "warn" and each.fine_warned)
    )
    asking = [
        replace(link, form=Form(f"{prompt} {link.label}", [_REASON]))
        for link in workable(ctx, links)
    ]
    return LinkMenu(f"{prompt}…", asking)
