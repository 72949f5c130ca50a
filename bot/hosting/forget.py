"""Forgetting a person for the host, when they can no longer ask the bot themselves."""

from pathlib import Path

from bot.actions.campaign import privacy
from bot.engine.runner import ActionRunner
from bot.formats.catalogue.shipped import shipped_catalogue
from bot.hosting.lock import sole_use
from bot.model.refusals import Refusal
from bot.model.text import plural
from bot.store.address import Location
from bot.store.database import database_at
from bot.store.store import open_store

MAX_USER_ID = 2**63 - 1


async def forget_user(database: Location, user_id: int) -> str:
    """Returns what to tell the host. On SQLite the bot must be stopped, as it could not be told."""
    if not 0 < user_id <= MAX_USER_ID:
        raise Refusal(
            f"{user_id} is not a Discord user id. With Developer Mode on, right-click the person "
            "and choose Copy User ID."
        )
    async with database_at(database).snapshot():
        pass  # opening the store would create a database that is missing
    with sole_use(database):
        async with open_store(database) as store:
            forgotten = await privacy.forget(ActionRunner(store, shipped_catalogue()), user_id)
    erased = f"User {user_id} is erased from {plural(forgotten.campaigns, 'campaign')}"
    if forgotten.failed:
        raise Refusal(
            f"{erased}, but {forgotten.failed:,} could not be saved. Check the database, and run "
            "this again."
        )
    is_file = isinstance(database, Path)
    if is_file and not forgotten.is_wiped:
        raise Refusal(
            f"{erased}, but another program is reading the database, so its log file keeps a "
            "copy. Close that program, and run this again."
        )
    if not forgotten.campaigns:
        return f"No campaign knows user {user_id}."
    if not is_file:
        erased += ". PostgreSQL's files keep the old rows until it reuses their space"
    return f"{erased}. Backups keep what they held until they expire or you delete them."
