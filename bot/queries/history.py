"""Looking back through the ledger."""

import re

from bot.catalogue import matching
from bot.engine.read_context import ReadContext
from bot.ledger import topics
from bot.ledger.entries import Entry
from bot.ledger.movements import Movements, movements
from bot.model.frozen import Frozen, replace
from bot.model.refusals import NeedsChoice
from bot.model.text import format_1_key, listed, name_key, quoted
from bot.queries import spans
from bot.queries.effects import void_numbers
from bot.queries.holdings import definitions_held
from bot.queries.spans import MAX_SEARCHED
from bot.store.searches import Search

PER_PAGE = 10
KINDS = (
    *("search", "boost", "barter", "buy", "sell", "licence", "onhand", "wealthroll"),
    *("grouppurchase", "give", "trade", "stash", "spend", "use", "item"),
    *("loot", "haul", "table", "improve", "set", "time", "market", "battle", "shop"),
    *("expedition_start", "expedition", "expedition_end"),
    *("character", "catalogue", "rules", "undo"),
)


class Query(Frozen):
    character: str | None = None
    item: str | None = None
    kind: str | None = None
    user_id: int | None = None
    since: str | None = None
    until: str | None = None
    expedition: str | None = None
    up_to: int | None = None  # an entry's number, to go on from where a search stopped


class Line(Frozen):
    entry: Entry
    receipt: str | None
    moved: Movements  # only of the item, if one was asked about
    is_void: bool


class Found(Frozen):
    lines: list[Line]
    has_more: bool
    stopped_at: int | None  # the oldest entry that was searched, if older ones might match


async def look_back(ctx: ReadContext, query: Query, page: int) -> Found:
    key, is_whole = _item_key(ctx, query.item) if query.item is not None else (None, False)
    wanted = await _search(ctx, query, key, is_whole)
    search = replace(wanted, first=max(wanted.first, wanted.last - MAX_SEARCHED + 1))
    records = await ctx.records.find(ctx.campaign.id, search, PER_PAGE + 1, page * PER_PAGE)
    if query.item and key and not (records or is_whole or search.first > wanted.first):
        _offer_near_misses(ctx, query.item, key)
    entries = [(record.sealed.entry, record.receipt) for record in records[:PER_PAGE]]
    newest, oldest = (entries[0][0].number, entries[-1][0].number) if entries else (0, 0)
    void = await void_numbers(ctx, oldest, newest) if entries else set()
    lines = [
        Line(entry, receipt, _moved(entry, key), entry.number in void) for entry, receipt in entries
    ]
    has_more = len(records) > PER_PAGE
    is_cut_short = not has_more and search.first > wanted.first
    return Found(lines, has_more, search.first if is_cut_short else None)


async def _search(ctx: ReadContext, query: Query, key: str | None, is_whole: bool) -> Search:
    span = await spans.between_dates(ctx, query.since, query.until)
    span = replace(span, last=min(span.last, query.up_to or span.last))
    if query.character is not None:
        who = ctx.find_character(query.character, stash=True, retired=True)
        span = replace(span, character=who.id)
    if query.expedition is not None:
        expedition = await spans.find_expedition(ctx, query.expedition)
        span = await spans.of_expedition(ctx, expedition, span)
    about = list(span.search.topics)
    if query.kind:
        about.append(topics.kind(_kind(query.kind)))
    if query.user_id:
        about.append(topics.person(ctx.campaign.person_of(query.user_id) or 0))
    if key and is_whole:
        about.append(topics.item(key))
    fragment = None if is_whole or not key else format_1_key(key) or key  # as topics hold it
    return replace(span.search, topics=tuple(about), item_fragment=fragment)


def _offer_near_misses(ctx: ReadContext, typed: str, key: str) -> None:
    """Part of a real name is no misspelling, even if nothing has happened to that item."""
    held = definitions_held(ctx.state.characters.values())
    names = {each.key: each.name for each in (*ctx.catalogue.definitions(secrets=False), *held)}
    if any(key in each for each in names):
        return
    if near := [names[each] for each in matching.near_misses(typed, list(names))]:
        message = f"No entry has {quoted(typed)}. Did you mean one of these?"
        raise NeedsChoice(message, typed, near)


def _kind(typed: str) -> str:
    by_key = {name_key(each): each for each in KINDS}
    if found := by_key.get(name_key(typed)):
        return found
    near = matching.near_names(typed, KINDS)
    message = f"{quoted(typed)} is not a kind of entry. Choose {listed(KINDS, 'or')}."
    raise NeedsChoice(message, typed, near)


def _moved(entry: Entry, item_key: str | None) -> Movements:
    if entry.number < spans.FIRST_OF_PLAY:
        return {}
    changes = entry.changes
    if item_key:
        changes = tuple(
            each for each in changes if each.item and item_key in each.item.definition.key
        )
    return movements(changes)


def _item_key(ctx: ReadContext, typed: str) -> tuple[str, bool]:
    """A listed item's whole name, or else whatever was typed, to be looked for within names."""
    if definition := ctx.catalogue.find(typed, secrets=False):
        return definition.key, True
    name = re.sub(r"\s*(\(.*|×.*)", "", typed[:200].partition(matching.DETAIL)[0])
    return name_key(name) or name_key(typed[:200]) or " ", False
