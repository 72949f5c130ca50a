import discord
import pytest

from bot import cli
from bot.settings import load_settings


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "LOOTLEDGER_DATABASE"):
        monkeypatch.delenv(name, raising=False)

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


def test_enter_opens_the_demo_which_names_its_extra_if_missing(monkeypatch):
    at_a_terminal(monkeypatch, "")
    monkeypatch.setattr(cli, "find_spec", lambda _: None)
    with pytest.raises(SystemExit, match="`demo` extra"):
        cli.main([])
