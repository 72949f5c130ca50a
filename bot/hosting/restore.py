"""Going back to a backup."""

import asyncio
from pathlib import Path

from bot.actions.campaign.seeds import retire_seed
from bot.engine.commit import append
from bot.hosting.lock import sole_use
from bot.model.frozen import Frozen, replace
from bot.model.outcome import RuleResult
from bot.model.refusals import Refusal
from bot.store import backups
from bot.store.connection import read_existing
from bot.store.inspection import inspection
from bot.store.store import Store, open_store

HEADLINE = "The host restored this campaign from a backup"
AT_ONCE = 100


class Restored(Frozen):
    campaigns: int
    replaced: Path | None  # where the former database is kept


async def restore(backup: Path, database: Path) -> Restored:
    """All the work is done on a copy, so a failure leaves the database as it was."""
    staged = Path(f"{database.resolve()}.restoring")
    with sole_use(database):
        try:
            backups.remove(staged)
            async with read_existing(backup) as source:
                await backups.copy(source, staged)
            campaigns = await _retire_seeds(staged)
            return Restored(campaigns, await asyncio.to_thread(backups.swap, database, staged))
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
