"""Moving the two clocks that decide how long things are kept."""

from datetime import datetime, timedelta

from bot.formats.dates import DAY_SECONDS
from bot.hosting import backup


def run_for(timers, days):
    """As if the bot had been running for this much longer."""
    timers._opened -= days * DAY_SECONDS


def set_host_clock(monkeypatch, days_ahead):
    class Shifted(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) + timedelta(days=days_ahead)

    for module in (backup, backup.backups):
        monkeypatch.setattr(module, "datetime", Shifted)
