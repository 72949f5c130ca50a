import pytest

from bot.store.address import Address
from tests.support.fleet import two_shards
from tests.support.live import assert_clean_logs, live_game


@pytest.fixture
async def live(tmp_path, location):
    """Afterwards the books agree with the receipts, and no log holds a bug or a secret."""
    address = location if isinstance(location, Address) else None
    async with live_game(tmp_path / "live.db", address) as game:
        yield game
    await game.assert_sound()
    assert_clean_logs(game)


@pytest.fixture
async def bot(live):
    async with live.start() as bot:
        yield bot


@pytest.fixture
async def fleet(tmp_path, address):
    async with two_shards(tmp_path, address) as members:
        yield members
