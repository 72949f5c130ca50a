"""Revealing a seed, publishing the ledger, and reading it all to check it or to count its dice."""

import asyncio
from collections.abc import AsyncIterator, Callable

from bot.actions.files import Layout, Upload, file_stem, parts
from bot.actions.reveals import require_revealer
from bot.actions.seat import Seat
from bot.actions.seeds import retire_seed
from bot.actions.turn import Turn, noted
from bot.ledger import verify_format
from bot.ledger.entries import unseal
from bot.ledger.verify import BadEntry, Checker, balances_of
from bot.model.campaign import Campaign
from bot.model.outcome import Ruling
from bot.rules.odds.luck import Tally
from bot.store.records import Records


def reveal(turn: Turn) -> Ruling:
    require_revealer(turn)
    turn.campaign, ruling = retire_seed(turn.campaign, "reveal", "The dice are opened to checking")
    return noted(ruling, "The file that follows holds it, with every entry up to this one.")


async def ledger_files(campaign: Campaign, records: Records, limit: int) -> AsyncIterator[Upload]:
    """The whole ledger and every retired seed, so that a file which never arrived loses nothing."""
    seeds = await records.seeds(campaign.id)
    retired = {number: seed for number, seed in seeds.items() if number < campaign.table.seed}
    evidence = verify_format.evidence(retired, await asyncio.to_thread(balances_of, campaign.table))
    heading = verify_format.heading(campaign.head)

    async def rows() -> AsyncIterator[bytes]:
        number = 0
        async for chunk in records.chunks(campaign.id, 1, campaign.head.number):
            for stated, body in chunk:
                number += 1
                yield verify_format.row(number, stated, body)

    stem = file_stem(campaign.name, f"ledger-{campaign.head.number}")
    layout = Layout(stem, ".txt", lambda part: heading + (evidence if part == 1 else b""), b"", b"")
    async for upload in parts(layout, rows(), limit):
        yield upload


async def check_ledger(campaign: Campaign, records: Records, last: int | None = None) -> Checker:
    """Check the stored entries up to `last`, and if that is all of them, the sheets too."""
    last = min(last or campaign.head.number, campaign.head.number)
    checker = Checker(await records.seeds(campaign.id))
    await _scan(campaign, records, last, checker.check)
    if checker.head.number < last:
        raise BadEntry(checker.head.number + 1, "is missing")
    if last == campaign.head.number:
        checker.require_head(campaign.head)
        await asyncio.to_thread(lambda: checker.require_balances(balances_of(campaign.table)))
    return checker


async def count_dice(seat: Seat, who: int | None) -> Tally:
    """Every die that a character rolled in its own actions, or else the whole table's."""
    tally = Tally()

    def count(_: str, body: bytes) -> None:
        entry = unseal(body).entry
        if who is None or entry.character == who:
            tally.add(entry.outcome.dice)

    await _scan(seat.campaign, seat.records, seat.campaign.head.number, count)
    return tally


async def _scan(
    campaign: Campaign, records: Records, last: int, visit: Callable[[str, bytes], object]
) -> None:
    def visit_all(chunk: list[tuple[str, bytes]]) -> None:
        for stated, body in chunk:
            visit(stated, body)

    async for chunk in records.chunks(campaign.id, 1, last):
        await asyncio.to_thread(visit_all, chunk)  # a few huge entries must not stall the loop
