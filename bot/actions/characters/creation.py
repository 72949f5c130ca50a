"""Making a character, and its player renaming, choosing, lending or retiring it."""

from collections.abc import Iterator, Mapping
from itertools import count

from bot.engine.action_context import ActionContext, noted
from bot.engine.registry import action
from bot.model import limits
from bot.model.character import Character
from bot.model.members import Member
from bot.model.outcome import Outcome, RuleResult
from bot.model.refusals import Refusal
from bot.model.stats import STATS
from bot.model.text import (
    clean_name,
    listed,
    name_key,
    person_reference,
    text_reference,
)
from bot.rules import roster

WHY_A_GM_IS_ASKED = (
    "First characters need a GM while a departed player's character is unclaimed; /party lists "
    "those, for a GM to assign or delete."
)


def free_name(ctx: ActionContext, typed: str) -> str:
    name = clean_name(typed, "A character's name")
    if ctx.is_taken(name):
        advice = "Choose another."
        if any(name_key(ctx.name_of(each)) == name_key(name) for each in _without_players(ctx)):
            advice += " To play that character, ask a GM for it, with /gm assign."
        raise Refusal(f"The name {name} is taken in this campaign. {advice}")
    return name


def _without_players(ctx: ActionContext) -> Iterator[Character]:
    return (each for each in ctx.all_characters() if each.owner is None)


@action(resumable=True)
def create_character(
    ctx: ActionContext, name: str, numbers: Mapping[str, float] | None = None
) -> RuleResult:
    name = free_name(ctx, name)
    stats = {}
    for stat, typed in (numbers or {}).items():
        ctx.state.rules.require(STATS[stat].module)
        stats[stat] = STATS[stat].parse(typed)
    # Retired ones count, or each new character would be a fresh purse.
    further = any(character.owner == ctx.person for character in ctx.all_characters())
    described = listed(
        f"{STATS[stat].label} {STATS[stat].figure(value)}" for stat, value in stats.items()
    )
    # Nothing links a forgotten player to a newcomer, so a GM must judge who is starting afresh.
    is_doubtful = not further and any(character.unclaimed for character in ctx.all_characters())
    is_above_usual = any(value > STATS[stat].start for stat, value in stats.items())
    ask = ctx.ask_gm if further or is_doubtful or is_above_usual else ctx.ask_gm_if_strict
    ask(
        "{player} asks for {which} character, {name}{numbers}. {why}",
        player=person_reference(ctx.person),
        which="another" if further else "a",
        name=name,
        numbers=f", with {described}" if stats else "",
        why=WHY_A_GM_IS_ASKED if is_doubtful else "",
    )
    ctx.acting = ctx.store_text(name)
    return roster.create(ctx.state, ctx.acting, ctx.person, stats)


@action(resumable=True)
def join(ctx: ActionContext) -> RuleResult:
    """One press to play, under the name that the server knows the person by."""
    if playing := ctx.active_character():
        raise Refusal(f"You already play {playing}. For another character, use /character create.")
    own_name = ctx.campaign.people[ctx.person].name[: limits.MAX_NAME_LENGTH - 4]
    stem = own_name if name_key(own_name) else "Adventurer"
    names = (stem if number == 1 else f"{stem} {number}" for number in count(1))
    result = create_character(ctx, next(name for name in names if not ctx.is_taken(name)))
    return noted(result, "Press Play to begin. Rename is in its More menu.")


@action
def rename(ctx: ActionContext, name: str, character: str | None = None) -> RuleResult:
    sheet = ctx.character(character)
    _require_owner(ctx, sheet.id)
    old = ctx.campaign.texts[sheet.renamed or sheet.id]
    new = clean_name(name, "A character's name")
    renamed = ctx.store_text(new if name_key(new) == name_key(old.words) else free_name(ctx, new))
    ctx.acting = sheet.id
    was = sheet.renamed or ctx.store_text(
        old.words, author=old.author
    )  # its id will give the new name
    headline = f"{text_reference(was)} is now called {text_reference(renamed)}"
    return RuleResult(ctx.state.edit(sheet.id, renamed=renamed), Outcome("character", headline))


@action
def switch(ctx: ActionContext, character: str) -> RuleResult:
    ctx.acting = _require_owner(ctx, ctx.character(character).id)
    return roster.switch(ctx.state, ctx.acting)


@action
def retire(ctx: ActionContext, character: str | None = None) -> RuleResult:
    who = _require_owner(ctx, ctx.actor(character))
    return roster.retire(ctx.state, who)


@action
def lend(ctx: ActionContext, to: Member | None = None, character: str | None = None) -> RuleResult:
    sheet = ctx.character(character)
    ctx.acting = sheet.id
    if to or sheet.borrower != ctx.person:  # a borrower may hand it back, but not on
        _require_owner(ctx, sheet.id)
    borrower = ctx.register_person(to.id, to.name) if to else None
    return roster.lend(ctx.state, sheet.id, borrower)


def _require_owner(ctx: ActionContext, who: int) -> int:
    if ctx.state[who].owner != ctx.person and not ctx.is_gm:
        raise Refusal(f"{ctx.state[who]} is only lent to you. That is for their own player to do.")
    return who
