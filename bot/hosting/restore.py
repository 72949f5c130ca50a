"""Going back to a backup."""

import asyncio
from pathlib import Path

from bot.actions.campaign.reveals import retire_seed
from bot.engine.commit import append
from bot.hosting.lock import sole_use
from bot.model.frozen import Frozen, replace
from bot.model.outcome import RuleResult
from bot.model.refusals import Refusal
from bot.store import backups
from bot.store.address import Location
from bot.store.database import database_at
from bot.store.inspection import inspection
from bot.store.store import Store, open_store

HEADLINE = "The host restored this campaign from a backup"
AT_ONCE = 100


class Restored(Frozen):
    campaigns: int
    replaced: Path | None  # where the former database is kept


async def restore(backup: Path, location: Location) -> Restored:
    """All the work is done on a copy, so a failure leaves the database as it was."""
    database = database_at(location)
    staged = Path(f"{database.path.resolve()}.restoring")
    with sole_use(location):
        try:
            backups.remove(staged)
            await database_at(backup).copy_to(staged)
            campaigns = await _retire_seeds(staged)
            return Restored(campaigns, await database.replace_with(staged))
        except OSError as error:
            raise Refusal(f"The restore failed: {error}.") from error
        finally:
            # Migrating the copy backs it up, which the file being restored makes needless.
            for path in (staged, *backups.dated(staged)):
                backups.remove(path)


async def _retire_seeds(database: Path) -> int:
    """A seed that was live in the backup may have been revealed since."""
    async with open_store(database) as store:
        async with inspection(database) as stored:
            ids = await stored.campaign_ids()
        for start in range(0, len(ids), AT_ONCE):
            await asyncio.gather(*(_retire(store, each) for each in ids[start : start + AT_ONCE]))
    return len(ids)


async def _retire(store: Store, campaign_id: int) -> None:
    before = await store.load(campaign_id)
    draft, (state, outcome) = retire_seed(before, "restore", HEADLINE)
    # The table hears only the headline and the verdict, in the next receipt.
    verdict = f"{outcome.verdict}, and the SHA-256 of the next is {state.commitment}"
    after, sealed = append(draft, before, RuleResult(state, replace(outcome, verdict=verdict)))
    await store.save(before, after, sealed)
