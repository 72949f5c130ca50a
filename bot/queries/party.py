"""Everyone in the campaign, and what is waiting."""

from collections.abc import Iterator

from bot.engine.read_context import ReadContext
from bot.model.character import Character
from bot.model.frozen import Frozen
from bot.model.stats import Stat
from bot.queries.cards import OpenCard, open_cards
from bot.queries.holdings import PackList, pack_list, resources_of
from bot.queries.sheets import Summary, is_selling, summary_of
from bot.rules.games.goods.rewards import outstanding
from bot.rules.hauls.contents import open_hauls_here


class Party(Frozen):
    members: Iterator[tuple[Summary, PackList]]  # each is worked out as it is reached
    unclaimed: list[Character]
    others: list[Character]
    sellers: list[Character]  # each has a sale under way
    cards: list[OpenCard]
    hauls: list[int]  # those open in this place
    stash: list[tuple[Stat, int]]  # the resources that it has any of
    stash_pack: PackList
    totals: list[tuple[Stat, int]]


class Rewards(Frozen):
    """The Special items that a character has still to get, each with the level that it is due."""

    character: Character
    due: list[tuple[int, str]]
    coming: list[tuple[int, str]]


def party_of(ctx: ReadContext) -> Party:
    state, everyone = ctx.state, list(ctx.all_characters())
    playing = {member.id for member in state.party}
    holders = [*state.party, state.stash]
    return Party(
        ((summary_of(state, each), pack_list(each, len(holders))) for each in state.party),
        [each for each in everyone if each.unclaimed],
        [each for each in everyone if each.id not in playing and not each.unclaimed],
        [each for each in everyone if is_selling(state, each)],
        open_cards(ctx),
        open_hauls_here(state),
        resources_of(state, [state.stash]),
        pack_list(state.stash, len(holders)),
        resources_of(state, holders),
    )


def rewards_owed(ctx: ReadContext) -> list[Rewards]:
    ctx.require_gm()
    return [_rewards(character) for character in ctx.state.party]


def _rewards(character: Character) -> Rewards:
    level, owed = character["level"], outstanding(character)
    due = [(by, sort) for by, sort in owed if by <= level]
    return Rewards(character, due, [(by, sort) for by, sort in owed if by > level])
