"""Upgrading a database of format 1. `-m exhaustive -n0 -s` does it at full size."""

import asyncio
import sqlite3
import subprocess
import sys
from hashlib import sha256

import pytest

from bot.hosting.restore import restore
from bot.queries.verification import check_ledger
from bot.store import backups, connection, packing
from bot.store.store import open_store
from tests.support import heavy
from tests.support.format_1 import ENTRIES, lengthen, released_database
from tests.support.ledger_check import assert_ledger_adds_up
from tests.support.raw import sql

UPGRADE = """
import asyncio, os, pathlib, sys
from bot.store import connection, upgrades

def report(progress, show=upgrades.report):
    show(progress)
    if sys.argv[2] in progress:
        os.kill(os.getpid(), 9)

upgrades.report, upgrades.SECONDS_BETWEEN_REPORTS = report, 0
asyncio.run(connection.prepare(pathlib.Path(sys.argv[1])))
print(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
"""


def upgrade(database, killed_at="never"):
    command = [sys.executable, "-c", UPGRADE, database, killed_at]
    return subprocess.run(command, capture_output=True, text=True)


async def checked_head(database):
    async with open_store(database) as store:
        return (await check_ledger(await store.load(1), store.records)).head


@pytest.mark.skipif(not heavy.CAN_MEASURE, reason="peak memory is read from /proc")
@pytest.mark.parametrize("pairs", [1_500, pytest.param(500_000, marks=pytest.mark.exhaustive)])
def test_it_survives_kills_shows_progress_and_takes_little_memory(tmp_path, pairs):
    database = released_database(tmp_path)
    head, entries = lengthen(database, pairs), ENTRIES + 2 * pairs
    size = database.stat().st_size

    assert upgrade(database, killed_at=": 2,000 of").returncode == -9
    assert sql(database, "PRAGMA user_version") == [(1,)]
    assert sql(database, "SELECT count(*) FROM entries") == [(entries,)]
    backups.remove(*backups.dated(database))

    done = upgrade(database)
    assert f"1,000 of {entries:,} entries" in done.stderr
    peak_mb = int(done.stdout) / 1024
    assert peak_mb < heavy.CAP_MB
    assert database.stat().st_size < size / 2
    print(f"Peak {peak_mb:.0f} MB; {size:,} bytes became {database.stat().st_size:,}")
    assert asyncio.run(checked_head(database)).hash == head


@pytest.mark.parametrize("step", ["Backing up", "1 of 1 campaigns", "Compacting"])
def test_a_kill_at_any_other_step_loses_nothing(tmp_path, step):
    database = released_database(tmp_path)
    assert upgrade(database, killed_at=step).returncode
    assert asyncio.run(checked_head(database)).number == ENTRIES


async def test_every_entry_keeps_its_bytes_hash_and_receipt_and_gains_its_time(tmp_path):
    database = released_database(tmp_path)
    lengthen(database, 1)
    before = sql(database, "SELECT number, interaction_id, receipt, hash, body FROM entries")
    await connection.prepare(database)
    after = sql(
        database, "SELECT number, interaction_id, receipt, lower(hex(hash)), body FROM entries"
    )
    assert [(*row[:-1], packing.unpack(row[-1])) for row in after] == before
    assert sql(database, "SELECT datetime(max(time), 'unixepoch') FROM entries") == [
        ("2022-07-22 11:22:59",)
    ]
    assert sql(database, "SELECT id, entry FROM seeds") == [(1, 1), (2, 33)]


async def test_a_backup_of_format_1_can_be_restored(tmp_path):
    backup, database = released_database(tmp_path), tmp_path / "live.db"
    await restore(backup, database)
    assert (await checked_head(database)).number == ENTRIES + 1
    assert sql(backup, "PRAGMA user_version") == [(1,)]
    await assert_ledger_adds_up(database)


async def test_a_damaged_sheet_stops_the_upgrade_and_changes_nothing(tmp_path):
    database = released_database(tmp_path)
    sql(database, "UPDATE packs SET state = CAST('{' AS BLOB) WHERE id = 3")
    with pytest.raises(connection.UnusableDatabase, match="cannot be opened"):
        await connection.prepare(database)
    assert sql(database, "PRAGMA user_version") == [(1,)]


async def test_an_old_sqlite_is_refused_by_name(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 36, 0))
    with pytest.raises(connection.UnusableDatabase, match=r"needs SQLite 3\.37 or newer"):
        await connection.prepare(tmp_path / "new.db")


async def test_commits_are_flushed_through_the_drive_on_macos(tmp_path):
    async with connection.connect(tmp_path / "new.db") as opened:
        assert await opened.execute_fetchall("PRAGMA fullfsync") == [(1,)]


def test_the_packing_dictionary_never_changes():
    assert sha256(packing.DICTIONARY).hexdigest()[:16] == "1b26fcc54bc0ef82"
