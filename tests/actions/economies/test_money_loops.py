"""Players act with no GM, and no loop keeps raising their money, Goods or score.

After every move, what the whole table holds (the stash too) must be within what it began with,
plus the only gains that the rules allow while the clock stands still:

- for each character, one starting roll (to a score of 6 at most) and one gain roll;
- for each pair of characters, one gain roll for sharing credits;
- ½ Good for each critical success in a sale, which pays 1½ for a find that cost 1. That is luck,
  not a loop: the last test shows that a search and a sale lose Goods on average.
"""

import random
from collections import Counter
from contextlib import suppress
from itertools import permutations, product
from statistics import mean

import pytest

from bot.actions.campaign import configuration, privacy
from bot.actions.cards import answers
from bot.actions.characters import creation
from bot.actions.economies import goods, group_purchases, market, score, tier_sales, value
from bot.actions.items import gear, sharing
from bot.catalogue.piles import piles
from bot.engine.action_context import ActionCall
from bot.engine.runner import ActionRunner
from bot.formats.catalogue.shipped import shipped_catalogue
from bot.model.cards import GroupPurchase
from bot.model.character import Character
from bot.model.frozen import replace
from bot.model.items import Item
from bot.model.refusals import Refusal
from bot.model.state import PRESETS, STASH
from bot.model.stats import (
    CATEGORIES,
    GOOD,
    IMPROVEMENTS,
    ORDINARY,
    RESOURCES,
    STATS,
    resource_stat,
)
from bot.rules.games.goods import economy as goods_economy
from bot.rules.games.goods.search import boost_options
from bot.rules.games.tiers.economy import MONEY
from bot.rules.rule_set import ECONOMIES
from bot.store.store import open_store
from tests.support.direct_game import GM, DirectGame, caller

ANA, BO, CY = PLAYERS = (2, 3, 4)
PURSE = {"currency": 12, "treasure": 2, "coins": 900, "wealth": 12}
WARES = ("Candle", "Crowbar", "Poison", "Longsword", "Diamond", "Pistol", "Grenade")
LAPS = 12
SHOPS = {name for name, economy in ECONOMIES.items() if economy.buy}


def highest(sides):
    return sides


def lowest(sides):
    return 1


def holdings(state):
    """In each economy's smallest unit, at the rates of barter."""
    held = Counter()
    for sheet in state.characters.values():
        held["goods"] += sum(map(sheet.has, ORDINARY)) + 10 * sheet.has("fine")
        held["tiers"] += sheet.has("currency") + 10 * sheet.has("treasure")
        held["coins"] += sheet.has("coins")
        if sheet.id != STASH:
            held["value"] += sheet["wealth"]
            held["score"] += sheet["wealth_score"]
    return Counter({economy: held[economy] for economy in state.rules.economies})


class PlayersAlone:
    """Players agree to everything, no GM answers, and each move is held to the ceiling."""

    def __init__(self, store, database):
        self.luck = highest
        self.direct = DirectGame(
            ActionRunner(store, shipped_catalogue(), lambda sides: self.luck(sides)), database
        )
        self.allowed = set()  # the once-only rolls that have been made
        self.done = set()

    async def begin(self, preset):
        await self.direct.begin(preset, players=len(PLAYERS))
        self.rules = PRESETS[preset]
        for user in PLAYERS:
            purse = {
                stat: held for stat, held in PURSE.items() if self.rules.uses(STATS[stat].module)
            }
            await self.direct.set(user, **purse)
        request = await self.direct.do(ANA, creation.create_character, name="Spare")
        await self.direct.do(GM, answers.agree, card_id=request.card.id)
        self.ceiling = holdings(await self.state())
        await self.play(ANA, creation.switch, character=f"C{ANA}")
        return self

    async def state(self):
        return (await self.direct.campaign()).state

    async def sheet(self, user):
        return (await self.direct.runner.read_context(caller(user))).active_character()

    async def play(self, user, action, /, luck=None, **options):
        self.luck = luck or self.luck
        before = await self.state()
        done = await self._settle(user, ActionCall(action, options))
        if done and done.sealed:
            self.done.add(action)
            self._allow(action, options, before, done)
        assert not holdings(await self.state()) - self.ceiling, f"{action.__name__} {options}"

    async def forget(self, user):
        await privacy.forget(self.direct.runner, user)
        await self.play(user, creation.join)
        await self.play(user, creation.create_character, name="Again")

    async def _settle(self, user, call):
        try:
            done = await self.direct.runner.perform(caller(user), call)
        except Refusal as refusal:
            confirm = [each.call for each in refusal.remedies if each.label == "Confirm"]
            return await self._settle(user, confirm[0]) if confirm else None
        card = done.card
        if card is None:
            return done
        about = {"card_id": card.id}
        if isinstance(card, GroupPurchase):
            return await self._pool(user, card)
        if card.need.kind == "consent":
            owner = done.campaign.state[card.need.character].owner
            receiver = owner and done.campaign.people[owner].user_id
            if receiver and (
                agreed := await self._settle(receiver, ActionCall(answers.agree, about))
            ):
                return agreed
        return await self._withdraw(user, card, answers.decline)

    async def _pool(self, opener, card):
        for user in PLAYERS:
            with suppress(Refusal):
                card = (
                    await self.direct.do(user, group_purchases.join_group, card_id=card.id)
                ).card
        confirm = ActionCall(
            group_purchases.confirm_group, {"card_id": card.id, "version": card.version}
        )
        return await self._settle(opener, confirm) or await self._withdraw(
            opener, card, group_purchases.cancel_group
        )

    async def _withdraw(self, user, card, action):
        """Or the limit on open cards would soon refuse everything."""
        with suppress(Refusal):
            await self.direct.do(user, action, card_id=card.id)

    def _allow(self, action, options, before, done):
        entry, gained = done.sealed.entry, holdings(done.campaign.state) - holdings(before)
        if action is market.sell and gained["goods"]:
            tens = sum((die.sides, die.face) == (10, 10) for die in entry.outcome.dice)
            is_fine = any(change.member == "fine_goods" for change in entry.changes)
            self.ceiling["goods"] += tens * (10 if is_fine else 1)
        if action is score.wealthroll:
            once = options["event"], entry.character
        elif options.get("resource") == "credits":
            once = frozenset((done.campaign.words(entry.character), options["to"]))
        else:
            return
        if once not in self.allowed:
            self.allowed.add(once)
            self.ceiling["score"] += gained["score"]


