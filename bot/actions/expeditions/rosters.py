"""Joining and leaving an expedition."""

from collections.abc import Sequence

from bot.actions.expeditions.expeditions import find_expedition
from bot.engine.action_context import ActionContext
from bot.engine.registry import action
from bot.engine.remedies import MAX_CHOICES, Remedy, remedy_for, with_options
from bot.model.character import Character
from bot.model.outcome import RuleResult
from bot.model.places import Expedition
from bot.model.refusals import NoCharacter, Refusal
from bot.rules.expeditions import ending, membership


class NeedsCharacter(Refusal):
    def __init__(self, question: str, characters: Sequence[Character]) -> None:
        others = " For another, use /expedition join or leave." * (len(characters) > MAX_CHOICES)
        super().__init__(question + others)
        self.characters = characters


@action(resumable=True)
def join_expedition(
    ctx: ActionContext, name: str | None = None, character: str | None = None
) -> RuleResult:
    expedition = find_expedition(ctx, name)
    ctx.enter(expedition.id)
    sheet = _joiner(ctx) if character is None else ctx.character(character)
    ctx.acting = sheet.id
    ctx.pin(name=None, character=str(sheet))
    terms = {"who": sheet, "expedition": str(expedition)}
    # Each member gets a share of the loot.
    if sheet.owner and any(each.owner == sheet.owner for each in ctx.state.party):
        ctx.ask_gm("{who} asks to join {expedition}, where their player has another.", **terms)
    else:
        ask = ctx.ask_gm_if_strict if _is_open_to(ctx, expedition) else ctx.ask_gm
        ask("{who} asks to join {expedition}.", **terms)
    return membership.join(ctx.state, sheet.id)


@action
def leave_expedition(
    ctx: ActionContext, name: str | None = None, character: str | None = None
) -> RuleResult:
    ctx.enter(find_expedition(ctx, name).id)
    ctx.acting = (_leaver(ctx) if character is None else ctx.character(character)).id
    return membership.leave(ctx.state, ctx.acting)


@remedy_for(NeedsCharacter)
def _each_character(refusal: NeedsCharacter, ctx: ActionContext) -> list[Remedy]:
    return [
        Remedy(ctx.name_of(each), with_options(ctx.call, name=None, character=str(each)))
        for each in refusal.characters[:MAX_CHOICES]
    ]


def _is_open_to(ctx: ActionContext, expedition: Expedition) -> bool:
    """Whether joining needs no GM: only from its channel, and while it has nothing to take."""
    is_there = any(str(each) == expedition.channel for each in ctx.caller.places)
    return is_there and not ending.holdings(ctx.state)


def _joiner(ctx: ActionContext) -> Character:
    mine = ctx.played_characters()
    if not mine:
        raise NoCharacter(ctx.is_gm)
    free = [each for each in mine if not each.expedition]
    is_already_on = any(each.expedition == ctx.state.here for each in mine)
    if len(free) > 1 or (free and is_already_on):
        raise NeedsCharacter(f"Which of your characters joins {ctx.state.expedition}?", free)
    return free[0] if free else ctx.active_character() or mine[0]  # the rule then says why not


def _leaver(ctx: ActionContext) -> Character:
    mine = [each for each in ctx.state.party if ctx.plays(each)]
    if not mine:
        raise Refusal(f"You have no character on {ctx.state.expedition}. Press Join to go.")
    if len(mine) > 1:
        raise NeedsCharacter(f"Which of your characters leaves {ctx.state.expedition}?", mine)
    return mine[0]
