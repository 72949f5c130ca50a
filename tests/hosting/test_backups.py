import asyncio
import os

import pytest

from bot import cli
from bot.hosting.backup import back_up, check_backups, tend
from bot.hosting.restore import restore
from bot.model.refusals import Refusal
from bot.store import backups, connection, upgrades
from bot.store.store import open_store
from tests.support.clocks import run_for, set_host_clock
from tests.support.live import assert_healthy, live_game
from tests.support.raw import damage, sql


def backed_up(database):
    cli.main(["backup"])
    return list(backups.dated(database))[-1]


def test_a_backup_is_whole_and_for_its_owner_only(database, capsys):
    backup = backed_up(database)
    assert backup.name in capsys.readouterr().out
    assert sql(backup, "SELECT * FROM entries") == sql(database, "SELECT * FROM entries")
    assert os.name == "nt" or backup.stat().st_mode & 0o777 == 0o600
    assert list(backup.parent.iterdir()) == [backup]


def test_a_backup_overwrites_nothing(database):
    cli.main(["backup", "mine.db"])
    for target in ("mine.db", "lootledger.db", "nowhere/mine.db"):
        with pytest.raises(SystemExit, match="Name a new file"):
            cli.main(["backup", target])


def test_a_damaged_or_missing_database_makes_no_backup(database):
    damage(database)
    with pytest.raises(SystemExit, match="malformed"):
        cli.main(["backup"])
    assert not list(backups.folder_of(database).glob("*"))
    backups.remove(database)
    with pytest.raises(SystemExit, match="no database at"):
        cli.main(["backup"])


@pytest.fixture
def tend_after(database, monkeypatch):
    """Start the bot, run it for some days while the host's clock moves, and list the backups."""
    ahead = 0

    async def run(days):
        async with open_store(database) as store:
            run_for(store.timers, days)
            await tend(store.timers, database, 14)
            await store.timers.save_clock()

    def after(days, clock_moves=None):
        nonlocal ahead
        ahead += days if clock_moves is None else clock_moves
        set_host_clock(monkeypatch, ahead)
        asyncio.run(run(days))
        return list(backups.dated(database))

    return after


def test_a_backup_is_made_each_day_and_kept_for_the_stated_days(tend_after):
    (first,) = tend_after(0)
    strangers = [first.with_name(name) for name in ("mine.db", f"other-{first.name}")]
    abandoned = first.with_name(first.name + backups.PARTIAL)
    for path in (*strangers, abandoned):
        path.touch()
    assert tend_after(0) == tend_after(0.9) == [first]
    assert abandoned.exists()
    _, second = tend_after(0.2)
    *_, third = kept = tend_after(12.8)
    assert kept == [first, second, third]
    assert tend_after(0.2) == [second, third]
    assert tend_after(20)[:-1] == [third]
    assert [path.exists() for path in (*strangers, abandoned)] == [True, True, False]


@pytest.mark.parametrize("jump", [365, -365])
def test_a_jump_of_the_clock_deletes_no_backup_and_stops_none(tend_after, jump):
    tend_after(0)
    before = set(tend_after(1.1))
    (misdated,) = set(tend_after(0, clock_moves=jump)) - before
    assert set(tend_after(0, clock_moves=-jump)) == {*before, misdated}
    assert len(tend_after(1.1)) == 4
    assert misdated not in tend_after(13)


def test_backups_go_on_when_the_clock_stands_still_or_the_bot_seldom_runs(tend_after):
    tend_after(0)
    assert len(tend_after(1.1, clock_moves=0)) == 2
    assert len(tend_after(0, clock_moves=7)) == 3


