"""The buttons on a refusal: each one would work, and lasts until it is used."""

import asyncio

import pytest

from bot.model.refusals import Refusal
from bot.store import pending


async def test_no_licence_is_offered_while_one_is_on_its_way(game):
    await game.set("Mira", wealth=20)
    await game.ana("licence", kind="regulated")
    refusal = (await game.ana("buy", item="House")).tells("is issued in 1 day")
    assert refusal.labels == ["Black market: Value +1, 1 day"]


async def test_no_licence_is_offered_for_what_even_a_20_cannot_buy(game):
    await game.set("Mira", wealth=4)
    refusal = (await game.ana("buy", item="House")).tells("A licence would not help", "Even a 20")
    assert refusal.labels == []


async def test_no_barter_is_offered_in_battle_or_for_the_stashs_shortfall(game):
    (await game.ana("stash take", resource="grey", amount=1)).tells("the stash has 0")
    assert (await game.ana("stash take", resource="grey", amount=1)).labels == []
    await game.set("Mira", general_goods=0)
    assert len((await game.ana("search", item="Candle")).labels) == 2
    await game.gm("gm battle", action="start")
    assert (await game.ana("search", item="Candle")).tells("That takes 1 General").labels == []


async def test_a_refused_button_leaves_its_neighbour_and_a_used_one_does_not(game):
    await game.set("Mira", general_goods=0)
    refusal = await game.ana("search", item="Candle")
    await game.set("Mira", grey_goods=0)
    await game.restart()
    (await game.ana.press(refusal, "Barter 1 Grey")).tells("Mira has 0")
    (await game.ana.press(refusal, "Barter 1 Obscure")).shows("Mira barters")
    (await game.ana.press(refusal, "Barter 1 Obscure")).tells("has been used")


@pytest.mark.both_engines
async def test_two_presses_at_once_use_a_button_once(direct):
    store = direct.runner.store.pending
    token = await store.put(2, b"once")

    async def press(user):
        try:
            async with store.use(user, token) as body:
                return body
        except Refusal:
            return None

    assert await press(3) is None
    assert await asyncio.gather(press(2), press(2)) == [b"once", None]


@pytest.mark.both_engines
async def test_one_persons_buttons_crowd_out_only_their_own(direct, monkeypatch):
    store = direct.runner.store.pending
    other = await store.put(3, b"kept")
    await asyncio.gather(*(store.put(2, b"x") for _ in range(pending.MAX_PER_PERSON + 20)))
    assert await store.count(2) == pending.MAX_PER_PERSON
    for _ in range(3):
        await store.put(2, bytes(pending.MAX_BYTES_PER_PERSON // 2))
    assert await store.count(2) == 2
    assert await store.get(3, other) == b"kept"
    monkeypatch.setattr(pending.time, "time", lambda: 2**40)
    await store.expire()
    assert await store.count(3) == 0
