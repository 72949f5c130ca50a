"""One character's sheet, showing only what the campaign has on."""

from collections.abc import Iterator

from bot.actions.cards.answers import waits_on
from bot.catalogue.piles import piles
from bot.engine.read_context import ReadContext
from bot.engine.registry import view
from bot.model.character import Character
from bot.model.state import GameState
from bot.model.text import person_reference
from bot.rules.carrying import load
from bot.rules.roster import FOR_A_GM
from bot.rules.rule_set import rule_sets_on
from bot.rules.tiers import project
from bot.ui.core.paging import Page, paged
from bot.ui.panels.waiting import waiting
from bot.ui.render.escaping import render_text
from bot.ui.render.figures import load_line, value_lines
from bot.ui.render.receipt_buttons import project_buttons
from bot.ui.render.receipts import paragraphs

UNCLAIMED_ADVICE = (FOR_A_GM, "Until then, every first character needs a GM's yes.")


@view
def sheet(ctx: ReadContext, page: int, character: str | None) -> Page:
    campaign = ctx.campaign
    shown = (
        ctx.character(None)
        if character is None
        else ctx.find_character(character, stash=True, retired=True)
    )
    mine = [
        card for card in campaign.cards.values() if card.opener == ctx.person or waits_on(ctx, card)
    ]
    waits, menus = waiting(ctx, mine if ctx.plays(shown) else [])
    selling = shown.project is not None and campaign.state.rules.uses("tiers")
    if selling:
        waits.append(f"⏳ A sale is under way. {project.standing(shown)}.")
    may_sell = selling and ctx.may_act_for(shown)
    controls = [*(project_buttons(campaign.state, shown) if may_sell else ()), *menus]
    pack = [
        render_text(campaign, pile.described(campaign.state.day_of(shown.id)))
        for pile in piles(shown)
    ]
    lines = paragraphs(
        [render_text(campaign, standing(campaign.state, shown))],
        UNCLAIMED_ADVICE if shown.unclaimed else (),
        waits,
        list(number_lines(campaign.state, shown)),
        [
            render_text(campaign, line)
            for rule_set in rule_sets_on(campaign.state.rules)
            for line in rule_set.awaited(campaign.state, shown)
        ],
        ["**Pack**", *(pack or ["Nothing yet."])],
    )
    return paged(
        render_text(campaign, _title(campaign.state, shown)),
        lines,
        page,
        controls,
    )


def _title(state: GameState, holder: Character) -> str:
    if holder.is_person:
        return str(holder)
    return f"The stash of {state.expedition}" if state.expedition else "The party stash"


def standing(state: GameState, character: Character) -> str:
    if not character.is_person:
        return (
            "Shut during the battle"
            if state.place.battle
            else "Locked by a GM"
            if state.place.stash_locked
            else "Open to the party"
        )
    parts = [f"Level {character['level']}"]
    if character.owner:
        parts.append(f"played by {person_reference(character.owner)}")
    elif character.unclaimed:
        parts.append("unclaimed")
    else:
        parts.append({"npc": "NPC", "hero": "no player"}.get(character.role, character.role))
    flags = {
        f"lent to {person_reference(character.borrower or 0)}": character.borrower,
        "shares in battle": character.shares,
        "retired": character.retired,
    }
    return " · ".join([*parts, *(flag for flag, raised in flags.items() if raised)])


def number_lines(state: GameState, character: Character) -> Iterator[str]:
    for rule_set in rule_sets_on(state.rules):
        yield from value_lines(rule_set.sheet_values(state, character))
    if carried := load(state, character.id):
        yield load_line(carried)
