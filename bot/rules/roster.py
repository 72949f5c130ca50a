"""Which characters there are, and who plays each."""

from collections.abc import Mapping

from bot.model import limits
from bot.model.campaign import Person
from bot.model.character import Character, Role
from bot.model.frozen import replace, with_key, without
from bot.model.outcome import Outcome, RuleResult, sentences
from bot.model.refusals import Refusal
from bot.model.state import GameState
from bot.model.stats import STATS
from bot.model.text import listed, person_reference, text_reference
from bot.rules.holdings import assets

FOR_A_GM = "A GM gives an unclaimed character a player with /gm assign, or uses /character delete."


def create(
    state: GameState, who: int, owner: int | None, stats: Mapping[str, int], role: Role = "hero"
) -> RuleResult:
    if len(state.people) >= limits.MAX_CHARACTERS:
        raise Refusal(
            f"A campaign has at most {limits.MAX_CHARACTERS} characters, retired ones included. A "
            "GM can make room with /character delete."
        )
    # Every module's numbers start now, so one that is switched on later finds them untouched.
    starting = {name: stat.start for name, stat in STATS.items()}
    character = Character(who, role, owner, stats={**starting, **stats})
    state = state.with_character(character)
    if owner is None:
        return RuleResult(state, Outcome("character", f"{character} enters the story"))
    verdict = f"Played by {person_reference(owner)}"
    state, notes = _activate_if_first(state, owner, who)
    headline = f"{character} {'joins the party' if state.active[owner] == who else 'is ready'}"
    return RuleResult(state, Outcome("character", headline, verdict, "good", notes=notes))


def switch(state: GameState, who: int) -> RuleResult:
    character = state[who]
    if character.owner is None:
        raise Refusal(f"{character} has no player. A GM gives it one with /gm assign.")
    if state.active.get(character.owner) == who:
        raise Refusal(f"{character} is already the active character.")
    headline = f"{person_reference(character.owner)} now plays {character}"
    state = replace(state, active=with_key(state.active, character.owner, who))
    return RuleResult(state, Outcome("character", headline))


def retire(state: GameState, who: int) -> RuleResult:
    note = "Its sheet is kept as it stands. A GM can bring it back with /gm assign."
    state = _deactivate(state, who).edit(
        who, retired=True, borrower=None, project=None, expedition=None
    )
    return RuleResult(state, Outcome("character", f"{state[who]} retires", notes=(note,)))


def assign(state: GameState, who: int, owner: int | None) -> RuleResult:
    """Give a character a new player, or none. It comes out of retirement either way."""
    character = state[who]
    if character.owner == owner and not (character.retired or character.unclaimed):
        raise Refusal(f"{character} already has {'that' if owner else 'no'} player.")
    role = "hero" if owner else "npc" if character.role == "hero" else character.role
    state = _deactivate(state, who).edit(
        who, owner=owner, role=role, retired=False, unclaimed=None, borrower=None, shares=False
    )
    if owner is None:
        return RuleResult(state, Outcome("character", f"{character} is now run by the GM"))
    state, notes = _activate_if_first(state, owner, who)
    headline = f"{character} is now played by {person_reference(owner)}"
    return RuleResult(state, Outcome("character", headline, notes=notes))


def delete(state: GameState, who: int) -> RuleResult:
    character = state[who]
    for stack in (*character.pack.values(), *(order.stack for order in character.orders.values())):
        state = assets.draw_on_lot(state, stack.item.lot, units=stack.quantity)
    state = _deactivate(state, who)
    state = replace(state, characters=without(state.characters, who))
    # With the sheet gone, its id reads as its first name.
    headline = f"{text_reference(character.renamed or who)} is deleted"
    note = "A GM can bring it back, with all that it held, by /gm undo."
    return RuleResult(state, Outcome("character", headline, notes=(note,)))


def release_forgotten(result: RuleResult, people: Mapping[int, Person]) -> RuleResult:
    """The result, amended so that no forgotten person plays or borrows a character."""
    forgotten = {number for number, person in people.items() if person.user_id is None}
    if not forgotten:
        return result
    state, outcome = result
    left = []
    for character in result.state.characters.values():
        if character.owner in forgotten:
            state = state.edit(
                character.id, owner=None, borrower=None, unclaimed=True, expedition=None
            )
            left.append(character)
        elif character.borrower in forgotten:
            state = state.edit(character.id, borrower=None)
    if state is result.state:
        return result
    active = {person: who for person, who in state.active.items() if person not in forgotten}
    notes = sentences(
        bool(left) and f"Unclaimed, and out of the party: {listed(left)}.",
        bool(left) and FOR_A_GM,
    )
    return RuleResult(
        replace(state, active=active), replace(outcome, notes=(*outcome.notes, *notes))
    )


def lend(state: GameState, who: int, borrower: int | None) -> RuleResult:
    character = state[who]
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
    return RuleResult(
        state.edit(who, borrower=borrower), Outcome("character", headline, notes=notes)
    )


def _activate_if_first(state: GameState, owner: int, who: int) -> tuple[GameState, tuple[str, ...]]:
    """A player's commands never move to another character unless they switch."""
    if owner not in state.active:
        return replace(state, active=with_key(state.active, owner, who)), ()
    return state, (
        f"{person_reference(owner)} still plays {state[state.active[owner]]}. To play "
        f"{state[who]} instead, use /character switch.",
    )


def _deactivate(state: GameState, who: int) -> GameState:
    """If this is someone's active character, another of theirs takes its place."""
    owner = state[who].owner
    if owner is None or state.active.get(owner) != who:
        return state
    spares = [
        other.id
        for other in state.characters.values()
        if other.owner == owner and not other.retired and other.id != who
    ]
    active = {person: playing for person, playing in state.active.items() if person != owner}
    return replace(state, active=with_key(active, owner, spares[-1]) if spares else active)
