"""Stretches of a ledger: an evening, an expedition, or all between two dates."""

from bot.catalogue import matching
from bot.engine.read_context import ReadContext
from bot.formats.dates import read_period
from bot.ledger import topics
from bot.ledger.written import time_of
from bot.model.frozen import Frozen, replace
from bot.model.refusals import Refusal
from bot.model.text import name_key, quoted
from bot.store.searches import Search

EVENING_GAP_SECONDS = 6 * 60 * 60
MAX_SEARCHED = 50_000  # entries, so that a search for something rare has a fixed cost
MAX_EXPEDITIONS = 200
FIRST_OF_PLAY = 2  # the first entry is the opening balance, which may be a whole imported campaign


class Span(Frozen):
    """Entries by their numbers, with both ends included. 0 means any expedition, or none."""

    first: int
    last: int
    expedition: int = 0
    character: int | None = None

    @property
    def size(self) -> int:
        return max(0, self.last - self.first + 1)

    @property
    def search(self) -> Search:
        about = (topics.expedition(self.expedition),) if self.expedition else ()
        return Search(self.first, self.last, about, character=self.character)


async def between_dates(ctx: ReadContext, since: str | None, until: str | None = None) -> Span:
    campaign, now = ctx.campaign, time_of(ctx.caller.interaction_id)
    start = None if since is None else read_period(since, now).start
    stop = None if until is None else read_period(until, now).stop
    if start is not None and start > now:
        raise Refusal(f"{quoted(since or '')} is still to come. Dates are in UTC.")
    if start is not None and stop is not None and start >= stop:
        raise Refusal(f"{quoted(since or '')} is after {quoted(until or '')}. Swap the two dates.")
    head, first_at = campaign.head.number, ctx.records.index.first_at
    return Span(
        1 if start is None else await first_at(campaign.id, start, head),
        head if stop is None else await first_at(campaign.id, stop, head) - 1,
    )


async def evening(ctx: ReadContext, last: int, character: int | None = None) -> Span:
    """The latest up to that entry in which the character, or else any character, took part."""
    recent = Span(max(FIRST_OF_PLAY, last - MAX_SEARCHED), last, character=character)
    search = replace(recent.search, any_character=True)
    played = await ctx.records.index.newest(ctx.campaign.id, search)
    if played is None:
        return Span(last + 1, last, character=character)
    first = await ctx.records.index.after_gap(ctx.campaign.id, played, EVENING_GAP_SECONDS)
    return Span(first, played, character=character)


async def of_expedition(ctx: ReadContext, expedition: int, within: Span) -> Span:
    """The part of `within` from the expedition's start to its end."""

    async def entry_of(kind: str, first: int) -> int | None:
        about = (topics.kind(kind), topics.expedition(expedition))
        search = Search(first, ctx.campaign.head.number, about)
        return await ctx.records.index.newest(ctx.campaign.id, search)

    start = await entry_of("expedition_start", 1) or 1  # an imported one began in another ledger
    end = None if expedition in ctx.state.expeditions else await entry_of("expedition_end", start)
    last = min(within.last, end or within.last)
    return Span(max(within.first, start), last, expedition, within.character)


async def expeditions(ctx: ReadContext) -> list[int]:
    """Those under way, and then those that have ended, the latest first."""
    head = ctx.campaign.head.number
    search = Search(head - MAX_SEARCHED, head, (topics.kind("expedition_end"),))
    ends = await ctx.records.find(ctx.campaign.id, search, MAX_EXPEDITIONS)
    ended = (number for record in ends if (number := record.sealed.entry.expedition))
    return list(dict.fromkeys([*ctx.state.expeditions, *ended]))


async def find_expedition(ctx: ReadContext, typed: str) -> int:
    """Of namesakes, the latest."""
    known = {name_key(ctx.campaign.words(each)): each for each in reversed(await expeditions(ctx))}
    if found := known.get(name_key(typed)):
        return found
    message = f"This campaign has had no recent expedition called {quoted(typed)}."
    names = map(ctx.campaign.words, known.values())
    raise matching.not_found(
        typed, names, message, "Pick one of the suggestions, or search by date."
    )
