"""One writing process for each database."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.model.refusals import Refusal


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """The system drops the lock when the process ends, so a crash leaves nothing to clean up."""
    lock = FileLock(f"{database.resolve()}.lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise Refusal(f"Another Lootledger process is using {database}. Stop it first.") from None
    except OSError as error:
        raise Refusal(f"The database {database} cannot be opened: {error}.") from None
    try:
        yield
    finally:
        lock.release()
