import asyncio

import pytest

from benchmarks.standin.payloads import APPLICATION
from benchmarks.standin.process import spawned
from benchmarks.standin.server import SERVER_ERROR
from bot import settings
from bot.hosting.backup import back_up
from bot.hosting.restore import restore
from bot.model.refusals import Refusal
from bot.store import backups
from tests.support.live import assert_healthy, eventually

HUNG_SECONDS = 9  # waiting for a silent gateway takes 10; the benchmarks time a real stop


async def stop(bot):
    bot.process.terminate()
    assert await asyncio.wait_for(bot.process.wait(), HUNG_SECONDS) == 0


@pytest.mark.both_engines
async def test_sigterm_under_load_sends_every_receipt_and_exits_cleanly(live, bot):
    async with live.crowd(0, until=100):
        await stop(bot)
    assert live.receipts() == live.recorded()


async def test_sigterm_does_not_wait_for_a_discord_that_has_stopped_answering(live, bot):
    live.discord.faults["reply"].extend([SERVER_ERROR] * 5)
    live.discord.gateway.go_silent()
    await live.search()
    await eventually(live.recorded)
    await stop(bot)
    live.discord.faults.clear()
    async with live.start():
        assert "You may have missed" in (await live.ask()).text


async def test_a_first_start_prints_the_invite_link_and_makes_the_daily_backup(live):
    variables = {settings.BACKUP_DAYS: "", settings.MAX_COMMANDS_PER_MINUTE: "1"}
    async with live.start(**variables) as bot:
        assert f"oauth2/authorize?client_id={APPLICATION}" in bot.output
        await eventually(lambda: backups.dated(live.database))
        answers = [(await live.ask()).text for _ in range(3)]  # the minute may turn once
        assert any("at most 1 command" in answer for answer in answers)


async def test_a_bot_that_keeps_restarting_waits_rather_than_use_its_last_identifies(live):
    live.discord.identifies.update(remaining=100, reset_after=3_600_000)
    async with spawned(live.discord, live.database) as bot:
        await eventually(lambda: "Waiting 60 minutes" in bot.output)
        await stop(bot)
    assert not live.discord.gateway.handshakes


async def test_a_rejected_token_gets_one_sentence(live):
    async with spawned(live.discord, live.database, **{settings.TOKEN: "not.the.one"}) as bot:
        assert await bot.exit_code() == 1
    (line,) = bot.output.splitlines()
    assert line.startswith("Discord rejected the token.")


async def test_a_running_bot_can_be_backed_up_but_not_joined_or_restored_over(live, bot):
    async with live.crowd(0, until=50):
        backup = await back_up(live.database)
    await assert_healthy(backup)
    with pytest.raises(Refusal, match="Another Lootledger process"):
        await restore(backup, live.database)
    async with spawned(live.discord, live.database) as second:
        assert await second.exit_code() == 1
    assert "Another Lootledger process" in second.output
    assert len(live.discord.gateway.handshakes) == 1
