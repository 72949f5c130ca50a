"""Using, handling and describing what is in a pack."""

from bot.catalogue.columns import parse_row, to_row
from bot.catalogue.piles import find_pile, nearest
from bot.engine.action_context import Turn
from bot.model import limits
from bot.model.items import Item, Stack
from bot.model.outcome import Outcome, Ruling
from bot.model.refusals import Refusal, within
from bot.model.text import clean_name, clean_text, text_reference, times
from bot.rules import assets, damage, economies, equipment, loot, using
from bot.rules.equipment import Handling


def use(
    turn: Turn,
    item: str,
    modifier: int | None = None,
    advantage: int = 0,
    target: str | None = None,
    carrier: str | None = None,
    point_from: str | None = None,
    character: str | None = None,
) -> Ruling:
    who = turn.actor(character)
    holder = turn.table[who] if carrier is None else turn.anyone(carrier)
    unit = find_pile(holder, item, nearest("equipped")).item
    source = (
        None
        if point_from is None
        else find_pile(turn.table[who], point_from, lambda held: held.points).item
    )
    act = using.Use(who, holder.id, unit, modifier, advantage, source, _target(turn, target))
    return using.use(turn.table, turn.dice, act)


def _target(turn: Turn, typed: str | None) -> str | None:
    """A character if it names one, or else just the words."""
    if typed is None:
        return None
    try:
        return str(turn.anyone(typed))
    except Refusal:
        return text_reference(turn.write(clean_name(typed, "A target")))


def handle(
    turn: Turn,
    item: str,
    action: Handling = "equip",
    quantity: int = 1,
    instead_of: str | None = None,
    character: str | None = None,
) -> Ruling:
    who = turn.actor(character)
    sheet, prefer = turn.table[who], nearest("pack" if action == "equip" else "equipped")
    stacks = find_pile(sheet, item, prefer).first(quantity)
    if action == "equip":
        old = (
            None
            if instead_of is None
            else find_pile(sheet, instead_of, lambda held: held.place == "equipped").item
        )
        return equipment.equip(turn.table, who, stacks, old)
    if instead_of is not None:
        raise Refusal("instead_of goes only with equip.")
    return (equipment.store if action == "store" else equipment.drop)(turn.table, who, stacks)


def fetch(
    turn: Turn, item: str, quantity: int | None = None, character: str | None = None
) -> Ruling:
    who = turn.actor(character)
    pile = find_pile(turn.table[who], item, lambda held: not held.at_hand)
    return equipment.fetch(
        turn.table, who, pile.first(pile.quantity if quantity is None else quantity)
    )


def repair(turn: Turn, item: str, skill: int, character: str | None = None) -> Ruling:
    who = turn.actor(character)
    unit = find_pile(turn.table[who], item, lambda held: held.condition != "sound").item
    return damage.repair(turn.table, turn.dice, who, unit, skill)


def discard(turn: Turn, item: str, quantity: int = 1, character: str | None = None) -> Ruling:
    who = turn.actor(character)
    pile = turn.pile(who, item)
    if pile.item.is_special:
        turn.confirm("{item} is a Special item. Discard it for good?", item=pile.item.name)
    return loot.take(turn.table, who, pile.first(quantity), "discards")


def add(
    turn: Turn,
    item: str,
    quantity: int = 1,
    weight: int | None = None,
    tags: str = "",
    note: str = "",
    character: str | None = None,
) -> Ruling:
    who = turn.actor(character)
    within("The quantity", quantity, 1, limits.QUANTITY)
    spec = turn.catalogue.find(item, secrets=False)
    if (
        spec
        and spec.kind != "junk"
        and (economies.gift_economy(turn.table.rules, spec) or spec.kind == "service")
    ):
        raise Refusal(
            f"{spec.name} has a price here, so it is found, bought or given by a GM. /item add is "
            "for junk and keepsakes."
        )
    name = spec.name if spec else clean_name(item, "An item's name")
    cells = to_row(spec) if spec and spec.kind == "junk" else {"name": name, "kind": "junk"}
    cells["tags"] = f"{cells.get('tags', '')},{tags}"
    spec = parse_row(cells | ({} if weight is None else {"weight": str(weight)}))
    unit = Item(spec, note=note_id(turn, who, note))
    headline = f"{turn.table[who]} picks up {times(quantity, spec.name)}"
    return Ruling(
        assets.gain_items(turn.table, who, [Stack(unit, quantity)]), Outcome("item", headline)
    )


def write_note(
    turn: Turn, item: str, note: str = "", quantity: int = 1, character: str | None = None
) -> Ruling:
    who = turn.actor(character)
    pile = find_pile(turn.table[who], item, lambda held: (held.note is None) == bool(note))
    text_id = note_id(turn, who, note)
    if text_id == pile.item.note:
        raise Refusal(f"{pile.item.name} already has {'that' if text_id else 'no'} note.")
    table = assets.amend(turn.table, who, pile.first(quantity), note=text_id)
    headline = (
        f"{table[who]} {'writes a note on' if text_id else 'clears the note on'} "
        f"{times(quantity, pile.item.label)}"
    )
    return Ruling(table, Outcome("item", headline, text_reference(text_id) if text_id else ""))


def note_id(turn: Turn, who: int, typed: str) -> int | None:
    """The same words on the same sheet get the same id, so that like items still stack."""
    words = clean_text(typed, "A note", limits.NOTE_LENGTH)
    in_use = (stack.item.note for stack in turn.table[who].pack.values() if stack.item.note)
    same = next(
        (text_id for text_id in in_use if turn.campaign.words(text_id) == words),
        None,
    )
    return same or (turn.write(words) if words else None)
