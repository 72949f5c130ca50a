import discord
import pytest

from bot.actions.campaign import privacy
from bot.model import limits
from bot.model.frozen import replace
from bot.store.store import Store
from tests.support.clocks import run_for
from tests.support.raw import sql


async def delete(game, at=None):
    question = (await game.gm("campaign delete", at=at)).tells("Delete", "/campaign restore")
    return await game.gm.press(question, "Confirm")


async def wait(game, days):
    bot = game.env.bot
    await game.env.settle()
    await bot.retention.sweep()
    run_for(bot.runner.store.timers, days)
    await bot.retention.sweep()


def is_kept(game):
    return bool(sql(game.database, "SELECT 1 FROM campaigns"))


async def test_a_deleted_campaign_comes_back_whole_in_another_channel(game):
    await game.give("Mira", "Crowbar")
    card = await game.ana("give", to="Thorn", item="Crowbar")
    before, old = await game.campaign(), game.channel
    (await delete(game)).shows("Ashfall is deleted", "/campaign restore", "/campaign import")
    (await game.ana("sheet")).tells("no campaign", "/campaign restore", "/campaign import")
    (await game.bo.press(card, "Accept")).tells("no campaign")
    (await game.gm("campaign create", name="Next")).shows()
    (await game.gm("campaign restore", campaign="Ashfall")).tells("already has a campaign")
    await game.restart()

    game.channel = game.guild.create_text_channel("new")
    (await game.gm("campaign restore", campaign="ashfall")).shows("Ashfall is back", "2 characters")
    after = await game.campaign()
    assert replace(after.state.shared, channels={old.id: True}) == before.state.shared
    assert (after.state.characters, after.cards, after.seed, after.head.number) == (
        before.state.characters,
        before.cards,
        before.seed,
        before.head.number + 2,
    )
    for number in (after.head.number, after.head.number - 1):
        (await game.gm("gm undo", entry=str(number))).tells(f"#{number} cannot be undone")


@pytest.mark.both_engines
async def test_only_its_gms_and_server_managers_see_or_restore_it(game):
    crew = game.guild.create_role("Crew")
    admins = game.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
    await game.gm("campaign gm", action="add", who=crew)
    for person in (game.person("Deputy", crew), game.person("Admin", admins)):
        await delete(game)
        assert await game.ana.suggestions("campaign restore", "campaign") == {}
        (await game.ana("campaign restore", campaign="Ashfall · no. 1")).tells("Only a GM")
        (await game.gm("campaign channel", action="add", campaign="Ashfall")).tells("restore")
        (name,) = (await person.suggestions("campaign restore", "campaign", "ash")).values()
        (await person("campaign restore", campaign=name)).shows("is back")


async def test_restoring_takes_no_place_from_another_campaign_without_manage_channels(game):
    await game.gm("campaign gm", action="add", who=game.cy.actor)
    await delete(game)
    await game.gm("campaign create", name="Next")
    (await game.cy("campaign restore", campaign="Ashfall", at=game.thread())).tells("Manage Chan")


@pytest.mark.both_engines
async def test_namesakes_can_be_told_apart(game):
    await delete(game)
    await wait(game, 10.5)
    await game.gm("campaign create", name="Ashfall")
    await delete(game)
    newer, older = await game.gm.suggestions("campaign restore", "campaign")
    assert newer == "Ashfall · no. 2, 0 characters, last entry #2, 30 days left"
    assert older == "Ashfall · no. 1, 2 characters, last entry #4, 20 days left"
    assert list(await game.gm.suggestions("campaign restore", "campaign", older)) == [older]
    (await game.gm("campaign restore", campaign="Ashfall")).tells("more than one", newer, older)
    (await game.gm("campaign restore", campaign="Other")).tells("no deleted campaign called")
    (await game.gm("campaign restore", campaign=older)).shows("2 characters")