@pytest.fixture
async def players(request, tmp_path):
    database = tmp_path / "play.db"
    async with open_store(database) as store:
        yield await PlayersAlone(store, database).begin(request.param)


async def roll_for_gain(players):
    for event in ("start", "gain"):
        await players.play(ANA, score.wealthroll, event=event, luck=highest)


async def share_credits(players):
    for giver, to in ((BO, f"C{CY}"), (CY, f"C{BO}"), (ANA, "Spare")):
        await players.play(giver, sharing.give, to=to, resource="credits", luck=highest)


async def sell_all(players, user, luck):
    for pile in piles(await players.sheet(user)):
        await players.play(user, market.sell, item=pile.name, quantity=pile.quantity, luck=luck)


def generous(players):
    """A check by tier is rolled low, and all else high."""
    return lowest if players.rules.uses("tiers") else highest


async def buy_and_sell(players):
    for ware in ("Grenade", "Longsword"):
        await players.play(ANA, market.buy, item=ware, luck=generous(players))
    await sell_all(players, ANA, generous(players))


async def buy_trifles_and_sell_them(players):
    await players.play(ANA, market.buy, item="Candle", quantity=10, luck=generous(players))
    await sell_all(players, ANA, generous(players))


async def buy_for_a_poorer_friend_to_sell(players):
    for luck in (generous(players), lowest):
        await players.play(ANA, market.buy, item="Longsword", quantity=2, luck=luck)
        await players.play(ANA, market.buy, item="Grenade", quantity=2, luck=luck)
    for pile in piles(await players.sheet(ANA)):
        for _ in range(pile.quantity):
            await players.play(ANA, sharing.give, to=f"C{BO}", item=pile.name)
            await sell_all(players, BO, generous(players))


async def buy_together_and_sell(players):
    await players.play(ANA, group_purchases.grouppurchase, item="Grenade", luck=highest)
    await players.play(BO, sharing.stash, putting=False, item="Grenade")
    await sell_all(players, BO, highest)


async def search_boost_and_sell(players):
    await players.play(ANA, goods.search, item="Crowbar", luck=lambda sides: min(sides, 8))
    for action, options in boosts(await players.sheet(ANA)):
        await players.play(ANA, action, **options)
    await sell_all(players, ANA, lambda sides: min(sides, 9))
    await players.play(ANA, goods.barter, give="grey", get="general")


async def sell_what_cost_nothing(players):
    await players.play(ANA, value.onhand, item="Lockpicks", luck=highest)
    await players.play(ANA, gear.fetch, item="Lockpicks")
    for name in ("Pebble", "Diamond", "Pistol"):
        await players.play(ANA, gear.add, item=name, quantity=2)
    await players.play(ANA, value.invest, value=8)
    await sell_all(players, ANA, generous(players))


async def stash_and_be_forgotten(players):
    for resource in ORDINARY:
        await players.play(CY, sharing.stash, putting=True, resource=resource, amount=2)
    await players.play(CY, creation.retire)
    await players.forget(CY)


# Each loop, the economies that it is tried under, and an action that shows that it really ran.
LOOPS = [
    (roll_for_gain, {"score"}, score.wealthroll),
    (share_credits, {"score"}, sharing.give),
    (buy_and_sell, SHOPS, market.sell),
    (buy_trifles_and_sell_them, SHOPS - {"score"}, market.buy),
    (buy_for_a_poorer_friend_to_sell, SHOPS, market.sell),
    (buy_together_and_sell, {"score"}, market.sell),
    (search_boost_and_sell, {"goods"}, goods.boost),
    (sell_what_cost_nothing, set(ECONOMIES), gear.add),
    (stash_and_be_forgotten, {"goods", "value", "score"}, creation.retire),
]


