"""What a receipt says of how things stand, beyond what its entry records."""

from collections.abc import Iterator

from bot.ledger.entries import Entry
from bot.model.character import Character
from bot.model.state import GameState
from bot.model.stats import resource_stat
from bot.rules.expeditions import starting
from bot.rules.expeditions.membership import party_note
from bot.rules.games.goods.search import possible_boosts


def next_steps(state: GameState, entry: Entry) -> Iterator[str]:
    character = state.characters.get(entry.character or -1)
    if character and character.boost and character.boost.stamp == entry.interaction:
        yield from _boost_out_of_reach(character)
    if entry.outcome.kind == starting.STARTED and state.roster(entry.expedition or -1):
        yield party_note(state.at(entry.expedition or -1))


def _boost_out_of_reach(character: Character) -> Iterator[str]:
    for cheapest in possible_boosts(character)[:1]:
        stat, held = resource_stat(cheapest.category), character.has(cheapest.category)
        if cheapest.halves > held:
            yield (
                f"A Boost to {cheapest.grade} would take {stat.labelled(cheapest.halves)}, and "
                f"{character} has {stat.figure(held)}."
            )
