"""Looking back through the ledger."""

import re
from typing import Literal

from bot.catalogue import matching
from bot.engine.read_context import ReadContext
from bot.ledger import topics
from bot.ledger.undo import voided
from bot.model.frozen import Frozen
from bot.model.text import name_key
from bot.store.records import Record

PER_PAGE = 10
Kind = Literal[
    "search",
    "boost",
    "barter",
    "buy",
    "sell",
    "licence",
    "onhand",
    "wealthroll",
    "grouppurchase",
    "give",
    "stash",
    "spend",
    "use",
    "item",
    "loot",
    "improve",
    "set",
    "time",
    "market",
    "battle",
    "character",
    "catalogue",
    "rules",
    "undo",
]


class Query(Frozen):
    character: str | None = None
    item: str | None = None
    kind: Kind | None = None
    user_id: int | None = None


class Found(Frozen):
    records: list[Record]
    has_more: bool
    void: set[int]
    item_key: str | None


async def look_back(ctx: ReadContext, query: Query, page: int) -> Found:
    campaign_id, wanted = ctx.campaign.id, []
    if query.character is not None:
        wanted.append(
            topics.character(ctx.find_character(query.character, stash=True, retired=True).id)
        )
    if query.kind:
        wanted.append(topics.kind(query.kind))
    if query.user_id:
        wanted.append(topics.person(ctx.campaign.person_of(query.user_id) or 0))
    key, is_whole = _item_key(ctx, query.item) if query.item is not None else (None, False)
    if key and is_whole:
        wanted.append(topics.item(key))
    records = await ctx.records.latest(
        campaign_id,
        PER_PAGE + 1,
        wanted,
        skip=page * PER_PAGE,
        item_fragment=None if is_whole else key and topics.as_stored(key),
    )
    shown = records[:PER_PAGE]
    since = shown[-1].sealed.entry.number if shown else ctx.campaign.head.number
    undos = await ctx.records.undos(campaign_id, since)
    return Found(
        shown, len(records) > PER_PAGE, voided(record.sealed.entry for record in undos), key
    )


def _item_key(ctx: ReadContext, typed: str) -> tuple[str, bool]:
    """A listed item's whole name, or else whatever was typed, to be looked for within names."""
    if definition := ctx.catalogue.find(typed, secrets=False):
        return definition.key, True
    name = re.sub(r"\s*(\(.*|×.*)", "", typed[:200].partition(matching.DETAIL)[0])
    return name_key(name) or name_key(typed[:200]) or " ", False
