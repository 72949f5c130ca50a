import logging
import os
import subprocess
import sys
from pathlib import Path

import discord
import pytest

from bot import cli
from bot.hosting.logs import TokenRedactor
from bot.settings import load_settings
from tests.support.raw import sql


@pytest.fixture(autouse=True)
def no_discord(empty_folder, monkeypatch):
    async def reject(self, token):
        raise discord.LoginFailure

    monkeypatch.setattr(discord.http.HTTPClient, "static_login", reject)


def at_a_terminal(monkeypatch, typed):
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("getpass.getpass", lambda _: typed)


def test_no_token_and_no_terminal():
    with pytest.raises(SystemExit, match=r"DISCORD_TOKEN.*lootledger demo"):
        cli.main([])


def test_a_typed_token_is_saved_and_a_rejected_one_gets_a_sentence(monkeypatch, capsys):
    at_a_terminal(monkeypatch, " abc.def ")
    with pytest.raises(SystemExit, match="Discord rejected the token"):
        cli.main([])
    assert load_settings().token == "abc.def"
    printed = capsys.readouterr().out
    assert "developers/applications" in printed
    assert "abc.def" not in printed


@pytest.mark.parametrize("has_file_modes", [True, False])
def test_the_saved_token_is_called_private_only_where_it_is(monkeypatch, capsys, has_file_modes):
    at_a_terminal(monkeypatch, "abc.def")
    monkeypatch.setattr(cli, "HAS_FILE_MODES", has_file_modes)
    with pytest.raises(SystemExit):
        cli.main([])
    assert ("Only you can read it" in capsys.readouterr().out) == has_file_modes


def test_enter_opens_the_demo_which_names_its_extra_if_missing(monkeypatch):
    at_a_terminal(monkeypatch, "")
    monkeypatch.setattr(cli, "find_spec", lambda _: None)
    with pytest.raises(SystemExit, match="`demo` extra"):
        cli.main([])


def test_verify_needs_no_token_no_database_and_no_discord(empty_folder):
    (empty_folder / "notes.txt").write_text("Not a ledger")
    program = "import sys; sys.modules['discord'] = None; from bot.cli import main; main()"
    ran = subprocess.run(
        [sys.executable, "-c", program, "verify", "notes.txt"], capture_output=True, text=True
    )
    assert ran.stderr.startswith("notes.txt is not a valid ledger file")
    assert [path.name for path in empty_folder.iterdir()] == ["notes.txt"]


def test_a_logged_error_does_not_quote_a_reply_token():
    error = OSError("Cannot write to /interactions/12/aW50ZXJh-Y3_Rpb24/callback")
    record = logging.makeLogRecord({"exc_info": (OSError, error, None)})
    assert TokenRedactor().format(record).endswith("/interactions/12/…/callback")


def test_forget_erases_a_person_by_their_id(database, capsys):
    known = "SELECT user_id FROM people WHERE user_id IS NOT NULL"
    (user,), *others = sql(database, known)
    cli.main(["forget", str(user)])
    assert f"User {user} is erased" in capsys.readouterr().out
    assert set(sql(database, known)) == set(others) - {(user,)}


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere file names are always Unicode")
@pytest.mark.parametrize(("utf8", "said"), [("0", "Set PYTHONUTF8=1"), ("1", "Backed up to")])
def test_an_accented_database_path_under_an_ascii_locale(database, utf8, said):
    database.rename("données.db")
    Path(".env").write_text("LOOTLEDGER_DATABASE=données.db\n", "utf-8")
    variables = {"LC_ALL": "C", "PYTHONUTF8": utf8, "PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-c", "from bot.cli import main; main()", "backup"]
    done = subprocess.run(command, env=variables, capture_output=True, encoding="utf-8")
    assert said in done.stdout + done.stderr
