"""A bot whose PostgreSQL server is busy or goes away. `-s` prints the slowest answer."""

from contextlib import contextmanager

import pytest

from benchmarks.stores import OPENING_ENTRIES
from bot.settings import BACKUP_DAYS, DATABASE
from bot.store.postgresql.connection import connected
from tests.support.live import assert_healthy, eventually
from tests.support.proxy import proxy_to

pytestmark = pytest.mark.parametrize("location", ["postgresql"], indirect=True)


@contextmanager
def killed(server):
    server.kill()
    try:
        yield
    finally:
        server.start()


def frozen(server):
    return server.frozen()


@pytest.mark.parametrize("outage", [killed, frozen])
async def test_everyone_gets_a_true_answer_and_play_resumes(postgresql, live, bot, outage):
    async with live.crowd(0, until=100):
        with outage(postgresql):
            waiting = list(live.exchanges)
            await eventually(lambda: all(each.replies for each in waiting))
            assert "cannot be reached, so nothing was changed" in (await live.ask()).text
            print(f"Slowest answer: {max(each.seconds for each in live.exchanges):.2f} s")
    await live.recovered()
    assert "is back" in bot.output


@pytest.mark.parametrize(("lost", "is_saved"), [("commit", False), ("answer", True)])
async def test_a_commit_without_an_answer_is_called_unknown(postgresql, live, lost, is_saved):
    async with (
        proxy_to(postgresql, live.location) as proxy,
        live.start(**{DATABASE: proxy.address.url}),
    ):
        proxy.loses = lost
        assert "may or may not" in (await live.ask()).text
        await live.recovered()
    assert len(live.recorded()) == 1 + is_saved
    assert ("You may have missed" in live.texts()[-1]) == is_saved


async def test_a_locked_table_changes_nothing_and_says_so(live, bot):
    async with connected(live.location) as other, other.transaction():
        await other.execute("LOCK entries IN SHARE MODE")
        assert "busy, so nothing was changed" in (await live.ask()).text
    assert (await live.ask()).entry[0] == OPENING_ENTRIES + 1


async def test_the_daily_backup_is_whole_though_people_play(live):
    async with live.start(**{BACKUP_DAYS: ""}) as bot, live.crowd(0, until=20):
        await eventually(lambda: "Backed up" in bot.output)
        assert (await live.cli("backup"))[0] == 0
    daily, manual = sorted((live.database.parent / "backups").iterdir())
    for backup in (daily, manual):
        await assert_healthy(backup)
