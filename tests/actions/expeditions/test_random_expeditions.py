"""Random play in a town and two threads, while expeditions come and go and a real clock runs."""

import random
from collections import Counter

import pytest

from bot.actions.campaign import configuration
from bot.actions.campaign.exporting import export
from bot.actions.campaign.importing import import_campaign, read_export
from bot.actions.cards import answers
from bot.actions.economies import market, value
from bot.actions.expeditions import expeditions, rosters
from bot.actions.gm import adjustments, passing_time, scenes
from bot.actions.gm.undo import undo
from bot.engine.action_context import ActionCall
from bot.engine.runner import ActionRunner
from bot.formats.catalogue.shipped import shipped_catalogue
from bot.ledger.changes import changes_between
from bot.ledger.undo import why_permanent
from bot.model.cards import Request
from bot.model.frozen import replace
from bot.model.refusals import Refusal
from bot.rules import invariants
from bot.rules.rule_set import ECONOMIES
from bot.store.store import open_store
from tests.actions import test_random_play as ordinary
from tests.actions.test_random_play import PLAYERS, WARES, totals
from tests.support.direct_game import GM, DirectGame, caller
from tests.support.ledger_check import assert_ledger_adds_up

PLACES = [(10,), (11, 10), (12, 10)]
CONSERVING = (*ordinary.TRANSFERS, expeditions.end_expedition, rosters.leave_expedition)


def expedition_moves(pick, state, user):
    name, me = pick(["Barrow", "Marsh", "Vault"]), f"C{user}"
    money = {"resource": pick(["grey", "currency", "coins"]), "amount": pick([1, 3, 5])}
    return [
        (True, expeditions.start_expedition, {"name": name}),
        (True, expeditions.start_expedition, {"name": name}),
        (True, expeditions.move_expedition, {"name": name}),
        (True, expeditions.end_expedition, {"share": pick(["split", "stash"])}),
        *[(False, rosters.join_expedition, {})] * 3,
        (False, rosters.leave_expedition, {}),
        (False, value.licence, {"kind": "regulated"}),
        (False, market.buy, {"item": "Poison", "market": "black"}),
        (True, adjustments.give_loot, {**money, "character": "stash"}),
        (True, adjustments.give_item, {"character": "stash", "item": pick(WARES)}),
        (True, scenes.battle, {"action": pick(["start", "end", "end"])}),
        (True, passing_time.advance_time, {"days": pick([1, 4]), "character": pick([None, me])}),
    ]


class Server:
    def __init__(self, direct, chance):
        self.direct, self.pick = direct, chance.choice
        self.interaction = 1 << 60
        self.kinds = Counter()

    def caller(self, user, places=PLACES[0]):
        self.interaction += 1
        return replace(caller(user, self.interaction), places=places)

    async def attempt(self, user, places, call):
        try:
            done = await self.direct.runner.perform(self.caller(user, places), call)
        except Refusal as refusal:
            confirm = [each.call for each in refusal.remedies if each.label == "Confirm"]
            return await self.attempt(user, places, confirm[0]) if confirm else None
        state = done.campaign.state
        assert list(invariants.faults(state, state, state.characters)) == []
        assert all(each.stash in state.characters for each in state.expeditions.values())
        if isinstance(done.card, Request) and done.card.need.kind != "price":
            agree = ActionCall(answers.agree, {"card_id": done.card.id})
            return await self.attempt(GM, self.pick(PLACES), agree)
        return done

    async def state(self, places=PLACES[0]):
        """Once a real clock has settled, which any action brings about."""
        await self.attempt(GM, places, ActionCall(undo, {"entry": "none"}))
        return (await self.direct.runner.read_context(self.caller(GM, places))).state

    async def play(self):
        self.interaction += self.pick([0, 0, 600, 7_200]) * 1_000 << 22
        user, places = self.pick(PLAYERS), self.pick(PLACES)
        before = await self.state(places)
        sheet = next(each for each in before.people if each.owner == user)
        usual = ordinary.moves(self.pick, before, sheet)
        by_gm, action, options = self.pick(
            self.pick([usual, expedition_moves(self.pick, before, user)])
        )
        done = await self.attempt(GM if by_gm else user, places, ActionCall(action, options))
        if done and done.sealed:
            await self.check(before, action, done)

    async def check(self, before, action, done):
        entry = done.sealed.entry
        self.kinds[entry.outcome.kind] += 1
        if action in CONSERVING:
            lost = Counter({each.resource: each.amount for each in entry.outcome.overflow})
            assert totals(done.campaign.state) + lost == +totals(before)
        if self.pick([True, False, False, False]) and not why_permanent(entry):
            undone = await self.undo(entry.number)
            assert changes_between(before, undone.campaign.state) == ()
        elif self.pick(range(8)) == 0:
            await self.undo(max(self.first, entry.number - self.pick(range(10))))

    def undo(self, number):
        return self.attempt(GM, self.pick(PLACES), ActionCall(undo, {"entry": str(number)}))

    async def begin(self, **settings):
        everything = {"preset": None, "economies": dict.fromkeys(ECONOMIES, True)}
        call = ActionCall(configuration.set_rules, {**everything, "settings": settings})
        await self.attempt(GM, PLACES[0], call)
        for user in PLAYERS:
            await self.direct.set(user, currency=12, coins=900, wealth=20, wealth_score=4)
        self.first = (await self.direct.campaign()).head.number + 1


@pytest.mark.parametrize(
    "seed", [1, 2, 3, *(pytest.param(n, marks=pytest.mark.exhaustive) for n in range(4, 40))]
)
async def test_nothing_is_made_or_lost(tmp_path, seed):
    chance = random.Random(seed)
    async with open_store(tmp_path / "play.db") as store:
        runner = ActionRunner(store, shipped_catalogue(), lambda sides: chance.randint(1, sides))
        server = Server(await DirectGame(runner, None).begin(players=len(PLAYERS)), chance)
        carrying = ("none", "bulk", "weight")[seed % 3]
        await server.begin(carrying=carrying, clock=("gm", "real")[seed % 2], pace=24)
        for _ in range(500):
            await server.play()
        assert server.kinds["expedition_end"]
        entries = [each.sealed.entry for each in await store.records.latest(1, 10**6)]
        assert any(entry.person is None for entry in entries) == bool(seed % 2), "settlements"

        ctx = await runner.read_context(server.caller(GM))
        await ordinary.assert_live_entries_add_up(ctx)
        (upload,) = [upload async for upload in export(ctx, 2**25)]
        call = ActionCall(import_campaign, {"old": read_export(upload.data)})
        moved = await runner.create_campaign(caller(GM, channel=20), call)
        changed = {
            each.key.rpartition("/")[2] for each in changes_between(ctx.state, moved.campaign.state)
        }
        assert changed - {"channel"} == {"10", "20", "commitment"}
    await assert_ledger_adds_up(tmp_path / "play.db")
