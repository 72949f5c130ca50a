"""The declaration of the `score` rules."""

from collections.abc import Iterator

from bot.model.character import Character
from bot.model.state import GameState
from bot.model.stats import Stat
from bot.rules.games.score.economy import ECONOMY
from bot.rules.games.score.wealth_die import WEALTH_LEVELS, die_name
from bot.rules.rule_set import RuleSet, SheetValue
from bot.rules.time import waits


def _sheet(state: GameState, character: Character) -> Iterator[SheetValue]:
    if character.is_person:
        score = character["wealth_score"]
        means = f"{die_name(score)}, up to {WEALTH_LEVELS[score].credit_limit:,} credits"
        yield SheetValue("Wealth Score", str(score), means)


SCORE = RuleSet(
    name="score",
    title="Score",
    game="Immortal Freedom RPG",
    help=(
        "`/buy` anything up to your Wealth Score, for one spend roll.",
        "`/wealthroll` when credits come or go: the top face raises your score, a 1 lowers it.",
        "`/grouppurchase` pools scores: two equal ones make the next one up.",
    ),
    economy=ECONOMY,
    stats={"wealth_score": Stat("Wealth Score", "score", 1, 8, 2)},
    house_rules={"pool_limit": (6, 7)},
    sheet=_sheet,
    describe_wait=lambda key, _: "A gain roll without a GM" if key == waits.OWN_GAIN_ROLL else "",
)
