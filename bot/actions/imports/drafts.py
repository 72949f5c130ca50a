"""An import that waits for `Confirm`. It is kept in the database, so it outlasts a restart."""

from collections.abc import Callable
from typing import Literal, TypeVar

import msgspec

from bot.actions.imports import holdings, items
from bot.actions.imports.plan import Plan
from bot.engine.action_context import Action
from bot.engine.read_context import ReadContext
from bot.engine.vocabulary import units_of
from bot.formats.amounts import money_units
from bot.formats.imports.columns import Choices, Use
from bot.formats.imports.roles import holding_uses, item_uses
from bot.formats.tables.sheet import Document
from bot.model.frozen import Frozen
from bot.store.pending import Expired

T = TypeVar("T")
Kind = Literal["items", "holdings"]


class Importer(Frozen):
    title: str
    plan: Callable[[ReadContext, Document, Choices], Plan]
    action: Action[...]
    uses: Callable[[ReadContext], list[Use]]  # what the GM can take a column for


IMPORTERS: dict[Kind, Importer] = {
    "items": Importer(
        "Import into the catalogue?",
        items.plan_items,
        items.import_items,
        lambda ctx: item_uses(money_units(ctx.state.rules.denominations)),
    ),
    "holdings": Importer(
        "Bring in these holdings?",
        holdings.plan_holdings,
        holdings.import_holdings,
        lambda ctx: holding_uses(units_of(ctx.state.rules)),
    ),
}


class UploadedFile(Frozen):
    """Stored once, and used up by `Confirm`, so no two previews of it can both be confirmed."""

    name: str
    data: bytes


class Draft(Frozen):
    """One preview of a file. Each change of a guess makes another."""

    kind: Kind
    campaign_id: int
    file_token: str
    choices: Choices = Choices()
    is_long: bool = True  # reading it again is a job for the queue
    digest: str = ""
    headings: tuple[str, ...] = ()  # as its menu numbers them
    sheets_read: tuple[bool, ...] = ()


def encoded(value: UploadedFile | Draft) -> bytes:
    return msgspec.msgpack.encode(value)


def decoded(body: bytes, kind: type[T]) -> T:
    try:
        return msgspec.msgpack.decode(body, type=kind)
    except msgspec.DecodeError:
        raise Expired from None  # another release wrote it
