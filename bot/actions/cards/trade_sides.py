"""One typed list of a trade, and what it picks out of a character's pack and purse."""

from bot.actions.lists.found_items import FoundItems
from bot.actions.lists.resolving import held_parcel, resolve_list
from bot.catalogue.matching import DETAIL
from bot.catalogue.piles import Pile
from bot.engine.read_context import ReadContext
from bot.formats.lists.entries import Amount, Clause, GainRoll, Raise, TableRoll
from bot.formats.lists.reader import WrongLines
from bot.model.character import Character
from bot.model.frozen import Frozen
from bot.model.items import Item, Stack
from bot.model.refusals import Refusal
from bot.model.state import Rules
from bot.model.text import listed, name_key, quoted, times
from bot.rules.holdings import assets
from bot.rules.transfers.trades import Side

MAX_TRADE_ENTRIES = 20
MAX_TRADE_LENGTH = 1_000


class TradeList(Frozen):
    clauses: list[Clause]

    @property
    def items(self) -> list[FoundItems]:
        return [each.entry for each in self.clauses if isinstance(each.entry, FoundItems)]

    def side_of(self, ctx: ReadContext, holder: Character) -> Side:
        has_credits = any(isinstance(clause.entry, GainRoll) for clause in self.clauses)
        return Side(holder.id, held_parcel(holder, self.clauses, ctx.campaign.words), has_credits)

    def plain_side_of(self, ctx: ReadContext, holder: Character) -> Side:
        """For an open offer, whose maker never sees what the taker hands over."""
        side = self.side_of(ctx, holder)
        for unit in side.parcel.units:
            if not any(_is_as_asked(unit, items) for items in self.items):
                raise Refusal(
                    f"The {unit.label} that {holder} has is used, flawed or not quite what was "
                    "asked for. Press Counter to offer it as it is."
                )
        return side

    def require_tradable(self, ctx: ReadContext) -> None:
        """Refuse an open offer that nobody could accept."""
        for entry in (clause.entry for clause in self.clauses):
            if isinstance(entry, Amount):
                assets.require_tradable(ctx.state, entry.resource)
            elif isinstance(entry, FoundItems) and entry.is_new and not _is_held(ctx, entry):
                near = listed(entry.near_misses, "or")
                raise Refusal(
                    f"Nobody has {quoted(entry.name)}, and the catalogue does not list it. "
                    + (f"Did you mean {near}?" if near else "Check its spelling.")
                )

    def lines(self, rules: Rules) -> list[str]:
        return [f"• {each}" for each in self._entries(rules)]

    def described(self, rules: Rules) -> str:
        return listed(self._entries(rules))

    def _entries(self, rules: Rules) -> list[str]:
        return [_described(rules, clause.entry) for clause in self.clauses]


def read_listing(ctx: ReadContext, option: str, text: str, *holders: Character) -> TradeList:
    """A card is public, so not even a GM's list knows a hidden item that nobody holds."""
    try:
        if len(text) > MAX_TRADE_LENGTH:
            raise Refusal(f"It can have at most {MAX_TRADE_LENGTH:,} characters.")
        clauses = resolve_list(ctx, text, {"awards"}, holders=holders, secrets=False)
        if not 0 < len(clauses) <= MAX_TRADE_ENTRIES:
            raise Refusal(f"It needs 1 to {MAX_TRADE_ENTRIES} entries. For a gift, use /give.")
        for entry in (clause.entry for clause in clauses):
            _require_movable(ctx.state.rules, entry)
    except Refusal as refusal:
        # An open card shows this too, where nothing was typed and lines mean little.
        faults = refusal.faults.values() if isinstance(refusal, WrongLines) else [refusal.message]
        refusal.message = " ".join([f"There is a fault in {option}.", *faults])
        raise
    return TradeList(clauses)


def shown_lines(ctx: ReadContext, side: Side) -> list[str]:
    """With whatever a receiver should know of each item, such as its uses left."""
    rules, day = ctx.state.rules, ctx.state.day_of(side.who)
    stacks = (Stack(unit, quantity) for unit, quantity in side.parcel.units.items())
    items = (Pile(each.item.label, (each,), each.item.label).described(day) for each in stacks)
    amounts = (rules.resource(name).labelled(each) for name, each in side.parcel.amounts.items())
    rolled = [f"credits{DETAIL}a spend roll, and a gain roll for the other"] * side.credits
    return [f"• {each}" for each in (*items, *amounts, *rolled)]


def _require_movable(rules: Rules, entry: object) -> None:
    if isinstance(entry, Raise | TableRoll):
        raise Refusal("Only items, amounts and credits can be traded. A GM awards the rest.")
    if isinstance(entry, Amount):
        rules.resource(entry.resource).within(entry.amount, 1)
    if isinstance(entry, FoundItems) and (entry.note or entry.prices):
        raise Refusal(f"Name {entry.name} as /sheet does, with no note or price.")


def _described(rules: Rules, entry: object) -> str:
    if isinstance(entry, Amount):
        return rules.resource(entry.resource).labelled(entry.amount)
    if isinstance(entry, FoundItems):
        return times(entry.quantity, entry.with_marks(entry.definition.name))
    return "credits"


def _is_held(ctx: ReadContext, items: FoundItems) -> bool:
    key, holders = name_key(items.name), ctx.state.characters.values()
    return any(stack.item.definition.key == key for each in holders for stack in each.pack.values())


def _is_as_asked(unit: Item, items: FoundItems) -> bool:
    asked = items.fields
    return (
        unit.definition.key == items.definition.key
        and (items.is_new or unit.definition.kind == items.definition.kind)
        and (items.is_new or not unit.definition.is_unlisted)
        and (unit.grade != "F" or asked.get("grade") == "F")
        and unit.condition == asked.get("condition", "sound")
        and not (unit.spent or unit.variant or unit.points or unit.previous_points)
    )
