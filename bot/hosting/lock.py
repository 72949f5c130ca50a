"""One writing process for each SQLite file."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

from filelock import FileLock, Timeout

from bot.model.refusals import Refusal
from bot.store.address import Location
from bot.store.sqlite.occupancy import is_open_elsewhere


def sole_use(database: Location) -> AbstractContextManager[None]:
    """A PostgreSQL server can be shared, and keeps locks of its own."""
    return _lock_file(database) if isinstance(database, Path) else nullcontext()


@contextmanager
def _lock_file(database: Path) -> Iterator[None]:
    """The system drops the lock when the process ends, so a crash leaves nothing to clean up."""
    path = Path(f"{database.resolve()}.lock")
    in_use = Refusal(f"Another Lootledger process is using {database}. Stop it first.")
    # A deleted lock file may still have a holder. SQLite knows, but is asked only then, because
    # it cannot tell the bot from a backup or a doctor that is just reading.
    if not path.exists() and is_open_elsewhere(database):
        raise in_use
    lock = FileLock(path, blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise in_use from None
    except OSError as error:
        raise Refusal(f"The database {database} cannot be opened: {error}.") from None
    try:
        yield
    finally:
        lock.release()
