"""What a character or a stash holds."""

from bot.catalogue.piles import Pile, matches
from bot.engine.read_context import ReadContext
from bot.model.character import Character
from bot.model.frozen import Frozen
from bot.model.state import Rules
from bot.rules.buying.economies import can_sell


class Inventory(Frozen):
    holder: Character
    piles: list[Pile]
    day: int  # the holder's, which decides what is left of daily uses

    def named(self, typed: str) -> list[Pile]:
        """The piles that the text means, then the others of the same name."""
        meant = matches(self.piles, typed)
        keys = {pile.item.definition.key for pile in meant}
        others = (pile for pile in self.piles if pile not in meant)
        return [*meant, *(pile for pile in others if pile.item.definition.key in keys)]


def inventory_of(ctx: ReadContext, holder: Character) -> Inventory:
    """Packs are open to everyone in the campaign."""
    return Inventory(holder, ctx.piles(holder.id), ctx.state.day_of(holder.id))


def holder_named(ctx: ReadContext, typed: str | None) -> Character | None:
    """Anyone's sheet can be looked at, and the reader's own is the default."""
    if typed is None:
        return ctx.active_character()
    return ctx.find_character(typed, stash=True, retired=True)


def is_for_sale(rules: Rules, pile: Pile) -> bool:
    """Whether some buyer would take any of it. It is quick enough to ask of a whole pack."""
    return (
        pile.item.at_hand
        and not pile.item.is_special
        and any(can_sell(rules, stack.item, "legal") for stack in pile.stacks)
    )
