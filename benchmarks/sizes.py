"""How big each measurement is."""

from bot.model.frozen import Frozen

IN_FLIGHT = 100


class Sizes(Frozen):
    rounds: int = 5
    searches_per_round: int = 2_000
    small_store: int = 100
    large_store: int = 10_000
    entries_per_campaign: int = 100
    accounts: int = 10_000
    round_seconds: float = 2.0
    postgresql: bool = True
    huge_entries: int = 100_000
    samples: int = 100
    long_samples: int = 3
    usual_samples: int = 500


FULL = Sizes()
QUICK = Sizes(
    rounds=3,
    searches_per_round=1_500,
    large_store=1_000,
    round_seconds=1.0,
    postgresql=False,
    huge_entries=5_000,
    samples=5,
    long_samples=1,
    usual_samples=100,
)
QUICK_NOTE = (
    f"Quick run. The large store has {QUICK.large_store:,} campaigns, which fit in memory, and Red "
    "runs without PostgreSQL, its faster driver: that flatters the last two ratios. The huge "
    f"campaign has {QUICK.huge_entries:,} entries, and samples are few."
)
