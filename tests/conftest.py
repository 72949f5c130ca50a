import logging

import pytest
import simcord
from hypothesis import HealthCheck, settings

from bot.app import create_bot
from bot.engine.runner import ActionRunner
from bot.formats.catalogue.shipped import shipped_catalogue
from bot.store.store import open_store

pytest.register_assert_rewrite("tests.support")

from tests.support.direct_game import DirectGame  # noqa: E402
from tests.support.game import Game  # noqa: E402
from tests.support.ledger_check import assert_ledger_adds_up  # noqa: E402
from tests.support.states import Script  # noqa: E402

pytest_plugins = ["tests.support.engines"]

SETTLE_SECONDS = 120  # SimCord's limit is for a bot that hangs, not for a busy machine

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
async def server(location, caplog):
    """A server with people but no campaign. Afterwards, no bug was logged and the books balance."""
    database, dice = location, Script()
    env = simcord.Env(create_bot(database, dice=dice), shard_count=1, settle_timeout=SETTLE_SECONDS)
    await env.start()
    yield Game(env, database, dice)
    await env.bot.close()
    await env.shutdown()
    env.raise_errors()
    assert not [
        record
        for record in caplog.get_records("call")
        if record.levelno >= logging.ERROR and record.exc_info
    ]
    await assert_ledger_adds_up(database)


@pytest.fixture
async def game(server):
    return await server.begin()


@pytest.fixture
async def direct(location):
    async with open_store(location) as store:
        yield await DirectGame(ActionRunner(store, shipped_catalogue()), location).begin()
    await assert_ledger_adds_up(location)
