import pytest

from tests.support.live import live_game


@pytest.fixture
async def live(tmp_path):
    """Afterwards the books agree with the receipts, and no log holds a bug or a secret."""
    async with live_game(tmp_path / "live.db") as game:
        yield game
    await game.assert_sound()
    logs = "".join(path.read_text("utf-8") for path in tmp_path.glob("*.log"))
    seeds = [secret for (secret,) in game.query("SELECT secret FROM seeds")]
    secrets = [game.discord.token, "reply-token", *map(bytes.hex, seeds), *map(repr, seeds)]
    assert [secret for secret in secrets if secret in logs] == []
    assert "Traceback" not in logs


@pytest.fixture
async def bot(live):
    async with live.start() as bot:
        yield bot
