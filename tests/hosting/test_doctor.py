import os

import pytest

from bot import cli
from bot.store import backups
from tests.support.raw import damage, edit_entries, edit_members, sql


@pytest.fixture
def healthy(database, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "abc.def")
    cli.main(["backup"])
    return database


def test_a_sound_installation_passes_untouched(healthy, capsys):
    before = healthy.read_bytes()
    cli.main(["doctor"])
    printed = capsys.readouterr().out
    assert "2 campaigns (entries: 24)" in printed
    assert "abc.def" not in printed
    assert healthy.read_bytes() == before


def edit(how, old, new):
    return lambda path: how(path, old, new, "campaign_id = 2")


def run(statement):
    return lambda path: sql(path, statement)


def age_the_backup(path):
    (backup,) = backups.dated(path)
    backup.rename(backup.with_name(f"{path.name}-20200101T000000.000000Z-daily.db"))


@pytest.mark.parametrize(
    ("mishap", "said"),
    [
        (edit(edit_entries, "Knife", "Sword"), "Campaign 2: Entry 8 was edited"),
        (edit(edit_members, "1000000", "1000001"), "closing balance is 1000001"),
        (edit(edit_members, "stats", "stets"), "Campaign 2: Object contains unknown"),
        (run("DELETE FROM entries WHERE number = 5"), "Entry 5 is missing"),
        (run("DELETE FROM entries"), "rows are missing"),
        (run("UPDATE seeds SET secret = zeroblob(32)"), "commits to a seed other than"),
        (run("DELETE FROM campaigns WHERE id = 2"), "a campaign that does not exist"),
        (damage, "PROBLEM  Database"),
        (backups.remove, "no database at"),
        (age_the_backup, "days old"),
        (lambda _: os.environ.pop("DISCORD_TOKEN"), "DISCORD_TOKEN is not set"),
        pytest.param(
            lambda path: path.chmod(0o644),
            "Other users can read",
            marks=pytest.mark.skipif(os.name != "posix", reason="it has no such modes"),
        ),
    ],
)
def test_each_problem_is_named_and_fails_the_run(healthy, capsys, mishap, said):
    mishap(healthy)
    with pytest.raises(SystemExit, match="failed"):
        cli.main(["doctor"])
    assert said in capsys.readouterr().out
