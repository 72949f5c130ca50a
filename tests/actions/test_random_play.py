"""Random legal and illegal actions, across every economy and way of carrying."""

import asyncio
import random
import tempfile
from collections import Counter
from contextlib import AsyncExitStack
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule
from msgspec.structs import astuple

from bot.actions.campaign import configuration
from bot.actions.campaign.exporting import export
from bot.actions.campaign.importing import import_campaign, read_export
from bot.actions.cards import answers
from bot.actions.characters import creation
from bot.actions.economies import goods, group_purchases, market, score, tier_sales, value
from bot.actions.gm import adjustments, passing_time, scenes
from bot.actions.gm.undo import undo
from bot.actions.items import gear, sharing
from bot.catalogue.piles import piles
from bot.engine.action_context import ActionCall
from bot.engine.runner import ActionRunner
from bot.formats.catalogue.shipped import shipped_catalogue
from bot.ledger.changes import changes_between
from bot.ledger.movements import plain_label
from bot.ledger.reversal import difference
from bot.ledger.undo import voided, why_permanent
from bot.model.cards import GroupPurchase
from bot.model.refusals import Refusal
from bot.model.stats import CATEGORIES, RESOURCES, STATS, stat_of
from bot.queries.recap import recap
from bot.queries.spans import Span
from bot.rules import invariants
from bot.rules.games.goods.search import boost_options
from bot.rules.rule_set import ECONOMIES
from bot.store.store import open_store
from tests.support import haul_moves
from tests.support.direct_game import GM, DirectGame, caller
from tests.support.ledger_check import assert_ledger_adds_up

PLAYERS = (2, 3, 4)
WARES = [
    "Candle",
    "Crowbar",
    "Poison",
    "Longsword",
    "Chain Mail",
    "Diamond",
    "Sulking Rapier",
    "Possessive Lockpick",
    "Wand of Unlocking",
    "Healing Potion",
    "Shuttle",
    "Pistol",
]
TRANSFERS = (sharing.give, sharing.stash, gear.handle, gear.fetch, gear.write_note, scenes.disarm)


def moves(pick, state, sheet):
    """Everything that could be tried now, as (by the GM?, action, options)."""
    ware, count = pick(WARES), pick([1, 1, 1, 1, 2, 16, 0])
    owned = pick([pile.name for pile in piles(sheet)] or ["Nothing"])
    stashed = pick([pile.name for pile in piles(state[0])] or ["Nothing"])
    me, other = f"C{sheet.owner}", f"C{pick(PLAYERS)}"
    money = {"resource": pick(list(RESOURCES)), "amount": pick([0.5, 1, 1, 2, 10, -1])}
    sides = pick(
        [
            ("currency", "treasure"),
            ("treasure", "currency"),
            ("fine", "grey"),
            (pick(CATEGORIES), pick(CATEGORIES)),
        ]
    )
    by_player = [
        (goods.search, {"item": ware, "treasure": pick([False, False, True])}),
        (goods.barter, {"give": sides[0], "get": sides[1]}),
        *(
            (market.buy, {"item": ware, "quantity": count, "using": using})
            for using in (None, pick(list(ECONOMIES)))
        ),
        (
            market.buy,
            {"item": ware, "market": pick(["legal", "black"]), "take": pick([None, 10, 20])},
        ),
        (market.buy, {"item": ware, "using": "tiers", "pay_with": owned}),
        *[
            (
                market.sell,
                {"item": owned, "quantity": count, "market": pick(["legal"] * 3 + ["black"])},
            )
        ]
        * 2,
        (market.spend, money),
        (value.licence, {"item": ware, "expedite": True}),
        (value.onhand, {"item": ware}),
        (value.invest, {"value": pick([8, 16])}),
        (score.wealthroll, {"event": pick(["gain", "spend", "start"])}),
        (group_purchases.grouppurchase, {"item": ware}),
        (sharing.give, {"to": other, "item": owned, "quantity": count}),
        (sharing.give, {"to": other, **money}),
        (sharing.stash, {"putting": True, "item": owned}),
        (sharing.stash, {"putting": False, "item": stashed}),
        (sharing.stash, {"putting": pick([True, False]), **money}),
        *[(gear.use, {"item": owned, "modifier": 8})] * 2,
        (gear.handle, {"item": owned, "action": pick(["equip", "equip", "store", "drop"])}),
        (gear.fetch, {"item": owned}),
        (gear.repair, {"item": owned, "skill": 12}),
        (gear.write_note, {"item": owned, "note": "mine"}),
        *(
            (goods.boost, {"who": sheet.id, "stamp": sheet.boost.stamp, "halves": each.halves})
            for each in boost_options(sheet) * 9
        ),
        *(
            [
                (
                    tier_sales.roll_sale,
                    {"who": sheet.id, "stamp": sheet.project.stamp, "until_paid": True},
                )
            ]
            if sheet.project
            else []
        ),
    ]
    by_gm = [
        *[(adjustments.give_item, {"character": me, "item": ware, "quantity": count})] * 4,
        (adjustments.give_loot, {**money, "split": pick([True, False])}),
        (
            adjustments.set_stat,
            {"character": me, "stat": pick(list(STATS)), "value": pick([0, 1, 3, 6])},
        ),
        (adjustments.fine, {"character": me, "action": pick(["grant", "warn", "revoke"])}),
        (passing_time.advance_time, {"days": pick([1, 5, 400])}),
        (scenes.hit, {"character": me, "item": owned}),
        (scenes.disarm, {"character": me}),
        (scenes.create_npc, {"name": f"N{pick(range(9))}"}),
        (creation.lend, {"character": me, "to": configuration.Member(9, "Nine")}),
    ]
    every = [(False, *move) for move in by_player] + [(True, *move) for move in by_gm]
    return every + haul_moves.moves(pick, state)


