"""A GM's actions for battles, damage and NPCs."""

from typing import Literal

from bot.actions.characters.creation import free_name
from bot.actions.gm.adjustments import gm_target
from bot.catalogue.piles import Pile, nearest
from bot.engine.action_context import ActionContext
from bot.engine.registry import action
from bot.model.members import Member
from bot.model.outcome import Outcome, RuleResult, sentences
from bot.model.refusals import Refusal
from bot.rules import roster
from bot.rules.holdings import equipment
from bot.rules.items import damage
from bot.rules.rule_set import rule_sets_on


@action
def battle(ctx: ActionContext, action: Literal["start", "end"]) -> RuleResult:
    ctx.require_gm()
    starting = action == "start"
    if ctx.state.place.battle == starting:
        raise Refusal(
            "A battle is already under way."
            if starting
            else "There is no battle to end. /gm battle starts one too."
        )
    changes = (each.battle_note for each in rule_sets_on(ctx.state.rules))
    notes = sentences("The stash is shut.", *changes) if starting else ()
    return RuleResult(
        ctx.state.edit_place(battle=starting),
        Outcome("battle", f"The battle {'begins' if starting else 'is over'}", notes=notes),
    )


@action
def lock_stash(ctx: ActionContext, action: Literal["lock", "unlock"]) -> RuleResult:
    ctx.require_gm()
    if ctx.state.place.stash_locked == (action == "lock"):
        raise Refusal(f"The stash is already {action}ed.")
    return RuleResult(
        ctx.state.edit_place(stash_locked=action == "lock"),
        Outcome("stash", f"The stash is {action}ed"),
    )


@action(rule_set="bulk")
def hit(ctx: ActionContext, character: str, item: str, hits: int = 1) -> RuleResult:
    who = gm_target(ctx, character)
    return damage.damage(ctx.state, ctx.dice, who, _exposed(ctx, who, item).item, hits)


@action
def disarm(ctx: ActionContext, character: str, item: str | None = None) -> RuleResult:
    who = gm_target(ctx, character)
    return equipment.disarm(
        ctx.state, who, () if item is None else _exposed(ctx, who, item).first(1)
    )


def _exposed(ctx: ActionContext, who: int, typed: str) -> Pile:
    return ctx.pile(who, typed, nearest("equipped"))


@action
def create_npc(
    ctx: ActionContext, name: str, kind: Literal["npc", "ally"] = "npc", shares: bool = False
) -> RuleResult:
    ctx.require_gm()
    ctx.acting = who = ctx.store_text(free_name(ctx, name))
    state, outcome = roster.create(ctx.state, who, None, {}, "ally" if shares else kind)
    return RuleResult(state.edit(who, shares=shares), outcome)


@action
def assign(ctx: ActionContext, character: str, player: Member | None = None) -> RuleResult:
    ctx.require_gm()
    ctx.acting = ctx.find_character(character, retired=True).id
    owner = ctx.register_person(player.id, player.name) if player else None
    return roster.assign(ctx.state, ctx.acting, owner)
