"""Actions that roll for each unit in turn, whose ways to fall are far too many to try."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, partial

from bot.model.character import Character
from bot.model.frozen import replace
from bot.model.refusals import Refusal
from bot.model.state import GameState
from bot.rules.odds.enumeration import every_way
from bot.rules.odds.forecast import Chances, Result, Rule, result_of, summed

Standing = Result  # with no words: how far the numbers have moved, and whether it is now Strapped


def in_turn(
    who: int, pieces: Sequence[Rule], words: Callable[[int], str], state: GameState
) -> Chances:
    """One piece affects the next only through the character's numbers, so like paths merge.

    `words` is given how many pieces did not end badly. A piece that is refused is passed over.
    """
    start = state[who]

    def sheet(standing: Standing) -> Character:
        moved = {stat: start[stat] + by for stat, by in standing.shifts}
        return replace(start, stats=start.stats | moved, strapped=standing.straps)

    def standing_of(character: Character) -> Standing:
        return replace(result_of(start, character, "", "plain"), straps=character.strapped)

    @cache
    def moves(piece: Rule, standing: Standing) -> dict[tuple[Standing, int], Fraction]:
        try:
            return summed(
                ((standing_of(after[who]), int(outcome.tone != "bad")), chance)
                for chance, (after, outcome) in every_way(
                    partial(piece, state.with_character(sheet(standing)))
                )
            )
        except Refusal:
            return {(standing, 0): Fraction(1)}

    reached = {(standing_of(start), 0): Fraction(1)}
    for piece in pieces:
        reached = summed(
            ((after, done + more), chance * share)
            for (standing, done), chance in reached.items()
            for (after, more), share in moves(piece, standing).items()
        )
    return summed(
        (result_of(start, sheet(standing), words(done), "plain"), chance)
        for (standing, done), chance in reached.items()
    )
