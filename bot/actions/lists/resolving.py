"""From a typed list to the things of a campaign. Hauls, shops, trades and tables all start here."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import Literal

from bot.actions.lists.found_items import FoundItems, find_items
from bot.catalogue.differences import Words
from bot.catalogue.piles import Pile, find_pile, is_loose
from bot.engine.action_context import ActionContext
from bot.engine.read_context import ReadContext
from bot.engine.vocabulary import vocabulary_of
from bot.formats.lists.entries import Amount, Clause, DiceCount, GainRoll, Items, Raise, TableRoll
from bot.formats.lists.reader import WrongLines, parse_list
from bot.model.character import Character
from bot.model.frozen import replace
from bot.model.items import Stack
from bot.model.refusals import NeedsChoice, Refusal
from bot.model.text import quoted, text_reference
from bot.rules.holdings.parcels import Parcel

# What a list may have besides plain items and amounts. "awards" are stats, credits and tables.
Feature = Literal["awards", "dice", "each", "labels", "prices"]

_NOT_HERE: dict[Feature, str] = {
    "awards": "This list takes only items and amounts. A GM awards the rest with /gm haul.",
    "dice": "Dice belong in a GM's haul. Write the number.",
    "each": "“each” belongs in a GM's haul. Leave it out.",
    "labels": "This list takes no labels. Put a name that has a colon in quotation marks.",
    "prices": "A price after = belongs in a shop. Write a count as x3, or a worth in brackets.",
}


def resolve_list(
    ctx: ReadContext,
    text: str,
    allowed: Collection[Feature] = (),
    *,
    holders: Iterable[Character] = (),
    settings: Mapping[str, str] = {},
    secrets: bool | None = None,
) -> list[Clause]:
    """The clauses, with each `Items` as `FoundItems`. One refusal names every wrong line."""
    secrets = ctx.is_gm if secrets is None else secrets
    parsed = parse_list(text, vocabulary_of(ctx, holders, settings, secrets=secrets))
    resolved = []
    for clause in parsed.clauses:
        try:
            require_only(clause, allowed)
            resolved.append(resolve_clause(ctx, clause, secrets))
        except Refusal as refusal:
            parsed.faults.setdefault(clause.line, refusal.message)
    if parsed.faults:
        raise WrongLines(parsed.faults)
    return resolved


def resolve_clause(ctx: ReadContext, clause: Clause, secrets: bool) -> Clause:
    match clause.entry:
        case Items() as items:
            if items.count == 0:
                raise Refusal(f"There must be at least one {quoted(items.name)}.")
            return replace(clause, entry=find_items(ctx, items, secrets))
        case Amount(sign="-"):
            raise Refusal("An amount in this list cannot be less than nothing.")
        case GainRoll():
            ctx.state.rules.require("score")
    return clause


def require_only(clause: Clause, allowed: Collection[Feature]) -> None:
    entry = clause.entry
    used: dict[Feature, object] = {
        "awards": isinstance(entry, Raise | GainRoll | TableRoll),
        "dice": (isinstance(entry, Amount) and entry.dice)
        or (isinstance(entry, Items) and isinstance(entry.count, DiceCount)),
        "each": clause.each,
        "labels": clause.label,
        "prices": clause.price,
    }
    for feature, is_used in used.items():
        if is_used and feature not in allowed:
            raise Refusal(_NOT_HERE[feature])


def confirm_new_items(ctx: ActionContext, entries: Iterable[Clause | FoundItems]) -> None:
    unwrapped = (each.entry if isinstance(each, Clause) else each for each in entries)
    found = (entry for entry in unwrapped if isinstance(entry, FoundItems))
    new = [f"{items.name}: {items.newness(ctx.state)}" for items in found if items.is_new]
    if new:
        ctx.confirm("These are not in the catalogue:\n{lines}", lines=list(dict.fromkeys(new)))


def held_parcel(
    holder: Character, clauses: Iterable[Clause], words: Words = text_reference
) -> Parcel:
    """What plain clauses pick out of a pack and a purse. Resolve them with it among `holders`."""
    amounts: Counter[str] = Counter()
    wanted: Counter[Pile] = Counter()  # two entries may name one pile
    for entry in (clause.entry for clause in clauses):
        if isinstance(entry, Amount):
            amounts[entry.resource] += entry.amount
        elif isinstance(entry, FoundItems):
            wanted[_pile(holder, entry, words)] += entry.quantity
    stacks: list[Stack] = [stack for pile, count in wanted.items() for stack in pile.first(count)]
    return Parcel(stacks, dict(+amounts))


def _pile(holder: Character, items: FoundItems, words: Words) -> Pile:
    name = items.name if items.is_new else items.definition.name
    try:
        return find_pile(holder, items.with_marks(name), is_loose, words)
    except NeedsChoice as doubt:
        raise doubt.without_buttons() from None
