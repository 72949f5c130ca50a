"""Several processes on one PostgreSQL database."""

import asyncio
import signal

import pytest

from benchmarks.standin.payloads import Member
from benchmarks.venues import hero
from bot.settings import DATABASE, SHARDS
from bot.store.postgresql import locks
from bot.store.postgresql.connection import connected
from bot.store.postgresql.link import BOT_NAME
from bot.store.shards import ALL_SERVERS
from tests.support.fleet import fleet_member
from tests.support.live import eventually

DM_CHANNEL = 77
WAITING = "Waiting for another Lootledger process"


async def test_a_rolling_deploy_waits_for_the_old_process_even_with_other_shards(
    fleet, tmp_path, address
):
    old = fleet[0]
    async with (
        old.start() as leaving,
        fleet_member(tmp_path / "new", address, 0, f"{(old.venues[0].guild >> 22) % 4}/4") as new,
        new.spawn() as arriving,
    ):
        await eventually(lambda: WAITING in arriving.output)
        last, _ = (await old.ask()).entry
        assert not new.discord.gateway.handshakes
        leaving.process.terminate()
        assert await leaving.exit_code() == 0
        await arriving.connected()
        assert (await new.ask()).entry[0] == last + 1


async def test_a_process_that_hangs_loses_its_shards_and_stops_when_it_wakes(
    fleet, tmp_path, address
):
    old = fleet[0]
    async with old.start() as hung, fleet_member(tmp_path / "new", address, 0) as new:
        last, _ = (await old.ask()).entry
        hung.process.send_signal(signal.SIGSTOP)
        async with new.start():
            assert (await new.ask(2)).entry[0] == last + 1
            await old.search(3)
            hung.process.send_signal(signal.SIGCONT)
            assert await hung.exit_code() == 1
            assert (await new.ask(4)).entry[0] == last + 2
    assert "Another Lootledger process took over" in hung.output


@pytest.mark.parametrize("is_bot", [True, False], ids=["bot", "restore"])
async def test_only_a_bot_that_hangs_within_a_statement_loses_its_shards(
    address, monkeypatch, is_bot
):
    async with connected(address) as hung, connected(address) as waiting:
        if is_bot:
            await hung.execute(f"SET application_name = '{BOT_NAME} 1'")
        assert await locks.take_shards(hung, ALL_SERVERS)
        await hung.execute("SET idle_in_transaction_session_timeout = 100; BEGIN")
        await hung.prepare("SELECT 1")  # the server now waits for the rest, and is not idle
        await asyncio.sleep(0.3)
        assert not await locks.take_shards(waiting, ALL_SERVERS)
        monkeypatch.setattr(locks, "SILENCE_SECONDS", 0.1)
        assert await locks.take_shards(waiting, ALL_SERVERS) == is_bot


async def test_forgetting_reaches_the_cache_of_the_process_that_has_the_campaign(fleet):
    first, second = fleet
    venue = second.venues[0]

    async def party_without(seat):
        async with asyncio.timeout(60):
            while hero(seat) in (text := (await second.run(venue.gm, "party")).text):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        return text

    async with first.start(), second.start():
        assert hero(1) in (await second.run(venue.gm, "party")).text
        in_dm = Member(0, DM_CHANNEL, venue.player(1).user)
        assert hero(1) in (await first.run(in_dm, "privacy show")).text
        assert (await second.ask(2)).entry
        question = await first.run(in_dm, "privacy forget")
        assert "forgotten" in (await first.press(in_dm, question, "forget")).text
        assert hero(2) in await party_without(1)

        code, said = await first.cli("forget", str(venue.player(2).user))
        assert (code, "erased from 1 campaign" in said) == (0, True)
        assert hero(3) in await party_without(2)
        assert "Someone has left" in (await second.ask(3)).text


async def test_each_process_judges_only_its_own_servers(fleet):
    first, second = fleet
    staying, leaving = second.venues

    def timed():
        return first.query("SELECT subject FROM timers WHERE kind = 'departed'")

    async with second.start():
        await eventually(lambda: len(first.query("SELECT * FROM memberships")) == 2)
        await second.discord.remove_bot(leaving.guild)
        await eventually(timed)
    first.query("UPDATE running_clock SET seconds = seconds + 31 * 86400")
    async with first.start():
        await eventually(lambda: len(first.query("SELECT * FROM memberships")) == 4)
        await first.discord.remove_bot(first.venues[1].guild)
        await eventually(lambda: len(timed()) > 1)
    assert sorted(timed()) == [("2#10",), ("4#10",)]
    assert len(first.query("SELECT id FROM campaigns")) == 4
    async with second.start():
        await eventually(lambda: len(first.query("SELECT id FROM campaigns")) == 3)
    assert (staying.guild,) in first.query("SELECT guild_id FROM campaigns")


async def test_processes_that_start_together_set_up_and_sync_once(tmp_path, address):
    async with (
        fleet_member(tmp_path / "both", address, 0) as live,
        live.spawn() as first,
        live.spawn(**{SHARDS: "1/2"}) as second,
    ):
        await eventually(lambda: "Invite" in first.output and "Invite" in second.output)
        assert (first.output + second.output).count("Synced") == 1
        _, said = await live.cli("doctor")
        assert "these shards running: 0/2, 1/2" in said
        code, said = await live.cli(**{DATABASE: address.url.replace("@", "wrong@")})
        assert (code, "password authentication failed" in said) == (1, True)
