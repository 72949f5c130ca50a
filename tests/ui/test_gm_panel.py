"""A GM's evening by taps on /party."""

import itertools

import discord
import pytest

from bot.actions.gm import adjustments, scenes
from bot.actions.hauls import giving
from bot.actions.shops import editing
from bot.engine.action_context import ActionCall
from bot.engine.read_context import Caller
from bot.model import limits
from bot.model.members import Member
from tests.support.game import text_of
from tests.support.tapping import Tapper

STALE = "nothing was done"


async def test_an_evening_under_mixed(game):
    gm = await Tapper(game.gm).home()
    panel = gm.screen.id
    await gm.tap("Haul")
    (await gm.fill(contents="Rope, 1 level each", reason="Ogre")).did("Reason: Ogre")
    assert gm.screen.id == panel
    assert "Haul: Ogre" in gm.text
    await gm.tap("Loot")
    (await gm.fill(amount="3", resource="Grey", character="split")).did("3 Grey, split")
    assert await game.stat("Mira", "grey_goods") == 3.5

    for menu, said in (
        ("Grant one to…", "gains"),
        ("Warn…", "at risk"),
        ("Revoke one from…", "loses"),
    ):
        await (await gm.home()).tap("Fine")
        assert gm.labels.count("Thorn") == 1  # he has nothing to lose
        await gm.tap("Mira", menu=menu)
        (await gm.fill(reason="The duke")).did(said).did("The duke")

    await game.ana("licence", kind="regulated", take=10)
    (await (await gm.home()).tap("Time", "To the next arrival")).did("Regulated licence")
    await (await gm.home()).tap("Time", "Other…")
    (await gm.fill(days="2", hours="3")).did("2 days 3 hours later")
    (await (await gm.home()).tap("Battle")).did("The battle begins")
    (await gm.tap("Undo", "Undo #")).did("Void: #")
    assert "Battle" in gm.labels
    assert "▲" in (await gm.tap("Recap")).text

    await game.gm("campaign rules", oversight="strict")
    await game.ana("search", item="Crowbar")
    (await (await gm.home()).tap("Mira", "Approve", dice=[8])).did("Found: Crowbar")
    assert "Agreed by Gwen" in gm.text
    assert gm.labels == []


async def test_shops_and_characters_under_coins(server):
    game = await server.begin("coins")
    gm = await Tapper(game.gm).home()
    assert "Fine" not in gm.labels
    (await gm.tap("Market", "Close the market")).did("closed")
    await gm.tap("Open a shop")
    await gm.fill(name="Forge", stock="Dagger x2; restock: never ever")
    assert "Dagger x2; restock: never ever" in str((await gm.tap("Fix it")).form.modal)
    await (await gm.home()).tap("Market", "Open a shop")
    (await gm.fill(name="Forge", stock="Dagger x2")).did("Forge opens")
    await gm.tap("Forge", "Markup")
    assert "Markup +20%" in (await gm.fill(markup="20")).text
    assert "Refill" not in gm.labels
    await (await gm.home()).tap("Market", "Forge", "Edit the stock")
    (await gm.fill(stock="Rope")).did("Rope")
    assert "No shop is open" in (await gm.tap("Close it")).text

    for label, answers, said in (
        ("Give an item", {"item": "Torch", "quantity": "3", "secret": "It hums"}, "Torch"),
        ("Identify", {}, "It hums"),
        ("Take an item", {"quantity": "2"}, "loses"),
        ("Loot", {"amount": "3 gp 5 sp"}, "Loot for Mira"),
        ("Charge", {"amount": "1"}, "loses"),
        ("Set a number", {"stat": "level", "value": "4"}, "Level"),
        ("Pass time", {"hours": "5"}, "for Mira"),
    ):
        await (await gm.home()).tap("Characters", "Mira", label)
        (await gm.fill(**answers)).did(said)
        assert ("hums" in text_of(gm.posted)) == (label == "Identify")
    assert "Level 4" in gm.text
    assert "2 gp 5 sp" in gm.text
    assert await game.pack("Mira") == {"Torch": 1}


