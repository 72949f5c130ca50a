"""Revealing a seed, publishing the ledger, and reading it all to check it or to count its dice."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from itertools import islice
from typing import TypeVar

from msgspec import json

from bot.actions.campaign.reveals import require_revealer
from bot.actions.campaign.seeds import retire_seed
from bot.engine.action_context import ActionContext, noted
from bot.engine.read_context import ReadContext
from bot.engine.registry import action
from bot.formats.file_parts import Layout, Upload, file_stem, parts
from bot.ledger import entry_checks, verify_format
from bot.ledger.balances import balances_of
from bot.ledger.entry_checks import BadEntry
from bot.ledger.verify import Checker
from bot.ledger.written import WITHHELD, Fragment, Row, read_entry
from bot.model.campaign import NO_HASH, Campaign
from bot.model.items import ItemDefinition
from bot.model.outcome import Die, RuleResult
from bot.rules.odds.luck import Tally
from bot.store.records import Records

T = TypeVar("T")

LINES_AT_ONCE = 20


@action
def reveal(ctx: ActionContext) -> RuleResult:
    require_revealer(ctx)
    ctx.campaign, ruling = retire_seed(ctx.campaign, "reveal", "The dice are opened to checking")
    return noted(ruling, "The file that follows holds it, with every entry up to this one.")


async def ledger_files(campaign: Campaign, records: Records, limit: int) -> AsyncIterator[Upload]:
    """The whole ledger and every retired seed, so that a file which never arrived loses nothing."""
    seeds = await records.seeds(campaign.id)
    retired = {number: seed for number, seed in seeds.items() if number < campaign.state.seed}
    heading = verify_format.heading(campaign.head)

    async def lines() -> AsyncIterator[bytes]:
        evidence = verify_format.evidence(retired, campaign.state)
        while some := await asyncio.to_thread(lambda: list(islice(evidence, LINES_AT_ONCE))):
            for line in some:
                yield line
        async for written in records.lines(campaign.id, campaign.head.number):
            for each in written:
                yield verify_format.line(_public(each))

    stem = file_stem(campaign.name, f"ledger-{campaign.head.number}")
    async for upload in parts(Layout(stem, ".txt", lambda _: heading, b"", b""), lines(), limit):
        yield upload


def _public(line: Row | Fragment) -> Row | Fragment:
    """A secret item's definition stays out of the file, which every player can read."""
    if (
        isinstance(line, Fragment)
        and line.is_definition
        and json.decode(line.body, type=ItemDefinition).secret
    ):
        return Fragment(line.reference, WITHHELD)
    return line


async def check_ledger(campaign: Campaign, records: Records) -> Checker:
    """Check every stored entry, and that the game state is what they add up to."""
    checker = Checker(await records.seeds(campaign.id))
    await _visit(records.lines(campaign.id, campaign.head.number), checker.take)
    checker.require_head(campaign.head)
    await asyncio.to_thread(checker.require_balances, balances_of(campaign.state))
    return checker


async def check_entry(campaign: Campaign, records: Records, number: int) -> None:
    """Check one entry, its links to its neighbours, and its seed. No other entry is read."""

    async def stored(wanted: int, *, outline: bool = True) -> Row:
        row = await records.row(campaign.id, wanted, outline=outline)
        if row is None:
            raise BadEntry(wanted, "is missing")
        return row

    row = await stored(number, outline=False)
    previous = (await stored(number - 1)).hash if number > 1 else NO_HASH
    entry = await asyncio.to_thread(entry_checks.next_in_chain, row, number, previous)
    if number < campaign.head.number:
        await asyncio.to_thread(entry_checks.require_follows, await stored(number + 1), row)
    committed = await records.seed(campaign.id, entry.seed)
    if committed is None or committed.entry > max(1, number - 1):
        raise BadEntry(number, f"names seed {entry.seed}, which was not in force")
    committing = await stored(committed.entry)
    await asyncio.to_thread(entry_checks.check_rolls, entry, committed.seed, committing)


async def count_dice(ctx: ReadContext, who: int | None) -> Tally:
    """Every die that a character rolled in its own actions, or else the whole table's."""
    tally = Tally()

    def count(row: Row) -> None:
        entry = read_entry(row.body)
        if who is None or entry.character == who:
            tally.add(Die(die.sides, die.face) for die in entry.dice)

    await _visit(ctx.records.rows(ctx.campaign.id, ctx.campaign.head.number), count)
    return tally


async def _visit(lists: AsyncIterator[Sequence[T]], visit: Callable[[T], object]) -> None:
    def visit_all(some: Sequence[T]) -> None:
        for each in some:
            visit(each)

    async for some in lists:
        await asyncio.to_thread(visit_all, some)  # a few huge entries must not stall the loop
