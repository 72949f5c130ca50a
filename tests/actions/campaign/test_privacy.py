import asyncio
import sqlite3
from contextlib import closing

import discord
import pytest
import simcord

from bot.actions.campaign import privacy
from bot.actions.campaign.exporting import export
from bot.actions.campaign.importing import import_campaign, read_export
from bot.actions.characters import creation
from bot.app import create_bot
from bot.engine.action_context import ActionCall
from bot.engine.commit import ActionResult
from bot.engine.runner import ActionRunner
from bot.formats.catalogue.shipped import shipped_catalogue
from bot.hosting.forget import forget_user
from bot.hosting.lock import sole_use
from bot.model.frozen import replace
from bot.model.members import Member
from bot.model.refusals import Refusal
from bot.store.store import open_store
from tests.support.direct_game import GM, DirectGame, caller
from tests.support.game import Seen
from tests.support.ledger_check import assert_ledger_adds_up


def on_disk(game):
    return b"".join(
        path.read_bytes() for path in game.database.parent.glob(f"{game.database.name}*")
    )


async def forget(person):
    (await person.press(await person("privacy forget"), "Confirm")).tells("You are forgotten")


async def test_a_forget_leaves_no_trace_and_a_playable_character(game):
    zed = game.person("Zedekiah")
    other = game.guild.create_text_channel("other")
    await game.gm.press(await zed("campaign create", name="Zanzibar Nights", at=other), "Approve")
    await zed("character create", name="Quillon")
    await zed("character rename", name="Quorra")
    await zed("item add", item="Pebble", note="from my xylophonist aunt")
    await zed("use", item="Pebble", target="the wyvernling")
    await zed("spend", resource="grey", amount=1, reason="a jabberwock")
    await zed("character create", name="Unborn Twin")
    offer = await game.ana("give", to="Quorra", resource="grey", amount=1)
    await game.gm("gm undo", entry="8")
    words = ["Zedekiah", "Zanzibar", "Quillon", "Quorra", "xylophonist", "wyvernling", "jabberwock"]
    (await zed("privacy show")).tells(*words)
    traces = [*map(str.encode, [*words, "Unborn", str(zed.actor.id)]), zed.actor.id.to_bytes(8)]
    assert all(trace in on_disk(game) for trace in traces)

    await forget(zed)
    assert [trace for trace in traces if trace in on_disk(game)] == []
    (await zed("privacy show")).tells("Nothing is stored")
    (await game.ana("history")).tells("Someone\nCharacter 1 uses Pebble (junk) on (forgotten)")
    await game.gm("gm assign", character="Character 1", player=game.cy.actor)
    (await game.cy.press(offer, "Accept")).shows("to Character 1")
    (await game.cy("search", item="Candle", dice=[7])).shows("Character 1 searches")


async def test_a_forgotten_players_character_leaves_the_party(game):
    await game.ana("character lend", to=game.cy.actor)
    await game.bo("character lend", to=game.ana.actor)
    await forget(game.ana)

    loot = (await game.gm("gm loot", resource="fine", amount=2, split=True)).shows("has left")
    assert "Ana" not in loot.text
    assert await game.stat("Thorn", "fine_goods") == 2
    assert await game.stat("Character 1", "fine_goods") == 0
    assert (await game.sheet("Thorn")).borrower is None
    (await game.cy("search", item="Candle", character="Character 1")).tells("not yours")
    (await game.bo("party")).tells("Unclaimed", "Character 1", "/gm assign", "/character delete")
    (await game.bo("sheet", character="Character 1")).tells("unclaimed", "/gm assign")


@pytest.mark.parametrize("retires", [False, True])
async def test_forgetting_is_no_way_to_start_afresh(game, retires):
    await game.ana("stash put", resource="grey", amount=2)
    if retires:
        await game.ana("character retire")
    await forget(game.ana)
    request = await game.ana("character create", name="Again")
    request.shows("A request for a GM", "unclaimed")
    (await game.cy.press(await game.cy("sheet"), "Join")).shows("A request for a GM", "unclaimed")
    (await game.gm.press(request, "Approve")).shows("Again joins the party")


