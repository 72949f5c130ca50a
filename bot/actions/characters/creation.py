"""Making, choosing, retiring and deleting characters."""

from collections.abc import Iterator, Mapping, Set
from itertools import count

from bot.actions.campaign.configuration import Member
from bot.catalogue.piles import piles
from bot.engine.action_context import Turn, noted, resumable
from bot.model import limits
from bot.model.cards import Card, GroupPurchase
from bot.model.character import Character
from bot.model.frozen import replace
from bot.model.outcome import Outcome, Ruling
from bot.model.refusals import Refusal
from bot.model.state import Table
from bot.model.stats import RESOURCES, STATS
from bot.model.text import (
    clean_name,
    listed,
    name_key,
    person_reference,
    plural,
    text_reference,
    times,
)
from bot.rules import roster

WHY_A_GM_IS_ASKED = (
    "First characters need a GM while a departed player's character is unclaimed; /party lists "
    "those, for a GM to assign or delete."
)
MAX_ITEMS_NAMED = 10


def free_name(turn: Turn, typed: str) -> str:
    name = clean_name(typed, "A character's name")
    if turn.is_taken(name):
        raise Refusal(f"The name {name} is taken in this campaign. Choose another.")
    return name


@resumable
def create_character(turn: Turn, name: str, numbers: Mapping[str, float] | None = None) -> Ruling:
    name = free_name(turn, name)
    stats = {}
    for stat, typed in (numbers or {}).items():
        turn.table.rules.require(STATS[stat].module)
        stats[stat] = STATS[stat].parse(typed)
    # Retired ones count, or each new character would be a fresh purse.
    further = any(character.owner == turn.person for character in turn.cast())
    described = listed(
        f"{STATS[stat].label} {STATS[stat].figure(value)}" for stat, value in stats.items()
    )
    # Nothing links a forgotten player to a newcomer, so a GM must judge who is starting afresh.
    is_doubtful = not further and any(character.unclaimed for character in turn.cast())
    is_above_usual = any(value > STATS[stat].start for stat, value in stats.items())
    ask = turn.ask_gm if further or is_doubtful or is_above_usual else turn.ask_gm_if_strict
    ask(
        "{player} asks for {which} character, {name}{numbers}. {why}",
        player=person_reference(turn.person),
        which="another" if further else "a",
        name=name,
        numbers=f", with {described}" if stats else "",
        why=WHY_A_GM_IS_ASKED if is_doubtful else "",
    )
    turn.acting = turn.write(name)
    return roster.create(turn.table, turn.acting, turn.person, stats)


@resumable
def join(turn: Turn) -> Ruling:
    """One press to play, under the name that the server knows the person by."""
    if playing := turn.active_character():
        raise Refusal(f"You already play {playing}. For another character, use /character create.")
    own_name = turn.campaign.people[turn.person].name[: limits.NAME_LENGTH - 4]
    stem = own_name if name_key(own_name) else "Adventurer"
    names = (stem if number == 1 else f"{stem} {number}" for number in count(1))
    ruling = create_character(turn, next(name for name in names if not turn.is_taken(name)))
    return noted(ruling, "Change the name with /character rename. /help shows what to do next.")


def rename(turn: Turn, name: str, character: str | None = None) -> Ruling:
    sheet = turn.character(character)
    _require_owner(turn, sheet.id)
    old = turn.campaign.texts[sheet.renamed or sheet.id]
    new = clean_name(name, "A character's name")
    renamed = turn.write(new if name_key(new) == name_key(old.words) else free_name(turn, new))
    turn.acting = sheet.id
    was = sheet.renamed or turn.write(old.words, author=old.author)  # its id will give the new name
    headline = f"{text_reference(was)} is now called {text_reference(renamed)}"
    return Ruling(turn.table.edit(sheet.id, renamed=renamed), Outcome("character", headline))


def switch(turn: Turn, character: str) -> Ruling:
    turn.acting = _require_owner(turn, turn.character(character).id)
    return roster.switch(turn.table, turn.acting)


def retire(turn: Turn, character: str | None = None) -> Ruling:
    who = _require_owner(turn, turn.actor(character))
    return roster.retire(turn.table, who)


def delete(turn: Turn, character: str) -> Ruling:
    if not turn.is_gm:
        raise Refusal(
            "Only a GM can delete a character. To take your own out of play, use /character retire."
        )
    sheet = turn.anyone(character, retired=True)
    turn.acting = sheet.id
    turn.pin(character=str(sheet))
    cards = cards_without(turn.campaign.cards, {sheet.id})
    closing = len(turn.campaign.cards) - len(cards)
    turn.confirm(
        "Delete {who}{player}?\nIt holds {held}.\n/gm undo can bring it back. To keep the sheet, "
        "use /character retire instead.\n{cards}",
        who=sheet,
        player=f", played by {person_reference(sheet.owner)}" if sheet.owner else "",
        held=listed(_possessions(turn.table, sheet)) or "nothing",
        cards=f"This also closes {plural(closing, 'open card')}, for good." if closing else "",
    )
    turn.campaign = replace(turn.campaign, cards=cards)
    return roster.delete(turn.table, sheet.id)


def _possessions(table: Table, sheet: Character) -> Iterator[str]:
    for name in (*RESOURCES.values(), "wealth", "wealth_score"):
        stat = STATS[name]
        if sheet[name] and table.rules.uses(stat.module):
            is_counted = name in RESOURCES.values()
            yield (
                stat.spell(sheet[name])
                if is_counted
                else f"{stat.label} {stat.figure(sheet[name])}"
            )
    held = piles(sheet)
    yield from (times(pile.quantity, pile.item.label) for pile in held[:MAX_ITEMS_NAMED])
    counts = {
        "other item": sum(pile.quantity for pile in held[MAX_ITEMS_NAMED:]),
        "licence": len(sheet.licences),
        "order": len(sheet.orders),
        "investment": len(sheet.investments),
    }
    yield from (plural(number, noun) for noun, number in counts.items() if number)


def cards_without(cards: Mapping[str, Card], leaving: Set[int]) -> dict[str, Card]:
    """The open cards that outlast these characters. A group purchase needs only its opener's."""
    kept: dict[str, Card] = {}
    for key, card in cards.items():
        if not isinstance(card, GroupPurchase):
            if leaving.isdisjoint((card.character, card.need.character)):
                kept[key] = card
        elif leaving.isdisjoint(card.members):
            kept[key] = card
        elif card.members[0] not in leaving:
            members = tuple(who for who in card.members if who not in leaving)
            kept[key] = replace(card, members=members, version=card.version + 1)
    return kept


def lend(turn: Turn, to: Member | None = None, character: str | None = None) -> Ruling:
    sheet = turn.character(character)
    turn.acting = sheet.id
    if to or sheet.borrower != turn.person:  # a borrower may hand it back, but not on
        _require_owner(turn, sheet.id)
    borrower = turn.enrol(to.id, to.name) if to else None
    return roster.lend(turn.table, sheet.id, borrower)


def _require_owner(turn: Turn, who: int) -> int:
    if turn.table[who].owner != turn.person and not turn.is_gm:
        raise Refusal(f"{turn.table[who]} is only lent to you. That is for their own player to do.")
    return who
