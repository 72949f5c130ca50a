"""Revealing an item's secret text."""

from bot.catalogue import matching
from bot.catalogue.piles import Pile, matches
from bot.engine.action_context import ActionContext
from bot.engine.read_context import ReadContext
from bot.engine.registry import action
from bot.model.character import Character
from bot.model.outcome import Outcome, RuleResult
from bot.model.refusals import Refusal
from bot.model.text import listed, quoted
from bot.rules.holdings import assets


def unidentified(ctx: ReadContext, character: str | None = None) -> list[tuple[Character, Pile]]:
    """What one holder has, or else what anyone, any stash or any haul has."""
    ctx.require_gm()
    holders = (
        ctx.state.characters.values()
        if character is None
        else [ctx.find_character(character, stash=True, retired=True)]
    )
    return [
        (holder, pile)
        for holder in holders
        if any(stack.item.keeps_secret for stack in holder.pack.values())
        for pile in ctx.piles(holder.id)
        if pile.item.keeps_secret
    ]


@action
def identify(ctx: ActionContext, item: str, character: str | None = None) -> RuleResult:
    found = _named(unidentified(ctx, character), item)
    state, unit = ctx.state, found[0][1].item
    for holder, pile in found:
        state = assets.amend(state, holder.id, pile.stacks, identified=True)
    holders = listed(dict.fromkeys(str(holder) for holder, _ in found))
    notes = (unit.definition.secret_text, f"Held by {holders}.")
    return RuleResult(
        state, Outcome("item", f"{unit.name} is identified", notes=notes, subject=unit.name)
    )


def _named(held: list[tuple[Character, Pile]], typed: str) -> list[tuple[Character, Pile]]:
    """Every pile by that name, provided that they share one secret."""
    found = [(holder, pile) for holder, pile in held if matches([pile], typed)]
    if not found:
        message = f"No {quoted(typed)} that is held there has a secret left."
        names = (pile.item.name for _, pile in held)
        raise matching.not_found(typed, names, message, "/catalogue add and /gm give can set one.")
    if len({pile.item.definition.secret_text for _, pile in found}) > 1:
        lines = (
            f"{pile.name}, of {holder}: {pile.item.definition.secret_text}"
            for holder, pile in found
        )
        raise Refusal(
            "\n".join(
                ["These have different secrets. Name the character, or the item in full.", *lines]
            )
        )
    return found
