"""What one person can do in this campaign: first what suits the moment, then the rest by topic."""

from collections.abc import Iterator

from bot.engine.read_context import ReadContext
from bot.model.character import Character
from bot.model.frozen import Frozen
from bot.model.outcome import sentences
from bot.model.state import GameState
from bot.model.text import plural
from bot.queries.cards import open_cards
from bot.rules.buying.economies import in_use
from bot.rules.hauls.contents import open_hauls_here
from bot.rules.rule_set import RULE_SETS, rule_sets_on


class Section(Frozen):
    heading: str
    lines: tuple[str, ...]  # in markdown, with nothing that anyone typed


class Help(Frozen):
    character: Character | None
    is_gm: bool
    now: list[str]
    topics: dict[str, list[Section]]  # by the label of each one's button


def help_for(ctx: ReadContext) -> Help:
    state, character = ctx.state, ctx.active_character()
    topics = {
        "Rules": [
            Section(f"{each.title}{each.game and f', from {each.game}'}", each.help)
            for each in rule_sets_on(state.rules)
        ],
        "Items": [_items(state)],
        "Together": list(_together(state)),
        "The record": [_RECORD],
    }
    now = [*_waiting(ctx), *(_ways_to_get(state) if character or ctx.is_gm else ())]
    if ctx.is_gm:
        topics["For GMs"] = _FOR_GMS
        now.append("`/gm loot` and `/gm haul` hand out rewards, as does `/party`.")
    return Help(character, ctx.is_gm, now, topics)


def _waiting(ctx: ReadContext) -> tuple[str, ...]:
    state = ctx.state
    cards = sum(each.waits_on_reader for each in open_cards(ctx))
    return sentences(
        cards and f"`/party` has {plural(cards, 'card')} for you to answer.",
        bool(open_hauls_here(state)) and "There is loot to claim: `/party` opens the haul.",
        state.place.battle and "A battle is on, so the market and the stash are shut.",
        not (state.place.battle or state.place.market_open) and "The market is closed for now.",
    )


def _ways_to_get(state: GameState) -> Iterator[str]:
    rules = state.rules
    is_trading = state.place.is_trading
    for economy in in_use(rules):
        if economy.buy is None or (is_trading and rules.buying == "anywhere"):
            yield from RULE_SETS[economy.name].help[:1]
    if state.shops and is_trading:
        yield "`/shop visit` browses the shops."
    yield "`/catalogue browse` lists what there is, and `/item info` says how to get it."


def _items(state: GameState) -> Section:
    lines = sentences(
        "`/catalogue browse` lists what there is; search it by name, kind, tag or price.",
        "`/item info` says what an item does, how to get it and what its tags mean.",
        bool(state.shops) and "`/shop visit` browses the shops, to buy and sell.",
        "`/use`, `/equip` and `/sell` what you have. `/odds` shows your chances first.",
        "`/item add` picks up junk, `/item note` writes on a thing, `/item discard` bins it.",
        bool(state.rules.resources) and "`/spend` pays for what is no item, such as a bribe.",
    )
    return Section("Items", lines)


def _together(state: GameState) -> Iterator[Section]:
    yield Section(
        "With the party",
        sentences(
            "`/party` shows everyone, all that they hold, and what is waiting.",
            "`/give` hands something over. `/trade` swaps things, all or nothing.",
            "`/stash put`, `/stash take` and `/stash show` use the party's stash.",
            bool(state.hauls) and "A haul is loot in a pile: claim from its card, or `/party`.",
            bool(state.expeditions)
            and "`/expedition list` shows who is out. In its thread, `/expedition join` goes too.",
        ),
    )
    yield Section(
        "Your characters",
        (
            "`/character create` makes one; `/character edit` copies in a paper sheet.",
            "`/character switch` changes which you play; `/character lend` covers an absence.",
        ),
    )


_RECORD = Section(
    "The record",
    (
        "`/recap` sums up the last evening; `/history` lists every entry.",
        "`/audit verify` checks the ledger, and `/audit luck` the dice.",
        "`/privacy show` says what is kept about you.",
    ),
)
_FOR_GMS = [
    Section(
        "Rewards",
        (
            "`/gm loot`, `/gm give` and `/gm take` hand things out and take them back.",
            "`/gm haul` drops a pile for the party to claim; `/gm table` keeps loot tables.",
        ),
    ),
    Section(
        "The world",
        (
            "`/gm time`, `/gm market` and `/gm battle` set the scene.",
            "`/shop open` stocks a shop that sells while you are away.",
            "`/expedition start`, in a thread, sends part of the party out.",
        ),
    ),
    Section(
        "The campaign",
        (
            "`/gm set` changes a number; `/gm undo` mends a mistake.",
            "`/catalogue add` and `/catalogue import` list your own items.",
            "`/campaign rules` shows and changes the rules.",
        ),
    ),
]