@pytest.mark.parametrize("way", ["player", "npc", "delete"])
async def test_joining_is_free_again_once_a_gm_has_dealt_with_the_character(game, way):
    await forget(game.ana)
    if way == "delete":
        await game.gm.press(await game.gm("character delete", character="Character 1"), "Confirm")
    else:
        player = {"player": game.bo.actor} if way == "player" else {}
        (await game.gm("gm assign", character="Character 1", **player)).shows()
    (await game.cy("character create", name="Pike")).shows("Pike joins the party")


async def test_the_entry_names_nobody_and_cannot_be_undone(game):
    await forget(game.ana)
    campaign = await game.campaign()
    (record,) = await game.env.bot.runner.store.records.latest(campaign.id, 1)
    assert (record.sealed.entry.person, record.sealed.entry.interaction) == (None, None)
    (await game.gm("gm undo", entry=str(campaign.head.number))).tells("cannot be undone")


@pytest.mark.parametrize("way", ["assign", "delete"])
async def test_an_undo_cannot_hand_a_character_to_someone_forgotten(game, way):
    if way == "assign":
        await game.gm("gm assign", character="Mira", player=game.cy.actor)
    else:
        await game.gm.press(await game.gm("character delete", character="Mira"), "Confirm")
    taken_away = await game.entries()
    await forget(game.ana)
    (await game.gm("gm undo", entry=str(taken_away))).shows("Unclaimed")
    campaign = await game.campaign()
    assert [campaign.words(each.id) for each in campaign.state.party] == ["Thorn"]
    (await game.ana("character create", name="Again")).shows("A request for a GM")


async def test_a_forgotten_player_leaves_a_group_purchase(game):
    card = await game.bo("grouppurchase", item="Pistol")
    await game.ana.press(card, "Join")
    await forget(game.ana)
    (purchase,) = (await game.campaign()).cards.values()
    assert purchase.members == ((await game.sheet("Thorn")).id,)


async def test_a_campaign_outlives_its_only_gm(game):
    await forget(game.gm)
    (await game.ana("party")).tells("Campaign 1", "Manage Server", "/campaign gm")
    (await game.ana("search", item="Candle", dice=[7])).shows("It has no GM", "/campaign gm")
    managers = game.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    (await game.person("Max", managers)("campaign gm", action="add", who=game.cy.actor)).shows()
    (await game.cy("campaign rename", name="Emberfall")).shows()
    (await game.ana("party")).tells("Emberfall", "GM: Cy")


async def test_privacy_works_in_a_dm(game):
    user = game.ana.actor.user
    assert "You play Mira" in Seen(await user.slash("privacy show")).text
    question = await user.slash("privacy forget")
    done = await user.click(question.response, label="Confirm: forget me")
    assert "You are forgotten" in Seen(done).text
    assert b"Mira" not in on_disk(game)


async def test_gm_roles_are_shown_and_erased(game):
    crew = game.guild.create_role("Crew")
    deputy = game.person("Deputy", crew)
    await game.gm("campaign gm", action="add", who=crew)
    await deputy("gm npc", name="Guard")
    (await deputy("privacy show")).tells(str(crew.id))
    await forget(deputy)
    assert not any(person.roles for person in (await game.campaign()).people.values())


async def test_a_button_that_waits_for_a_press_is_shown_and_erased(game):
    await game.cy("search", item="Quetzalcoatl")
    (await game.cy("privacy show")).tells("1 private message")
    await forget(game.cy)
    (await game.cy("privacy show")).tells("Nothing is stored")


async def test_forgetting_reaches_a_deleted_campaign(game):
    await game.gm.press(await game.gm("campaign delete"), "Confirm")
    (await game.ana("privacy show")).tells("Ashfall (deleted)")
    await forget(game.ana)
    assert b"Mira" not in on_disk(game)
    (await game.bo("party")).tells("no campaign")


async def test_a_list_too_long_for_one_file_says_so(game, monkeypatch):
    monkeypatch.setattr("bot.ui.flows.privacy.MAX_SHOWN_LENGTH", 20)
    assert "Mira" not in (await game.ana("privacy show")).tells("Ashfall", "There is more").text


