"""Checking an installation without changing it, whether or not the bot is running."""

from collections.abc import Awaitable, Callable

import msgspec

from bot.formats.catalogue.shipped import shipped_catalogue
from bot.hosting.backup import check_backups
from bot.model.refusals import Refusal
from bot.model.text import plural
from bot.queries.verification import check_ledger
from bot.settings import BACKUP_DAYS, TOKEN, Settings
from bot.store.database import database_at
from bot.store.inspection import inspection

Check = Callable[[Settings], Awaitable[str]]  # says what is right, or refuses with what is wrong


async def examine(settings: Settings) -> int:
    """Print a line for each check, and return how many failed."""
    passed = [await report(name, check(settings)) for name, check in CHECKS.items()]
    return passed.count(False)


async def report(name: str, finding: Awaitable[str]) -> bool:
    try:
        print(f"ok       {name}: {await finding}", flush=True)
    except Refusal as problem:
        print(f"PROBLEM  {name}: {problem.message}", flush=True)
        return False
    return True


async def _settings(settings: Settings) -> str:
    if not settings.token:
        raise Refusal(f"{TOKEN} is not set.")
    return f"{TOKEN} is set; --online asks Discord whether it is right"


async def _catalogue(_: Settings) -> str:
    return plural(len(shipped_catalogue().definitions(secrets=True)), "item")


async def _database(settings: Settings) -> str:
    async with inspection(settings.database):  # which refuses an older format
        return await database_at(settings.database).check()


async def _ledgers(settings: Settings) -> str:
    entries, problems = 0, []
    async with inspection(settings.database) as stored:
        ids = await stored.campaign_ids()
        for campaign_id in ids:
            try:
                checked = await check_ledger(await stored.campaign(campaign_id), stored.records)
                entries += checked.head.number
            except (Refusal, msgspec.DecodeError) as problem:
                problems.append(f"Campaign {campaign_id}: {problem}")
    if problems:
        raise Refusal("\n  ".join([f"{len(problems):,} of {len(ids):,} do not hold.", *problems]))
    return (
        f"every hash, die and balance holds in {plural(len(ids), 'campaign')} (entries: "
        f"{entries:,})"
    )


async def _backups(settings: Settings) -> str:
    if not settings.backup_days:
        return f"daily backups are turned off by {BACKUP_DAYS}"
    if not settings.shards.is_first:
        return "daily backups are made by the process that runs shard 0"
    return await check_backups(settings.database)


CHECKS: dict[str, Check] = {
    "Settings": _settings,
    "Catalogue": _catalogue,
    "Database": _database,
    "Ledgers": _ledgers,
    "Backups": _backups,
}