def totals(state):
    counted = Counter()
    for character in state.characters.values():
        counted.update({resource: character.has(resource) for resource in RESOURCES})
        for stack in character.pack.values():
            counted[stack.item.name, stack.item.grade] += stack.quantity
    for haul in state.hauls.values():
        counted.update(haul.amounts)
    return counted


async def assert_live_entries_add_up(ctx):
    """However undos were chained, each entry counts once if it stands and not at all if void."""
    entries = [record.sealed.entry for record in await ctx.records.latest(ctx.campaign.id, 10**6)]
    void, summed = voided(entries), Counter()
    for entry in entries:
        if entry.number not in void and not entry.outcome.undoes:
            summed.update(counters(entry.changes))
    assert {key: total for key, total in summed.items() if total} == +Counter(
        counters(changes_between(None, ctx.state))
    )


async def assert_recaps_match_the_sheets(ctx, sheets_after):
    """From any entry on, a recap's net changes are the difference between the sheets."""
    now, head = holdings(ctx.state), ctx.campaign.head.number
    for number in sorted(sheets_after)[:: len(sheets_after) // 8 + 1]:
        then = holdings(sheets_after[number])
        differences = {key: now[key] - then[key] for key in now.keys() | then.keys()}
        accounts = (await recap(ctx, Span(number + 1, head))).accounts
        net = {astuple(key): amount for each in accounts for key, amount in each.net.items()}
        assert net == {key: amount for key, amount in differences.items() if amount}


def holdings(state):
    held = Counter()
    for who, sheet in state.characters.items():
        for name, stat in STATS.items():
            held[who, name, False] = (
                sheet[name] - stat.start if sheet.is_person else sheet.stats.get(name, 0)
            )
        for stack in sheet.pack.values():
            held[who, plain_label(stack.item), True] += stack.quantity
    for who, haul in state.hauls.items():
        held.update({(who, stat_of(name), False): each for name, each in haul.amounts.items()})
    return held


def counters(changes):
    return {
        each.key: difference(each)
        for each in changes
        if each.item or each.member in RESOURCES.values()
    }


class RandomPlay(RuleBasedStateMachine):
    @initialize(
        carrying=st.sampled_from(["none", "bulk", "weight"]),
        seed=st.integers(0, 2**32),
    )
    def sit_down(self, carrying, seed):
        chance = random.Random(seed)
        self.runner, self.resources, self.pick = asyncio.Runner(), AsyncExitStack(), chance.choice
        self.runner.run(self._sit_down(carrying, lambda sides: chance.randint(1, sides)))

    async def _sit_down(self, carrying, dice):
        database = Path(self.resources.enter_context(tempfile.TemporaryDirectory())) / "play.db"
        store = await self.resources.enter_async_context(open_store(database))
        self.direct = direct = await DirectGame(
            ActionRunner(store, shipped_catalogue(), dice), database
        ).begin(players=len(PLAYERS))
        await direct.do(
            GM,
            configuration.set_rules,
            preset=None,
            economies=dict.fromkeys(ECONOMIES, True),
            settings={"carrying": carrying},
        )
        for user in PLAYERS:
            await direct.set(
                user,
                currency=12,
                treasure=2,
                coins=900,
                wealth=12,
                wealth_score=4,
                fine_goods=2,
                fine_skill=1,
            )

        self.seated = (await direct.campaign()).head.number
        self.sheets_after = {}

    @rule(user=st.sampled_from(PLAYERS), then_undo=st.booleans())
    def act(self, user, then_undo):
        for _ in range(3):
            self.runner.run(self._act(user, then_undo))

    @rule(back=st.integers(0, 8))
    def undo_something_older(self, back):
        self.runner.run(self._undo_older(back))

    async def _act(self, user, then_undo):
        before = (await self.direct.campaign()).state
        by_gm, action, options = self.pick(moves(self.pick, before, await self.direct.sheet(user)))
        done = await self._try(GM if by_gm else user, ActionCall(action, options))
        while done and done.card:
            done = await self._answer(done.card)
        if not (done and done.sealed):
            return
        if action in (*TRANSFERS, *haul_moves.TRANSFERS):
            assert totals(done.campaign.state) == totals(before)
        if then_undo and not why_permanent(done.sealed.entry):
            undone = await self.direct.do(GM, undo, entry=str(done.sealed.entry.number))
            assert changes_between(before, undone.campaign.state) == ()

    async def _answer(self, card):
        if isinstance(card, GroupPurchase):
            joined = await self._try(
                self.pick(PLAYERS), ActionCall(group_purchases.join_group, {"card_id": card.id})
            )
            version = (joined.card if joined else card).version
            return await self._try(
                GM,
                ActionCall(group_purchases.confirm_group, {"card_id": card.id, "version": version}),
            )
        return await self._try(
            GM,
            ActionCall(
                answers.decline if card.need.kind == "price" else answers.agree,
                {"card_id": card.id},
            ),
        )

    async def _undo_older(self, back):
        number = max(self.seated + 1, (await self.direct.campaign()).head.number - back)
        await self._try(GM, ActionCall(undo, {"entry": str(number)}))

    async def _try(self, user, call):
        before = await self.direct.campaign()
        self.sheets_after[before.head.number] = before.state
        try:
            done = await self.direct.runner.perform(caller(user), call)
        except Refusal as refusal:
            assert await self.direct.campaign() is before
            confirmations = [
                remedy.call for remedy in refusal.remedies if remedy.label == "Confirm"
            ]
            return await self._try(user, confirmations[0]) if confirmations else None
        after = done.campaign.state
        # An undo may bring back a pack that a GM's change of stats had left overloaded.
        baseline = after if call.action is undo else before.state
        assert list(invariants.faults(baseline, after, after.characters)) == []
        return done

    def teardown(self):
        if hasattr(self, "direct"):
            with self.runner:
                self.runner.run(self._pack_up())

    async def _pack_up(self):
        async with self.resources:
            runner = self.direct.runner
            ctx = await runner.read_context(caller(GM))
            await assert_live_entries_add_up(ctx)
            await assert_recaps_match_the_sheets(ctx, self.sheets_after)
            (upload,) = [upload async for upload in export(ctx, 2**25)]
            moved = await runner.create_campaign(
                caller(GM, channel=11),
                ActionCall(import_campaign, {"old": read_export(upload.data)}),
            )
            differences = {
                change.field for change in changes_between(ctx.state, moved.campaign.state)
            }
            assert differences == {"channels", "commitment"}
            for kept in ("people", "texts", "definitions", "cards"):
                assert getattr(moved.campaign, kept) == getattr(ctx.campaign, kept)
            await assert_ledger_adds_up(self.direct.database)


TestRandomPlay = RandomPlay.TestCase
TestRandomPlay.settings = settings(max_examples=30, stateful_step_count=60)
