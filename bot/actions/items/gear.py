"""Using, handling and describing what is in a pack."""

from bot.actions.items.stash_access import actor_and_holder, ask_to_use_stash
from bot.catalogue.piles import nearest
from bot.engine.action_context import ActionContext
from bot.engine.registry import action
from bot.formats.catalogue.rows import parse_row, to_row
from bot.model import limits
from bot.model.items import Item, Stack
from bot.model.outcome import Outcome, RuleResult
from bot.model.refusals import Refusal, within
from bot.model.text import clean_name, clean_text, name_key, text_reference, times
from bot.rules.buying import economies
from bot.rules.holdings import assets, equipment
from bot.rules.holdings.equipping_limits import Handling
from bot.rules.holdings.parcels import Parcel
from bot.rules.items import damage, loot, using


@action
def use(
    ctx: ActionContext,
    item: str,
    modifier: int | None = None,
    advantage: int = 0,
    target: str | None = None,
    carrier: str | None = None,
    point_from: str | None = None,
    character: str | None = None,
) -> RuleResult:
    who = ctx.actor(character)
    holder = ctx.state[who] if carrier is None else ctx.find_character(carrier)
    unit = ctx.pile(holder.id, item, nearest("equipped")).item
    source = (
        None if point_from is None else ctx.pile(who, point_from, lambda held: held.points).item
    )
    if modifier is None and ctx.state.rules.uses("goods"):
        modifier = _named_skill(ctx, who, unit.definition.test)
    act = using.Use(who, holder.id, unit, modifier, advantage, source, _target(ctx, target))
    return using.use(ctx.state, ctx.dice, act)


def _named_skill(ctx: ActionContext, who: int, test: str) -> int | None:
    for text_id, modifier in ctx.state[who].named_skills.items():
        if name_key(ctx.campaign.words(text_id)) == name_key(test):
            return modifier
    return None


def _target(ctx: ActionContext, typed: str | None) -> str | None:
    """A character if it names one, or else just the words."""
    if typed is None:
        return None
    try:
        return str(ctx.find_character(typed))
    except Refusal:
        return text_reference(ctx.store_text(clean_name(typed, "A target")))


@action
def handle(
    ctx: ActionContext,
    item: str,
    action: Handling = "equip",
    quantity: int = 1,
    instead_of: str | None = None,
    character: str | None = None,
) -> RuleResult:
    who = ctx.actor(character)
    prefer = nearest("pack" if action == "equip" else "equipped")
    stacks = ctx.pile(who, item, prefer).first(quantity)
    if action == "equip":
        old = (
            None
            if instead_of is None
            else ctx.pile(who, instead_of, lambda held: held.place == "equipped").item
        )
        return equipment.equip(ctx.state, who, stacks, old)
    if instead_of is not None:
        raise Refusal("instead_of goes only with equip. Leave it out.")
    return (equipment.store if action == "store" else equipment.drop)(ctx.state, who, stacks)


@action
def fetch(
    ctx: ActionContext, item: str, quantity: int | None = None, character: str | None = None
) -> RuleResult:
    who = ctx.actor(character)
    pile = ctx.pile(who, item, lambda held: not held.at_hand)
    return equipment.fetch(
        ctx.state, who, pile.first(pile.quantity if quantity is None else quantity)
    )


@action
def repair(ctx: ActionContext, item: str, skill: int, character: str | None = None) -> RuleResult:
    who = ctx.actor(character)
    unit = ctx.pile(who, item, lambda held: held.condition != "sound").item
    return damage.repair(ctx.state, ctx.dice, who, unit, skill)


@action
def discard(
    ctx: ActionContext, item: str, quantity: int = 1, character: str | None = None
) -> RuleResult:
    who = ctx.actor(character)
    pile = ctx.pile(who, item)
    if pile.item.is_special:
        ctx.confirm("{item} is a Special item. Discard it for good?", item=pile.item.name)
    return loot.take(ctx.state, who, pile.first(quantity), "discards")


@action
def add(
    ctx: ActionContext,
    item: str,
    quantity: int = 1,
    weight: int | None = None,
    tags: str = "",
    note: str = "",
    character: str | None = None,
) -> RuleResult:
    who = ctx.actor(character)
    within("The quantity", quantity, 1, limits.MAX_QUANTITY)
    definition = ctx.catalogue.find(item, secrets=False)
    if (
        definition
        and definition.kind != "junk"
        and (economies.gift_economy(ctx.state.rules, definition) or definition.kind == "service")
    ):
        raise Refusal(
            f"{definition.name} has a price here, so it is found, bought or given by a GM. /item "
            "add is for junk and keepsakes."
        )
    name = definition.name if definition else clean_name(item, "An item's name")
    cells = (
        to_row(definition)
        if definition and definition.kind == "junk"
        else {"name": name, "kind": "junk"}
    )
    cells["tags"] = f"{cells.get('tags', '')},{tags}"
    definition = parse_row(cells | ({} if weight is None else {"weight": str(weight)}))
    unit = Item(definition, note=note_id(ctx, who, note))
    headline = f"{ctx.state[who]} picks up {times(quantity, definition.name)}"
    return RuleResult(
        assets.gain_items(ctx.state, who, [Stack(unit, quantity)]), Outcome("item", headline)
    )


@action(resumable=True)
def write_note(
    ctx: ActionContext, item: str, note: str = "", quantity: int = 1, character: str | None = None
) -> RuleResult:
    writer, who = actor_and_holder(ctx, character)
    pile = ctx.pile(who, item, lambda held: (held.note is None) == bool(note))
    if who != writer:
        ask_to_use_stash(ctx, writer, "write on", Parcel(pile.first(quantity)))
    text_id = note_id(ctx, who, note)
    if text_id == pile.item.note:
        raise Refusal(f"{pile.item.name} already has {'that' if text_id else 'no'} note.")
    state = assets.amend(ctx.state, who, pile.first(quantity), note=text_id)
    headline = (
        f"{state[writer]} {'writes a note on' if text_id else 'clears the note on'} "
        f"{times(quantity, pile.item.label)}{' in the stash' * (who != writer)}"
    )
    return RuleResult(state, Outcome("item", headline, text_reference(text_id) if text_id else ""))


def note_id(ctx: ActionContext, who: int, typed: str) -> int | None:
    """The same words on the same sheet get the same id, so that like items still stack."""
    words = clean_text(typed, "A note", limits.MAX_NOTE_LENGTH)
    in_use = (stack.item.note for stack in ctx.state[who].pack.values() if stack.item.note)
    same = next(
        (text_id for text_id in in_use if ctx.campaign.words(text_id) == words),
        None,
    )
    return same or (ctx.store_text(words) if words else None)
