import asyncio
import os

import pytest

from benchmarks.stores import fill


@pytest.fixture
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.startswith(("DISCORD_", "LOOTLEDGER_")):
            monkeypatch.delenv(name)
    return tmp_path


@pytest.fixture
def database(empty_folder):
    """Two campaigns of twelve entries, where the command line looks by default."""
    path = empty_folder / "lootledger.db"
    asyncio.run(fill(path, 2, 12))
    return path
