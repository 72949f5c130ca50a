import os
from pathlib import Path

import pytest

from bot.model.refusals import Refusal
from bot.settings import load_settings, save_token

CLEAN = "# mine\nDISCORD_TOKEN=abc.def\nLOOTLEDGER_DATABASE=données/jeu.db\n"


@pytest.fixture
def env_file(empty_folder):
    return empty_folder / ".env"


@pytest.mark.parametrize(
    "data",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("=abc.def", " = “abc.def” ").encode(),
        CLEAN.replace("DISCORD_TOKEN=", "export discord_token=Bot ").encode(),
    ],
)
def test_a_file_as_people_save_it(env_file, data):
    env_file.write_bytes(data)
    settings = load_settings(env_file)
    assert (settings.token, settings.database) == ("abc.def", Path("données/jeu.db"))
    assert "abc" not in repr(settings)


def test_a_bad_line_is_named_but_not_shown(env_file):
    env_file.write_text("\n\nDISCORD_TOKEN: abc.def\n")
    with pytest.raises(Refusal, match="Line 3") as caught:
        load_settings(env_file)
    assert "abc" not in caught.value.message


def test_the_environment_wins(env_file, monkeypatch):
    env_file.write_text(CLEAN, "utf-8")
    monkeypatch.setenv("DISCORD_TOKEN", "outer")
    assert load_settings(env_file).token == "outer"


def test_saving_a_token_keeps_the_rest_and_hides_the_file(env_file):
    env_file.write_bytes(CLEAN.encode("utf-16"))
    save_token("new.token", env_file)
    settings = load_settings(env_file)
    assert (settings.token, settings.database) == ("new.token", Path("données/jeu.db"))
    assert os.name == "nt" or env_file.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("typed", ["two weeks", "-1", "1.5", "99999"])
def test_a_bad_number_is_refused_with_its_range(env_file, typed):
    env_file.write_text(f"LOOTLEDGER_BACKUP_DAYS={typed}")
    with pytest.raises(Refusal, match=r"LOOTLEDGER_BACKUP_DAYS .* from 0 to 3,650"):
        load_settings(env_file)


def test_the_example_file_states_the_defaults(env_file):
    assert load_settings(Path(__file__).parents[2] / ".env.example") == load_settings(env_file)