async def test_forgetting_waits_out_a_busy_table(direct, monkeypatch):
    monkeypatch.setattr("bot.engine.runner.LOCK_SECONDS", 0)
    started, finish = asyncio.Event(), asyncio.Event()

    async def dawdle(ctx):
        started.set()
        await finish.wait()

    busy = asyncio.create_task(direct.do(GM, dawdle))
    await started.wait()
    forgetting = asyncio.create_task(privacy.forget(direct.runner, 2))
    assert not (await asyncio.wait([forgetting], timeout=0.1))[0]
    finish.set()
    await busy
    assert (await forgetting).campaigns == 1


async def test_one_campaign_that_cannot_be_saved_does_not_stop_the_rest(direct, monkeypatch):
    await direct.begin(players=1, channel=11)
    with closing(sqlite3.connect(direct.database, isolation_level=None)) as rival:
        save = direct.runner.store.save

        def save_while_locked(*arguments):
            monkeypatch.undo()
            rival.execute("BEGIN IMMEDIATE")
            saved = save(*arguments)
            saved.when_settled(rival.rollback)
            return saved

        monkeypatch.setattr(direct.runner.store, "save", save_while_locked)
        first = await privacy.forget(direct.runner, 2)
    assert (first.campaigns, first.failed) == (1, 1)
    assert await privacy.forget(direct.runner, 2) == privacy.Forgotten(1, 0, True)


async def forget_as_in_format_1(direct, user):
    def erase(campaign):
        people = campaign.people | {campaign.person_of(user): privacy.NOBODY}
        return ActionResult(replace(campaign, people=people))

    await direct.runner.amend((await direct.campaign()).id, erase)


def assert_released(state):
    assert [each.owner for each in state.characters.values() if each.unclaimed] == [None]
    assert len(state.party) == 5
    assert not any(each.borrower for each in state.characters.values())


async def test_a_format_1_export_leaves_no_forgotten_player_in_the_party(direct):
    await direct.do(3, creation.lend, to=Member(2, "Two"))
    await forget_as_in_format_1(direct, 2)
    (upload,) = [each async for each in export(await direct.runner.read_context(caller(GM)), 2**25)]
    call = ActionCall(import_campaign, {"old": read_export(upload.data)})
    assert_released(
        (await direct.runner.create_campaign(caller(GM, channel=11), call)).campaign.state
    )


async def test_starting_on_a_format_1_database_releases_forgotten_players(direct):
    await direct.do(3, creation.lend, to=Member(2, "Two"))
    await forget_as_in_format_1(direct, 2)
    env = simcord.Env(create_bot(direct.database), shard_count=1)
    await env.start()
    try:
        assert_released((await env.bot.runner.read_context(caller(GM))).state)
    finally:
        await env.bot.close()
        await env.shutdown()


async def test_the_host_can_forget_someone_with_the_bot_stopped(tmp_path):
    database = tmp_path / "host.db"
    with pytest.raises(Refusal, match="no database"):
        await forget_user(database, 2)
    async with open_store(database) as store:
        await DirectGame(ActionRunner(store, shipped_catalogue()), database).begin()
    with sole_use(database), pytest.raises(Refusal, match="Stop it first"):
        await forget_user(database, 2)
    for wrong in (0, -2, 2**63):
        with pytest.raises(Refusal, match="not a Discord user id"):
            await forget_user(database, wrong)
    assert b"User 2" in database.read_bytes()
    assert "erased from 1 campaign" in await forget_user(database, 2)
    assert b"User 2" not in database.read_bytes()
    assert "No campaign knows" in await forget_user(database, 2)
    await assert_ledger_adds_up(database)


async def test_a_forgotten_players_cards_lose_their_words_and_buttons(game):
    theirs = await game.ana("give", to="Thorn", resource="general", amount=1)
    anothers = await game.bo("character create", name="Wren")
    await game.ana.press(await game.ana("privacy forget"), "Confirm")
    assert theirs.shows("no longer open").labels == []
    assert "Mira" not in theirs.text
    assert "Approve" in anothers.offered
