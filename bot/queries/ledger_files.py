"""The public file of a ledger, which anyone can check without the bot."""

import asyncio
from collections.abc import AsyncIterator
from itertools import islice

from msgspec import json

from bot.formats.file_parts import FileLayout, Upload, file_stem, parts
from bot.ledger import verify_format
from bot.ledger.written import WITHHELD, Fragment, Row
from bot.model.campaign import Campaign
from bot.model.items import ItemDefinition
from bot.store.records import Records

LINES_AT_ONCE = 20


def ledger_files(campaign: Campaign, records: Records, limit: int) -> AsyncIterator[Upload]:
    """The whole ledger and every retired seed, so that a file which never arrived loses nothing."""
    heading = verify_format.heading(campaign.head)

    async def lines() -> AsyncIterator[list[bytes]]:
        seeds = await records.seeds(campaign.id)
        retired = {number: seed for number, seed in seeds.items() if number < campaign.state.seed}
        evidence = verify_format.evidence(retired, campaign.state)
        while some := await asyncio.to_thread(list, islice(evidence, LINES_AT_ONCE)):
            yield some
        async for written in records.lines(campaign.id, campaign.head.number):
            yield [verify_format.line(_public(each)) for each in written]

    stem = file_stem(campaign.name, f"ledger-{campaign.head.number}")
    return parts(FileLayout(stem, ".txt", lambda _: heading, b"", b""), lines(), limit)


def _public(line: Row | Fragment) -> Row | Fragment:
    """A definition with any secret stays out of the file, which every player can read."""
    if isinstance(line, Fragment) and line.is_definition:
        definition = json.decode(line.body, type=ItemDefinition)
        if definition.secret or definition.secret_text:
            return Fragment(line.reference, WITHHELD)
    return line
