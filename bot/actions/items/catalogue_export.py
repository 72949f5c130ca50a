"""A campaign's catalogue as files that import again."""

import asyncio
from collections.abc import AsyncIterator, Sequence

from bot.actions.items.homebrew import shipped_beneath
from bot.engine.catalogues import homebrew
from bot.engine.read_context import ReadContext
from bot.formats.catalogue import files
from bot.formats.catalogue.files import Format
from bot.formats.catalogue.shipped import shipped_catalogue
from bot.formats.file_parts import FileLayout, Upload, file_stem, parts
from bot.formats.tables.files import MAX_FILE_BYTES
from bot.model.items import ItemDefinition

ROWS_BETWEEN_PAUSES = 20


async def export_items(ctx: ReadContext, kind: Format, shipped: bool) -> AsyncIterator[Upload]:
    """Each file is small enough to import again. With no homebrew, the shipped list is a model."""
    own = list(
        {definition.key: definition for definition in homebrew(ctx.campaign).values()}.values()
    )
    keys = {definition.key for definition in own}
    rest = [
        definition
        for definition in shipped_catalogue().definitions(secrets=True)
        if definition.key not in keys
    ]
    for what, definitions in (("homebrew", own), ("shipped", rest if shipped or not own else [])):
        if definitions:
            layout = FileLayout(
                file_stem(ctx.campaign.name, what),
                f".{kind}",
                lambda _: files.heading(kind),
                b"",
                b"",
            )
            async for upload in parts(layout, _rows(ctx, definitions, kind), MAX_FILE_BYTES):
                yield upload


async def _rows(
    ctx: ReadContext, definitions: Sequence[ItemDefinition], kind: Format
) -> AsyncIterator[list[bytes]]:
    coins = ctx.state.rules.denominations
    for start in range(0, len(definitions), ROWS_BETWEEN_PAUSES):
        await asyncio.sleep(0)  # a huge catalogue must not stall other campaigns
        some = definitions[start : start + ROWS_BETWEEN_PAUSES]
        yield [files.written(each, kind, coins, shipped_beneath(ctx, each)) for each in some]