@pytest.mark.parametrize(
    ("players", "loop", "proof"),
    [
        (preset, loop, proof)
        for loop, economies, proof in LOOPS
        for preset, rules in PRESETS.items()
        if economies.intersection(rules.economies)
    ],
    indirect=["players"],
)
async def test_a_deliberate_loop_gains_nothing_even_with_generous_dice(players, loop, proof):
    for _ in range(LAPS):
        await loop(players)
    assert proof in players.done


def boosts(sheet):
    return [
        (goods.boost, {"who": sheet.id, "stamp": sheet.boost.stamp, "halves": option.halves})
        for option in boost_options(sheet)
    ]


def open_moves(pick, players, sheet):
    """What a player could try now. Those that the rules leave out are simply refused."""
    ware = {"item": pick(WARES)}
    mine, stashed = (
        {"item": pick([pile.name for pile in piles(holder)] or ["Nothing"])}
        for holder in (sheet, players[STASH])
    )
    some = {"quantity": pick([1, 1, 1, 2, 10])}
    usable = [name for name in RESOURCES if players.rules.uses(resource_stat(name).module)]
    money = {"resource": pick(usable or ["coins"]), "amount": pick([1, 2])}
    name = pick(["Spare", *(f"C{user}" for user in PLAYERS)])
    trade = pick([*product(CATEGORIES, [*CATEGORIES, "mixed"]), *permutations(MONEY.values())])
    by_module = {
        "goods": [
            (goods.search, ware | {"treasure": pick([False, False, True])}),
            *boosts(sheet),
        ],
        "score": [
            (score.wealthroll, {"event": pick(["start", "gain", "gain", "spend"])}),
            (group_purchases.grouppurchase, ware),
            (sharing.give, {"to": name, "resource": "credits"}),
        ],
        "value": [
            (value.onhand, ware),
            (value.licence, ware),
            (value.invest, {"value": pick([8, 16])}),
            (market.buy, ware | {"take": pick([10, 20]), "portion": pick(["whole", "half"])}),
            (market.buy, ware | {"market": "black"}),
            (market.sell, mine | {"market": "black"}),
            (gear.fetch, mine),
        ],
        "tiers": [(market.buy, ware | {"pay_with": mine["item"]})],
    }
    moves = [
        *[(market.buy, ware | some), (market.sell, mine), (market.sell, mine | some)] * 2,
        (market.buy, ware | {"using": pick(players.rules.economies)}),
        (goods.barter, dict(zip(("give", "get"), trade, strict=True))),
        (market.spend, money),
        *((sharing.give, what | {"to": name}) for what in (mine, mine, money)),
        (sharing.stash, pick([mine, money]) | {"putting": True}),
        (sharing.stash, pick([stashed, money]) | {"putting": False}),
        (gear.add, {"item": pick(["Pebble", *WARES])} | some),
        (pick([gear.use, gear.handle, gear.discard]), mine),
        (gear.write_note, mine | {"note": "mine"}),
        (creation.switch, {"character": name}),
        (creation.lend, {"to": configuration.Member(pick(PLAYERS), "Friend")}),
        (creation.create_character, {"name": "Another"}),
        *(move for module in players.rules.economies for move in by_module.get(module, ())),
    ]
    if sheet.project:
        sale = {"who": sheet.id, "stamp": sheet.project.stamp}
        moves += [
            (tier_sales.roll_sale, sale | {"until_paid": True}),
            (tier_sales.offer_more, sale | mine),
        ]
    return moves


@pytest.mark.parametrize("players", PRESETS, indirect=True)
@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.exhaustive) for seed in range(1, 10))]
)
async def test_random_play_gains_nothing(players, seed):
    chance = random.Random(seed)
    lucks = [highest, generous(players), lowest, lambda sides: chance.randint(1, sides)]
    for move in range(1, 501):
        user = chance.choice(PLAYERS)
        if move % 200 == 0:
            await players.forget(CY)
        elif sheet := await players.sheet(user):
            action, options = chance.choice(open_moves(chance.choice, await players.state(), sheet))
            await players.play(user, action, luck=chance.choice(lucks), **options)
    # A seed may never complete a sale, but the deliberate loops above always do.
    assert {sharing.give, sharing.stash} <= players.done
    assert players.done & {market.buy, market.sell}


@pytest.mark.parametrize("criticals", ["natural", "coin"])
def test_a_search_and_a_sale_lose_goods_on_average(criticals):
    """Even with both improvements to the skill, and the Advantage of a Superior find."""
    rules = replace(PRESETS["goods"], criticals=criticals)
    seller = Character(1, stats={"general_skill": STATS["general_skill"].start + IMPROVEMENTS})
    find = Item(shipped_catalogue().find("Crowbar", secrets=False), "S", "goods")
    paid = []
    for *faces, first_coin, second_coin in product(range(1, 11), range(1, 11), (1, 2), (1, 2)):
        dice = iter([*faces, first_coin, second_coin])
        paid.append(goods_economy.haggle(rules, lambda _, dice=dice: next(dice), seller, find)[0])
    assert mean(paid) < GOOD
