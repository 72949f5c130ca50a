"""A whole campaign as JSON. docs/data.md describes the format."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any

from msgspec import Raw, json

from bot.actions.files import Layout, Upload, file_stem, parts
from bot.actions.seat import Seat
from bot.catalogue.piles import piles
from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.stats import CATEGORIES, STATS
from bot.model.table import STASH

FORMAT = 1


def summary(campaign: Campaign, character: Character) -> dict[str, Any]:
    """A character in plain terms, for people and other tools to read."""
    rules = campaign.table.rules
    numbers = {
        name: STATS[name].typed(value)
        for name, value in sorted(character.stats.items())
        if rules.uses(STATS[name].module)
    }
    grouped = {
        group: {name: numbers.pop(f"{name}_{suffix}") for name in CATEGORIES}
        for group, suffix in (("goods", "goods"), ("skills", "skill"))
        if f"fine_{suffix}" in numbers
    }
    items = [
        {"name": pile.item.name, "grade": pile.item.grade, "quantity": pile.quantity}
        for pile in piles(character)
    ]
    strapped = {"strapped": character.strapped} if rules.uses("tiers") else {}
    return {"name": campaign.words(character.id), **grouped, **numbers, **strapped, "items": items}


async def export(seat: Seat, limit: int) -> AsyncIterator[Upload]:
    """The first part holds all that an import needs. No part holds a seed."""
    campaign = seat.campaign
    sheets = {}
    for who, character in campaign.table.characters.items():
        sheets[who] = Raw(json.encode({**summary(campaign, character), "sheet": character}))
        await asyncio.sleep(0)  # a huge campaign must not stall the others
    contents = {
        "name": campaign.name,
        "server": str(campaign.guild_id),
        "head": campaign.head,
        "stash": sheets.pop(STASH),
        "characters": list(sheets.values()),
        "table": campaign.table.shared,
        "people": campaign.people,
        "texts": campaign.texts,
        "definitions": campaign.definitions,
        "cards": campaign.cards,
    }

    def opening(part: int) -> bytes:
        document = {"format": FORMAT, "part": part, **(contents if part == 1 else {}), "ledger": []}
        return json.encode(document)[: -len("]}")] + b"\n"

    async def entries() -> AsyncIterator[bytes]:
        async for chunk in seat.records.chunks(campaign.id, 1, campaign.head.number):
            for _, body in chunk:
                yield body

    layout = Layout(file_stem(campaign.name, "export"), ".json", opening, b",\n", b"\n]}\n")
    async for upload in parts(layout, entries(), limit):
        yield upload
