"""The operator's settings and commands, on PostgreSQL."""

import asyncio
from itertools import product
from pathlib import Path

import pytest

from benchmarks.postgresql import USER
from bot import cli
from bot.hosting.restore import restore
from bot.model.refusals import Refusal
from bot.settings import DATABASE, SHARDS, load_settings
from bot.store import backups, schema, upgrades
from bot.store import database as databases
from bot.store.address import locate
from bot.store.connection import newest_format
from bot.store.shards import Shards
from bot.store.store import open_store
from tests.support.format_1 import ENTRIES, released_database
from tests.support.live import assert_healthy
from tests.support.raw import sql

URL = "postgresql://loot:hunter2@127.0.0.1/games"


@pytest.fixture
def on_server(database, address, monkeypatch):
    """The settings name a server, to which the two campaigns of `database` have been moved."""
    monkeypatch.setenv(DATABASE, address.url)
    monkeypatch.setenv("DISCORD_TOKEN", "abc.def")
    sql(database, "UPDATE sqlite_sequence SET seq = 40")
    sql(database, "INSERT INTO pending VALUES (1, 'token', 5, 9, x'00ff')")
    cli.main(["restore", str(database)])
    return address


def contents(database):
    return {
        table.name: sorted(sql(database, f"SELECT {', '.join(table.names)} FROM {table.name}"))
        for table in schema.tables(newest_format())
    }


async def next_id(database):
    async with open_store(database) as store:
        await store.pending.put(5, b"another")
        return await store.new_id()


def test_a_backup_moves_everything_to_the_server_and_back(on_server, database, capsys):
    assert sql(on_server, "SELECT count(*) FROM entries") == [(26,)]
    cli.main(["backup"])
    (backup,) = Path("backups").iterdir()
    assert backup.stat().st_mode & 0o777 == 0o600
    assert contents(backup) == contents(on_server)
    assert sql(backup, "SELECT sql FROM sqlite_schema") == sql(
        database, "SELECT sql FROM sqlite_schema"
    )
    cli.main(["doctor"])
    assert "2 campaigns (entries: 26)" in capsys.readouterr().out

    asyncio.run(restore(backup, Path("back.db")))
    asyncio.run(assert_healthy(Path("back.db")))
    assert [asyncio.run(next_id(each)) for each in (on_server, Path("back.db"))] == [41, 41]


def test_a_restore_keeps_what_it_replaces_and_needs_every_process_stopped(on_server, tmp_path):
    released, before = released_database(tmp_path), contents(on_server)

    async def restore_under_a_running_shard():
        async with open_store(on_server, Shards((3,), 4)):
            await restore(released, on_server)

    with pytest.raises(Refusal, match="Stop it first"):
        asyncio.run(restore_under_a_running_shard())
    assert contents(asyncio.run(restore(released, on_server)).replaced) == before
    assert sql(on_server, "SELECT count(*) FROM entries") == [(ENTRIES + 1,)]
    asyncio.run(assert_healthy(on_server))


def test_a_migration_runs_once_after_a_backup_and_an_older_release_refuses_it(
    on_server, monkeypatch
):
    script, before = Path("next.sql"), contents(on_server)
    script.write_text("CREATE TABLE novelties (name TEXT) STRICT")

    async def start_two():
        await asyncio.gather(*(databases.database_at(on_server).prepare() for _ in range(2)))

    with monkeypatch.context() as patch:
        patch.setattr(upgrades, "MIGRATIONS", [*upgrades.MIGRATIONS, [script]])
        asyncio.run(start_two())
        assert contents(on_server) == before | {"novelties": []}
    schema.tables.cache_clear()
    (backup,) = backups.dated(databases.database_at(on_server).path)
    assert contents(backup) == before
    with pytest.raises(SystemExit, match="newer release"):
        cli.main([])


def test_a_role_that_owns_only_the_schema_can_do_everything(database, address, postgresql):
    sql(address, "CREATE ROLE tenant LOGIN PASSWORD 'p@ss/word'")
    tenant = locate(address.url.replace(f"{USER}:{postgresql.password}", "tenant:p%40ss%2Fword"))
    with pytest.raises(Refusal, match="permission denied for database"):
        asyncio.run(restore(database, tenant))
    sql(address, "CREATE SCHEMA lootledger AUTHORIZATION tenant")
    for _ in range(2):
        asyncio.run(restore(database, tenant))
    asyncio.run(assert_healthy(tenant))
    assert asyncio.run(next_id(tenant)) == 3


@pytest.mark.parametrize(
    ("mishap", "said"),
    [
        ("DELETE FROM entries WHERE number = 5", "Entry 5 is missing"),
        ("DROP SCHEMA lootledger CASCADE", "is empty"),
        ("DROP TABLE format", "another program's tables"),
    ],
)
def test_the_doctor_names_each_problem(on_server, postgresql, capsys, mishap, said):
    sql(on_server, mishap)
    with pytest.raises(SystemExit, match="failed"):
        cli.main(["doctor"])
    printed = capsys.readouterr().out
    assert said in printed
    assert postgresql.password not in printed


@pytest.mark.parametrize(
    "typed",
    [
        *(URL.replace("hunter2", f"hun{mark}ter2") for mark in "@/#?["),
        URL.replace("hunter2", "123/hunter2"),
        URL.replace("postgresql", "mysql"),
        URL.replace("://", ":/"),
        f"jdbc:{URL}",
        "host=localhost password=hunter2",
    ],
)
def test_a_bad_address_is_refused_unquoted_and_makes_no_file(empty_folder, monkeypatch, typed):
    monkeypatch.setenv(DATABASE, typed)
    with pytest.raises(SystemExit, match="USER:PASSWORD@HOST") as caught:
        cli.main(["backup"])
    assert "ter2" not in str(caught.value)
    assert not list(empty_folder.iterdir())


def test_an_address_prints_without_its_password_and_names_its_extra(empty_folder, monkeypatch):
    monkeypatch.setenv(DATABASE, f' "{URL.replace("postgresql", "postgres")}?password=hunter2" ')
    assert repr(load_settings()) == "Settings(database=postgresql://127.0.0.1/games)"
    monkeypatch.setattr(databases, "find_spec", lambda _: None)
    with pytest.raises(SystemExit, match="needs the `postgresql` extra"):
        cli.main(["backup"])


def test_shards_are_read_and_need_postgresql(empty_folder, monkeypatch):
    monkeypatch.setenv(SHARDS, "0-2, 5 / 8")
    with pytest.raises(Refusal, match="needs PostgreSQL"):
        load_settings()
    monkeypatch.setenv(DATABASE, URL)
    assert load_settings().shards == Shards((0, 1, 2, 5), 8)
    for typed in ("3", "0-8/8", "3-1/8", "0/0", "-1/2", "0-99999/100000"):
        monkeypatch.setenv(SHARDS, typed)
        with pytest.raises(Refusal, match="such as 0-3/8"):
            load_settings()


def test_shards_of_different_counts_overlap_when_a_server_is_in_both():
    every = [Shards((shard,), count) for count in range(1, 7) for shard in range(count)]
    for one, other in product(every, repeat=2):
        shared = any(one.has(n << 22) and other.has(n << 22) for n in range(60))
        assert one.overlap(*other.ids, other.count) == shared