def test_the_doctor_sees_that_backups_have_stopped_whatever_the_clock(database, monkeypatch):
    def check():
        return asyncio.run(check_backups(database))

    set_host_clock(monkeypatch, 365)
    backed_up(database)
    set_host_clock(monkeypatch, 0)
    with pytest.raises(Refusal, match="dated in the future"):
        check()
    backed_up(database)
    assert check().startswith("2 in")
    set_host_clock(monkeypatch, 3.5)
    with pytest.raises(Refusal, match="3 days old"):
        check()
    set_host_clock(monkeypatch, 0)
    for path in backups.dated(database):
        sql(database, "INSERT INTO timers VALUES ('backup', ?, 0)", path.name)
    sql(database, "UPDATE running_clock SET seconds = 4 * 86400")
    with pytest.raises(Refusal, match="4 days old"):
        check()


def test_the_copy_that_a_restore_replaces_behind_a_link_expires(database, tend_after):
    real = database.parent / "volume" / "real.db"
    real.parent.mkdir()
    database.symlink_to(database.rename(real))
    (backup,) = tend_after(0)
    replaced = asyncio.run(restore(backup, database)).replaced
    assert database.is_symlink()
    assert replaced in tend_after(0)
    assert replaced in tend_after(13)
    tend_after(2)
    assert not replaced.exists()


def test_a_migration_is_preceded_by_a_backup(database, monkeypatch):
    script = database.with_name("next.sql")
    script.write_text("CREATE TABLE novelties (name)")
    current = len(upgrades.MIGRATIONS)
    monkeypatch.setattr(upgrades, "MIGRATIONS", [*upgrades.MIGRATIONS, [script]])
    for _ in range(2):
        asyncio.run(connection.prepare(database))
    (backup,) = backups.dated(database)
    assert sql(backup, "PRAGMA user_version") == [(current,)]
    assert sql(database, "PRAGMA user_version") == [(current + 1,)]


def test_a_restore_retires_every_seed_and_keeps_what_it_replaces(database, capsys):
    backup = backed_up(database)
    untouched = backup.read_bytes()
    sql(database, "INSERT INTO facts VALUES ('written', 'since')")
    cli.main(["restore", str(backup)])

    replaced = list(backups.dated(database))[-1]
    assert replaced.name in capsys.readouterr().out
    assert (sql(replaced, "SELECT name FROM facts"), sql(database, "SELECT * FROM facts")) == (
        [("written",)],
        [],
    )
    assert backup.read_bytes() == untouched
    assert sql(database, "SELECT count(DISTINCT secret) FROM seeds WHERE id = 2") == [(2,)]
    assert sql(database, "SELECT topics FROM entries WHERE number = 13") == [(" k:restore ",)] * 2
    assert not list(database.parent.glob("*restoring*"))
    asyncio.run(assert_healthy(database))


@pytest.mark.parametrize("mishap", [damage, backups.remove])
def test_a_restore_brings_back_a_damaged_or_lost_database(database, mishap):
    backup = backed_up(database)
    mishap(database)
    cli.main(["restore", str(backup)])
    assert sql(database, "SELECT count(*) FROM entries") == [(26,)]


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (damage, "malformed"),
        (backups.remove, "no database at"),
        (lambda path: path.write_bytes(b""), "is empty"),
        (lambda path: path.write_text("My notes. " * 50), "not a database"),
        (lambda path: sql(path, "PRAGMA user_version = 99"), "newer release"),
    ],
)
def test_a_bad_backup_leaves_the_database_alone(database, spoil, said):
    backup, before = backed_up(database), database.read_bytes()
    spoil(backup)
    with pytest.raises(SystemExit, match=said):
        cli.main(["restore", str(backup)])
    assert database.read_bytes() == before


async def test_a_restore_after_a_crash_keeps_the_last_commits_and_tells_the_table(tmp_path):
    async with live_game(tmp_path / "live.db") as live:
        backup = await back_up(live.database)
        async with live.start():
            number, shown = (await live.ask()).entry
        replaced = (await restore(backup, live.database)).replaced
        async with live.start():
            receipt = await live.ask()
    assert sql(replaced, "SELECT number FROM entries WHERE hex(hash) LIKE ?", f"{shown}%") == [
        (number,)
    ]
    assert f"#{number} The host restored this campaign from a backup" in receipt.text
    await assert_healthy(live.database)
