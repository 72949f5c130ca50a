from pathlib import Path

from benchmarks.standin.gateway import IDENTIFY, RESUME
from benchmarks.standin.process import spawned
from benchmarks.venues import MAX_CAMPAIGNS_PER_SERVER, Venue
from tests.support.live import CAMPAIGNS, eventually
from tests.support.raw import sql


async def test_a_removal_during_a_disconnect_that_cannot_resume_is_noticed(live):
    def departed():
        return live.query("SELECT subject FROM timers WHERE kind = 'departed'")

    leaving = Venue(MAX_CAMPAIGNS_PER_SERVER)
    live.discord.guilds.channels[leaving.guild] = [leaving.channel]
    async with live.start():
        await live.discord.ask(leaving.gm, live.discord.commands.run("campaign create", name="X"))
        await eventually(lambda: live.query("SELECT * FROM memberships"))
        live.discord.gateway.drop(can_resume=False)
        await live.discord.remove_bot(leaving.guild)
        await eventually(departed)
        assert (await live.ask()).entry
    assert live.discord.gateway.handshakes == [IDENTIFY, RESUME, IDENTIFY]
    assert departed() == [(f"{CAMPAIGNS + 1}#1",)]


async def test_deleting_the_lock_file_lets_no_second_process_start(live, bot):
    Path(f"{live.database}.lock").unlink()
    for _ in range(2):
        async with spawned(live.discord, live.database) as second:
            assert await second.exit_code() == 1
        assert "Another Lootledger process" in second.output
    assert (await live.ask()).entry


async def test_a_month_purges_a_server_that_left_but_not_one_with_only_the_commands(live):
    guilds, leaving = live.discord.guilds, Venue(MAX_CAMPAIGNS_PER_SERVER)
    guilds.commands_only.add(Venue(0).guild)
    guilds.channels[leaving.guild] = [leaving.channel]
    async with live.start():
        assert (await live.run(leaving.gm, "campaign create", name="X")).entry
        await eventually(lambda: live.query("SELECT * FROM memberships"))
        await live.discord.remove_bot(leaving.guild)
        await eventually(lambda: live.query("SELECT * FROM timers"))
    sql(live.database, "UPDATE running_clock SET seconds = seconds + 31 * 86400")
    async with live.start():
        await eventually(lambda: len(live.query("SELECT id FROM campaigns")) == CAMPAIGNS)
        assert (await live.ask()).entry
    assert live.query("SELECT DISTINCT guild_id FROM campaigns") == [(Venue(0).guild,)]
