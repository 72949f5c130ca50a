"""One character's sheet, showing only what the campaign has on."""

from collections.abc import Iterator

from bot.actions.cards.answers import waits_on
from bot.catalogue.piles import piles
from bot.engine.read_context import ReadContext
from bot.model.character import Character
from bot.model.state import STASH, GameState
from bot.model.stats import CATEGORIES, STATS
from bot.model.text import duration, person_reference, signed, times, titled
from bot.rules.carrying import load
from bot.rules.goods import friendship
from bot.rules.roster import FOR_A_GM
from bot.rules.score.wealth_die import WEALTH_LEVELS, die_name
from bot.rules.tiers import project
from bot.rules.value.licences import describe
from bot.ui.core.paging import Page, paged
from bot.ui.panels.waiting import waiting
from bot.ui.render.escaping import escape, render_text
from bot.ui.render.figures import bubbles, load_line
from bot.ui.render.receipt_buttons import project_buttons
from bot.ui.render.receipts import paragraphs

UNCLAIMED_ADVICE = (FOR_A_GM, "Until then, every first character needs a GM's yes.")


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
    pack = [render_text(campaign, pile.described(campaign.state.day)) for pile in piles(shown)]
    lines = paragraphs(
        [render_text(campaign, standing(campaign.state, shown))],
        UNCLAIMED_ADVICE if shown.unclaimed else (),
        waits,
        list(number_lines(campaign.state, shown)),
        list(_paperwork_lines(campaign.state, shown)),
        ["**Pack**", *(pack or ["Nothing yet."])],
    )
    return paged(
        "The party stash" if shown.id == STASH else render_text(campaign, shown),
        lines,
        page,
        controls,
    )


def standing(state: GameState, character: Character) -> str:
    if character.id == STASH:
        return (
            "Shut during the battle"
            if state.battle
            else "Locked by a GM"
            if state.stash_locked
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
    uses, is_person = state.rules.uses, character.id != STASH
    if uses("goods"):
        for category in CATEGORIES:
            stat, held = STATS[f"{category}_goods"], character.has(category)
            skill = f" · skill {signed(character[f'{category}_skill'])}" if is_person else ""
            yield f"{bubbles(held)} **{stat.figure(held)}** {stat.label}{skill}"
        if points := friendship.total_points(character):
            yield f"Friendship Points: {friendship.free_points(character)} free of {points}"
        if character.fine_warned:
            yield "⚠️ A Fine Wealth improvement is at risk"
    if uses("score") and is_person:
        score = character["wealth_score"]
        yield (
            f"Wealth Score **{score}** ({die_name(score)}, up to "
            f"{WEALTH_LEVELS[score].credit_limit:,} credits)"
        )
    yield from _plain_stats(state, character)
    if carried := load(state, character.id):
        yield load_line(carried)


def _plain_stats(state: GameState, character: Character) -> Iterator[str]:
    """A line for each module that needs no special drawing."""
    by_module: dict[str, list[str]] = {}
    for name, stat in STATS.items():
        held = name in character.stats or character.id != STASH
        if stat.module not in (None, "goods", "score") and state.rules.uses(stat.module) and held:
            by_module.setdefault(stat.module or "", []).append(
                f"{stat.label} **{stat.figure(character[name])}**"
            )
    if character.strapped and "tiers" in by_module:
        by_module["tiers"].append("**Strapped**")
    if "value" in by_module:
        by_module["value"] += [
            *map(titled, character.feats),
            *(["military training"] * character.trained),
        ]
    for figures in by_module.values():  # two to a line, which is what a phone fits
        yield from (" · ".join(figures[start : start + 2]) for start in range(0, len(figures), 2))


def licence_lines(state: GameState, character: Character) -> Iterator[str]:
    for licence in character.licences.values():
        wait = licence.issued_at - state.clock
        yield escape(f"📜 {describe(licence)}{f', issued in {duration(wait)}' if wait > 0 else ''}")


def _paperwork_lines(state: GameState, character: Character) -> Iterator[str]:
    if not state.rules.uses("value"):
        return
    yield from licence_lines(state, character)
    for order in character.orders.values():
        wait = order.due - state.clock
        when = f"arrives in {duration(wait)}" if wait > 0 else "is due when the clock next moves"
        yield escape(f"📦 {times(order.stack.quantity, order.stack.item.name)} {when}")
    for investment in character.investments.values():
        yield (
            f"📈 Investment of Value {investment.value}, pays in "
            f"{duration(investment.due - state.clock)}"
        )