async def test_it_follows_the_channels_expedition(server):
    game = await server.begin("coins")
    vault = game.thread(kind=discord.ChannelType.private_thread)
    game.env.backend.add_thread_member(vault.id, game.gm.actor.id)
    gm, opened = Tapper(game.gm, vault), await game.gm("party", at=vault)
    assert opened.offered == ["Expedition", "Share"]
    await gm.tap("Expedition", "Start one here", on=opened.response)
    (await gm.fill(name="Barrow")).did("Barrow sets out")
    await gm.tap("Mira", "Home", "Battle", "Loot")
    await gm.fill(amount="10", character="stash")
    assert "Thorn" not in gm.text
    (await (await gm.home()).tap("Time", "1 day")).did("for Mira")
    assert (await game.sheet("Thorn")).hour == 0
    assert "Mira joins the party" not in (await gm.tap("Undo")).text
    assert "battle" not in (await (await Tapper(game.gm).home()).tap("Undo")).text
    (await (await gm.home()).tap("End battle", "Expedition", "End and split")).did("Barrow")
    assert await game.stat("Mira", "coins") == 1_000


async def test_an_old_panel_outlasts_a_restart_but_not_a_change_or_a_demotion(game):
    await game.gm("campaign gm", action="add", who=game.cy.actor)
    battle, undo, time, haul = [await Tapper(game.cy).home() for _ in range(4)]
    await time.tap("Time")
    await haul.tap("Haul")
    await game.restart()
    await game.gm("gm time", hours=1)
    assert STALE in (await time.tap("1 day")).text
    assert time.posted is None
    (await time.tap("1 day")).did("day 1, 01:00")

    await time.tap("Time")
    await game.gm("campaign gm", action="remove", who=game.cy.actor)
    entries = await game.entries()
    assert "Only a GM" in (await time.tap("1 day")).text
    assert "Only a GM" in (await undo.tap("Undo")).text
    assert STALE in (await haul.fill(contents="Rope")).text
    assert STALE in (await battle.tap("Battle")).text
    assert battle.labels == ["Share"]
    assert await game.entries() == entries


@pytest.mark.parametrize("preset", ["mixed", "score", "tiers"])
async def test_nothing_that_is_offered_is_refused(server, preset):
    game = await server.begin(preset)
    await game.give("Mira", "Dagger")
    gm = Tapper(game.gm)
    for path in ((), ("Characters", "Mira"), ("Market",), ("Time",)):
        for label in (await (await gm.home()).tap(*path)).labels:
            panel = (await (await gm.home()).tap(*path)).screen.id
            await gm.tap(label)
            assert gm.screen.id == panel, gm.text  # a refusal would be a new message
            assert STALE not in gm.text


async def test_every_page_fits_discord_with_a_full_cast_and_the_longest_names(game):
    """SimCord refuses a message or a form that passes any of Discord's limits."""

    def longest(number):
        return f"{number:03}".ljust(limits.MAX_NAME_LENGTH, "*")

    async def do(action, /, **options):
        who = game.gm.actor
        caller = Caller(next(ids), game.guild.id, (game.channel.id,), who.id, who.name)
        await game.env.bot.runner.perform(caller, ActionCall(action, options))

    ids = itertools.count(discord.utils.time_snowflake(game.env.now()) + 2**21)
    for number in range(limits.MAX_CHARACTERS - 2):
        await do(scenes.create_npc, name=longest(number))
    for number in range(30):
        await do(editing.open_shop, name=longest(number), stock="Rope", markup=100, here=True)
        await do(scenes.assign, character=longest(number), player=Member(number + 1, "_" * 32))
        await do(adjustments.fine, character=longest(number), action="grant")
    await do(giving.give_haul, contents="Rope", reason="*" * limits.MAX_NOTE_LENGTH)
    for action in ("warn", "grant"):
        await do(adjustments.fine, character=longest(0), action=action)
    await game.gm("campaign rules", oversight="strict")
    await game.ana("search", item="Crowbar")

    gm = await Tapper(game.gm).home()
    assert len(gm.screen.components) == 5
    assert (await gm.tap("Loot")).form
    await gm.tap("Next", "Time", "Home", "Undo", "Next", "Home", "Market", "001", "Home", "Fine")
    assert len(gm.screen.components) == 5
    await (await gm.tap("Find by name")).fill(character=longest(497))
    assert "497" in (await (await gm.tap("497")).fill()).text
    await (await gm.tap("Home", "Characters", "Find by name")).fill(character=longest(496))
    await (await gm.tap("Home", "Expedition", "Start one here")).fill(name=longest(0))
    await (await gm.home()).tap("Expedition", "Add by name")
    (await gm.fill(character=longest(495))).did("495")
