"""Who is at the table, and who plays whom."""

from collections.abc import Mapping

from bot.model import limits
from bot.model.character import Character, Role
from bot.model.frozen import replace, with_key
from bot.model.outcome import Outcome, Ruling, sentences
from bot.model.refusals import Refusal
from bot.model.stats import STATS
from bot.model.table import Table
from bot.model.text import person_reference


def create(
    table: Table, who: int, owner: int | None, stats: Mapping[str, int], role: Role = "hero"
) -> Ruling:
    if len(table.characters) > limits.CHARACTERS:
        raise Refusal(f"A campaign has at most {limits.CHARACTERS} characters.")
    # Every module's numbers start now, so one that is switched on later finds them untouched.
    starting = {name: stat.start for name, stat in STATS.items()}
    character = Character(who, role, owner, stats={**starting, **stats})
    table = table.seat(character)
    if owner is None:
        return Ruling(table, Outcome("character", f"{character} enters the story"))
    verdict = f"Played by {person_reference(owner)}"
    table = replace(table, active=with_key(table.active, owner, who))
    return Ruling(table, Outcome("character", f"{character} joins the party", verdict, "good"))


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
    if character.owner == owner and not character.retired:
        raise Refusal(f"{character} already has {'that' if owner else 'no'} player.")
    role = "hero" if owner else "npc" if character.role == "hero" else character.role
    table = _step_aside(table, who).edit(
        who, owner=owner, role=role, retired=False, borrower=None, shares=False
    )
    if owner is None:
        return Ruling(table, Outcome("character", f"{character} is now run by the GM"))
    notes = sentences(
        owner in table.active and "Their active character is unchanged; see /character switch."
    )
    table = replace(table, active={owner: who} | table.active)
    return Ruling(
        table,
        Outcome(
            "character", f"{character} is now played by {person_reference(owner)}", notes=notes
        ),
    )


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
