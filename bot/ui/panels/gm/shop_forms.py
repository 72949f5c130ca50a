"""The forms in which a shop's stock is typed."""

from bot.actions.shops import editing, shelves
from bot.actions.shops.stock_writer import write_stock
from bot.engine.read_context import ReadContext
from bot.engine.registry import flow
from bot.model.refusals import Refusal
from bot.ui.core.base_bot import Interaction
from bot.ui.core.dispatch import reading
from bot.ui.core.forms import Field
from bot.ui.core.list_form import MAX_FIELD_LENGTH, list_form, open_list_form

_STOCK = Field(
    "stock",
    "A line for each ware",
    "Such as: Torch x5 | Longsword, takes 3 days | tag: magic | restock: 7 days | buys: weapons",
    required=True,
    long=True,
)

OPENING = list_form(
    editing.open_shop,
    "Open a shop",
    [Field("name", "Its name", required=True), _STOCK],
    ReadContext.require_gm,
)
EDITING = list_form(editing.edit_shop, "Edit the stock", [_STOCK], ReadContext.require_gm)


@flow
async def ask_for_stock(interaction: Interaction, name: str, markup: int, here: bool) -> None:
    async with reading(interaction) as ctx:
        editing.require_can_open(ctx, name, markup)
    await open_list_form(interaction, OPENING.name, {"name": name, "markup": markup, "here": here})


@flow
async def edit_stock(interaction: Interaction, name: str) -> None:
    async with reading(interaction) as ctx:
        ctx.require_gm()
        shop = shelves.find_shop(ctx, name)
    stock = write_stock(ctx, shop)
    if len(stock) > MAX_FIELD_LENGTH:  # as it can be once the coins have longer names
        raise Refusal("That stock no longer fits a form. Give /shop edit a new one in stock.")
    await open_list_form(interaction, EDITING.name, {"name": str(shop), "stock": stock})