async def test_a_delete_button_deletes_only_its_own_campaign(game):
    question = await game.gm("campaign delete")
    await delete(game)
    await game.gm("campaign create", name="Next")
    (await game.gm.press(question, "Confirm")).tells("no longer in this channel")


async def test_a_keystroke_loads_no_campaign(game, monkeypatch):
    other = game.guild.create_text_channel("other")
    await game.gm("campaign create", name="Other", at=other)
    await delete(game, at=other)
    monkeypatch.delattr(Store, "load")
    for command, name in (("campaign restore", "Other"), ("campaign channel", "Ashfall")):
        (label,) = await game.gm.suggestions(command, "campaign")
        assert label.startswith(name)
    monkeypatch.undo()


async def test_it_is_purged_after_thirty_days_of_running_across_restarts(game):
    await delete(game)
    for _ in range(2):
        await wait(game, 14.9)
        await game.restart()
    await wait(game, 0)
    assert is_kept(game)
    await wait(game, 0.3)
    assert not is_kept(game)
    assert b"Ashfall" not in game.database.read_bytes()
    (await game.gm("campaign restore", campaign="Ashfall")).tells("/campaign import")


async def test_deleting_again_starts_the_thirty_days_again(game):
    await delete(game)
    await wait(game, 29)
    await game.gm("campaign restore", campaign="Ashfall")
    await delete(game)
    await wait(game, 29)
    assert is_kept(game)


async def test_forgetting_reaches_a_deleted_campaign_and_does_not_delay_its_purge(game):
    await delete(game)
    await wait(game, 20)
    await privacy.forget(game.env.bot.runner, game.ana.actor.id)
    assert not sql(game.database, "SELECT 1 FROM people WHERE user_id = ?", game.ana.actor.id)
    assert not sql(game.database, "SELECT 1 FROM texts WHERE instr(CAST(state AS TEXT), 'Mira')")
    await wait(game, 11)
    assert not is_kept(game)


async def test_deleting_makes_room_but_not_without_end(game, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CAMPAIGNS_PER_SERVER", 1)
    other = game.guild.create_text_channel("other")
    (await game.gm("campaign create", name="Second", at=other)).tells("/campaign delete")
    await delete(game)
    (await game.gm("campaign create", name="Second")).shows()
    await delete(game)
    (await game.gm("campaign create", name="Third")).tells("at most 2", "/campaign restore")
    (await game.gm("campaign restore", campaign="Ashfall", at=other)).shows()


@pytest.mark.parametrize(("days", "kept"), [(29.9, True), (30.1, False)])
async def test_a_server_that_removes_the_bot_is_purged_after_thirty_days(game, days, kept):
    await wait(game, 100)
    game.env.backend.remove_guild(game.guild.id)
    await wait(game, days)
    assert is_kept(game) == kept


async def test_a_server_that_plays_on_without_the_bot_as_a_member_is_never_purged(game):
    bot = game.env.bot
    await wait(game, 0)
    bot._connection._remove_guild(bot.get_guild(game.guild.id))
    await wait(game, 29)
    assert sql(game.database, "SELECT kind FROM timers") == [("departed",)]
    await game.ana.suggestions("search", "item")
    await wait(game, 1_000)
    assert is_kept(game)
    assert not sql(game.database, "SELECT * FROM memberships")


async def test_an_outage_is_no_removal(game):
    await wait(game, 0)
    game.env.backend.emit("GUILD_DELETE", {"id": str(game.guild.id), "unavailable": True})
    await wait(game, 31)
    assert is_kept(game)


async def test_upkeep_erases_what_expired_buttons_held(game):
    await game.env.bot.runner.store.pending.put(game.ana.actor.id, b"typed")
    await wait(game, 0)
    assert sql(game.database, "SELECT body FROM pending") == [(b"typed",)]
    sql(game.database, "UPDATE pending SET expires = 0")
    await wait(game, 0)
    assert not sql(game.database, "SELECT 1 FROM pending")
