"""The one write path: lock, load, decide, commit, and only then tell anyone."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.catalogue.index import Catalogue
from bot.engine.action_context import ActionCall, ActionContext
from bot.engine.caller_place import at_callers_place, without_place
from bot.engine.catalogues import Catalogues
from bot.engine.commit import ActionResult
from bot.engine.execution import decide
from bot.engine.locks import CampaignLocks
from bot.engine.read_context import Caller, ReadContext
from bot.engine.registry import ACTIONS
from bot.engine.remedies import explain
from bot.engine.settlement import settlement
from bot.ledger.dice import commitment, fair_dice, new_seed
from bot.model.campaign import Campaign
from bot.model.frozen import replace
from bot.model.outcome import Dice
from bot.model.refusals import NoCampaign, Refusal
from bot.model.state import PRESETS, new_state
from bot.store.store import Store
from bot.store.writer import Job, StaleRevision

LOCK_SECONDS = 1.5
DEFER_SECONDS = 2.0
WARM_UP_SECONDS = 0.1  # after which no other campaign is begun
MAX_REPEATS = 50

WhenSlow = Callable[[], Awaitable[None]]


class ActionRunner:
    def __init__(self, store: Store, shipped: Catalogue, dice: Dice | None = None) -> None:
        self.store = store
        self._catalogues = Catalogues(shipped)
        self._dice = dice
        self._locks = CampaignLocks()

    async def warm_up(self) -> None:
        """Load and index the campaigns that were played last, so that their tables do not wait."""
        deadline = time.monotonic() + WARM_UP_SECONDS
        for campaign_id in await self.store.directory.played_last():
            with suppress(Refusal, ValueError):  # its own next command will report it
                self._catalogues.of(await self.store.load(campaign_id)).warm_up()
            if time.monotonic() > deadline:
                return

    async def read_context(self, caller: Caller) -> ReadContext:
        """The campaign as last committed, for looking only."""
        campaign = await self._load(self._campaign_id(caller), caller)
        return self.reader_of(at_callers_place(campaign, caller), caller)

    def reader_of(self, campaign: Campaign, caller: Caller) -> ReadContext:
        return ReadContext(campaign, caller, self._catalogues.of(campaign), self.store.records)

    async def perform(
        self,
        caller: Caller,
        call: ActionCall,
        when_slow: WhenSlow | None = None,
        campaign_id: int | None = None,
        when_settled: Callable[[ActionResult], None] | None = None,
    ) -> ActionResult:
        """In the caller's channel, unless `campaign_id` names another campaign on that server.

        Whatever a real clock has made due is committed first, and passed to `when_settled`.
        """
        started = asyncio.get_running_loop().time()
        wanted = campaign_id or self._campaign_id(caller)
        while True:
            with await self._locks.acquire(wanted, LOCK_SECONDS) as lock:
                before = await self._load(wanted, caller)
                if not campaign_id and not before.state.channels:  # deleted while this waited
                    raise NoCampaign
                if caller.in_private_thread and not _suits_private_thread(before, caller, call):
                    self.require_public(caller)
                due = settlement(before, caller.interaction_id, self._dice)
                done = due or await self._decide(
                    at_callers_place(before, caller), before, caller, call
                )
                change = before, without_place(done.campaign), done.sealed
                if done.sealed and done.sealed.is_large:
                    saved = lock.until(await self.store.save_large(*change))
                else:
                    saved = lock.until(self.store.save(*change))
            await _await_commit(saved, started, None if due else when_slow)
            if due is None:
                return done
            (when_settled or self._mark_unseen)(due)

    def _mark_unseen(self, done: ActionResult) -> None:
        self.store.mark_unseen(done.campaign.id, [done.campaign.head.number])

    async def purge(self, campaign_id: int, is_due: Callable[[Campaign], bool]) -> bool:
        """Begin to erase the campaign for good, if it is still due once it is locked."""
        with await self._locks.acquire(campaign_id) as lock:
            campaign = await self.store.load(campaign_id)
            if not is_due(campaign):
                return False
            saved = lock.until(self.store.delete(campaign))
        await saved
        return True

    async def amend(
        self, campaign_id: int, change: Callable[[Campaign], ActionResult]
    ) -> ActionResult:
        """A change that no interaction asked for. It waits for the lock with no time limit.

        The campaign may be another process's, and if that writes first the change is made anew.
        """
        for _ in range(MAX_REPEATS):
            with suppress(StaleRevision):
                return await self._amend(campaign_id, change)
        raise StaleRevision

    async def _amend(
        self, campaign_id: int, change: Callable[[Campaign], ActionResult]
    ) -> ActionResult:
        with await self._locks.acquire(campaign_id) as lock:
            before = await self.store.load(campaign_id)
            done = change(before)
            saved = lock.until(self.store.save(before, done.campaign, done.sealed))
        await saved
        return done

    async def create_campaign(
        self, caller: Caller, call: ActionCall, when_slow: WhenSlow | None = None
    ) -> ActionResult:
        """Run an action on a blank campaign. If two race for a channel, the database picks one."""
        started = asyncio.get_running_loop().time()
        self.require_vacant(caller)
        seed = new_seed()
        state = replace(
            new_state(PRESETS["mixed"]),
            commitment=commitment(seed),
            channels={caller.places[0]: True},
        )
        blank = Campaign(await self.store.new_id(), caller.guild_id, state, seed)
        async with self.store.directory.room_for_campaign(caller.guild_id):
            done = await self._decide(blank, None, caller, call)
            saved = await self.store.save_large(None, done.campaign, done.sealed)
            await _await_commit(saved, started, when_slow)
        return done

    def require_public(self, caller: Caller) -> None:
        if caller.in_private_thread and self.store.campaign_at(caller.places[0]) is None:
            raise Refusal(
                "Rolls and changes are for the whole table to see, so none can be made from a "
                "private thread. Use the campaign's channel."
            )

    def require_vacant(self, caller: Caller) -> None:
        if self.store.campaign_at(caller.places[0]) is not None:
            raise Refusal(
                "This channel already has a campaign. Use another, or free it with "
                "/campaign channel."
            )

    def _campaign_id(self, caller: Caller) -> int:
        for place in caller.places:
            if (campaign_id := self.store.campaign_at(place)) is not None:
                return campaign_id
        raise NoCampaign

    async def _load(self, campaign_id: int, caller: Caller) -> Campaign:
        campaign = await self.store.load(campaign_id)
        if campaign.guild_id != caller.guild_id:
            raise NoCampaign
        return campaign

    async def _decide(
        self, campaign: Campaign, before: Campaign | None, caller: Caller, call: ActionCall
    ) -> ActionResult:
        dice = self._dice or fair_dice(campaign.seed, str(caller.interaction_id))
        ctx = ActionContext(
            campaign, caller, self._catalogues.of(campaign), self.store.records, call, dice
        )
        try:
            return await decide(ctx, before)
        except Refusal as refusal:
            explain(refusal, ctx, ctx.call)
            raise


def _suits_private_thread(campaign: Campaign, caller: Caller, call: ActionCall) -> bool:
    """Its members are the whole table of an expedition that is played there."""
    return (
        bool(campaign.state.expedition_in(caller.places[0])) or ACTIONS.of(call.action).opens_place
    )


async def _await_commit(saved: Job, started: float, when_slow: WhenSlow | None) -> None:
    if when_slow is None:
        return await saved
    deferring: list[asyncio.Future[None]] = []
    timer = asyncio.get_running_loop().call_at(
        started + DEFER_SECONDS, lambda: deferring.append(asyncio.ensure_future(when_slow()))
    )
    try:
        await saved
    finally:
        timer.cancel()
        for deferral in deferring:  # the reply must know whether it is the first
            await deferral
