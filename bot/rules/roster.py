"""Who is at the table, and who plays whom."""

from collections.abc import Mapping

from bot.model import limits
from bot.model.campaign import Person
from bot.model.character import Character, Role
from bot.model.frozen import replace, with_key, without
from bot.model.outcome import Outcome, Ruling, sentences
from bot.model.refusals import Refusal
from bot.model.state import Table
from bot.model.stats import STATS
from bot.model.text import listed, person_reference, text_reference
from bot.rules import assets

FOR_A_GM = "A GM gives an unclaimed character a player with /gm assign, or uses /character delete."


def create(
    table: Table, who: int, owner: int | None, stats: Mapping[str, int], role: Role = "hero"
) -> Ruling:
    if len(table.characters) > limits.CHARACTERS:
        raise Refusal(
            f"A campaign has at most {limits.CHARACTERS} characters, retired ones included. A GM "
            "can make room with /character delete."
        )
    # Every module's numbers start now, so one that is switched on later finds them untouched.
    starting = {name: stat.start for name, stat in STATS.items()}
    character = Character(who, role, owner, stats={**starting, **stats})
    table = table.seat(character)
    if owner is None:
        return Ruling(table, Outcome("character", f"{character} enters the story"))
    verdict = f"Played by {person_reference(owner)}"
    table, notes = _activate_if_first(table, owner, who)
    headline = f"{character} {'joins the party' if table.active[owner] == who else 'is ready'}"
    return Ruling(table, Outcome("character", headline, verdict, "good", notes=notes))


def switch(table: Table, who: int) -> Ruling:
    character = table[who]
    if character.owner is None:
        raise Refusal(f"{character} has no player. A GM gives it one with /gm assign.")
    if table.active.get(character.owner) == who:
        raise Refusal(f"{character} is already the active character.")
    headline = f"{person_reference(character.owner)} now plays {character}"
    table = replace(table, active=with_key(table.active, character.owner, who))
    return Ruling(table, Outcome("character", headline))


def retire(table: Table, who: int) -> Ruling:
    note = "Its sheet is kept as it stands. A GM can bring it back with /gm assign."
    table = _step_aside(table, who).edit(who, retired=True, borrower=None, project=None)
    return Ruling(table, Outcome("character", f"{table[who]} retires", notes=(note,)))


def assign(table: Table, who: int, owner: int | None) -> Ruling:
    """Give a character a new player, or none. It comes out of retirement either way."""
    character = table[who]
    if character.owner == owner and not (character.retired or character.unclaimed):
        raise Refusal(f"{character} already has {'that' if owner else 'no'} player.")
    role = "hero" if owner else "npc" if character.role == "hero" else character.role
    table = _step_aside(table, who).edit(
        who, owner=owner, role=role, retired=False, unclaimed=None, borrower=None, shares=False
    )
    if owner is None:
        return Ruling(table, Outcome("character", f"{character} is now run by the GM"))
    table, notes = _activate_if_first(table, owner, who)
    headline = f"{character} is now played by {person_reference(owner)}"
    return Ruling(table, Outcome("character", headline, notes=notes))


def delete(table: Table, who: int) -> Ruling:
    character = table[who]
    for stack in (*character.pack.values(), *(order.stack for order in character.orders.values())):
        table = assets.draw_on_lot(table, stack.item.lot, units=stack.quantity)
    table = _step_aside(table, who)
    table = replace(table, characters=without(table.characters, who))
    # With the sheet gone, its id reads as its first name.
    headline = f"{text_reference(character.renamed or who)} is deleted"
    note = "A GM can bring it back, with all that it held, by /gm undo."
    return Ruling(table, Outcome("character", headline, notes=(note,)))


def release_forgotten(ruling: Ruling, people: Mapping[int, Person]) -> Ruling:
    """The ruling, amended so that no forgotten person plays or borrows a character."""
    forgotten = {number for number, person in people.items() if person.user_id is None}
    if not forgotten:
        return ruling
    table, outcome = ruling
    left = []
    for character in ruling.table.characters.values():
        if character.owner in forgotten:
            table = table.edit(character.id, owner=None, borrower=None, unclaimed=True)
            left.append(character)
        elif character.borrower in forgotten:
            table = table.edit(character.id, borrower=None)
    if table is ruling.table:
        return ruling
    active = {person: who for person, who in table.active.items() if person not in forgotten}
    notes = sentences(
        bool(left) and f"Unclaimed, and out of the party: {listed(left)}.",
        bool(left) and FOR_A_GM,
    )
    return Ruling(replace(table, active=active), replace(outcome, notes=(*outcome.notes, *notes)))


def lend(table: Table, who: int, borrower: int | None) -> Ruling:
    character = table[who]
    if borrower == character.borrower:
        raise Refusal(f"{character} is {'already lent to them' if borrower else 'not on loan'}.")
    if borrower and borrower == character.owner:
        raise Refusal(f"They already play {character}. To end a loan, leave out the player.")
    headline = (
        f"{character} is lent to {person_reference(borrower)}"
        if borrower
        else f"{character} is no longer on loan"
    )
    notes = sentences(borrower and "They act for it with any command's character option.")
    return Ruling(table.edit(who, borrower=borrower), Outcome("character", headline, notes=notes))


def _activate_if_first(table: Table, owner: int, who: int) -> tuple[Table, tuple[str, ...]]:
    """A player's commands never move to another character unless they switch."""
    if owner not in table.active:
        return replace(table, active=with_key(table.active, owner, who)), ()
    return table, (
        f"{person_reference(owner)} still plays {table[table.active[owner]]}. To play "
        f"{table[who]} instead, use /character switch.",
    )


def _step_aside(table: Table, who: int) -> Table:
    """If this is someone's active character, another of theirs takes its place."""
    owner = table[who].owner
    if owner is None or table.active.get(owner) != who:
        return table
    spares = [
        other.id
        for other in table.characters.values()
        if other.owner == owner and not other.retired and other.id != who
    ]
    active = {person: playing for person, playing in table.active.items() if person != owner}
    return replace(table, active=with_key(active, owner, spares[-1]) if spares else active)
