"""Checking an installation without changing it, whether or not the bot is running."""

import shutil
from collections.abc import Awaitable, Callable

import msgspec

from bot.actions.campaign.audit import check_ledger
from bot.formats.catalogue.shipped import shipped_catalogue
from bot.hosting.backup import check_backups
from bot.model.refusals import Refusal
from bot.model.text import plural
from bot.settings import BACKUP_DAYS, HAS_FILE_MODES, TOKEN, Settings
from bot.store.inspection import inspection

Check = Callable[[Settings], Awaitable[str]]  # says what is right, or refuses with what is wrong

SPARE_BYTES = 50 * 2**20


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
    path = settings.database
    async with inspection(path) as stored:
        if damage := await stored.damage():
            raise Refusal("\n  ".join([f"{path} is damaged. Restore a backup.", *damage]))
    if HAS_FILE_MODES and path.stat().st_mode & 0o044:
        raise Refusal(f"Other users can read the live seeds. Run: chmod 600 {path}*")
    size, free = path.stat().st_size, shutil.disk_usage(path).free
    if free < size + SPARE_BYTES:
        raise Refusal(f"Only {free // 2**20:,} MB is free, too little for a backup.")
    return f"{path} is sound, {size / 2**20:,.1f} MB with {free // 2**20:,} MB free"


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
    return await check_backups(settings.database)


CHECKS: dict[str, Check] = {
    "Settings": _settings,
    "Catalogue": _catalogue,
    "Database": _database,
    "Ledgers": _ledgers,
    "Backups": _backups,
}
