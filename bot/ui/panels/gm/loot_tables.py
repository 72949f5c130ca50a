"""A GM's loot tables: the list of them, each one's lines, and the form that edits it."""

from bot.actions.hauls.giving import give_haul
from bot.actions.hauls.reading import require_table, table_named
from bot.actions.hauls.tables import remove_table, save_table
from bot.engine.action_context import action_call
from bot.engine.calls import ViewCall
from bot.engine.read_context import ReadContext
from bot.engine.registry import flow, view
from bot.formats.lists.quoting import quote
from bot.formats.lists.weights import faces_of, write_weighted
from bot.model.frozen import replace
from bot.model.hauls import LootTable
from bot.model.outcome import dice_name
from bot.model.text import name_key, plural
from bot.ui.core.base_bot import Interaction
from bot.ui.core.dispatch import reading
from bot.ui.core.forms import Field
from bot.ui.core.links import Control, Link, LinkMenu
from bot.ui.core.list_form import MAX_FIELD_LENGTH, list_form, list_link, open_list_form
from bot.ui.core.paging import Page, page_of, paged, show
from bot.ui.panels.gm.navigation import back
from bot.ui.render.escaping import escape

TABLES_PER_PAGE = 25  # all that a menu holds

TABLE_FORM = list_form(
    save_table,
    "A loot table",
    [
        Field("name", "Name", "A haul rolls it as: roll Goblin Pockets x3", required=True),
        Field(
            "lines",
            "A line for each result",
            "A weight, then a list. Such as 3: 1d4 Torches, or 1: nothing",
            required=True,
            long=True,
        ),
    ],
    ReadContext.require_gm,
)


@flow
async def open_table(interaction: Interaction, name: str) -> None:
    """Show the table, or start one by that name."""
    async with reading(interaction) as ctx:
        ctx.require_gm()
    if table_named(ctx, name):
        await show(interaction, ViewCall(loot_table, {"name": name}))
    else:
        await open_list_form(interaction, TABLE_FORM.name, {"name": name})


@view
def loot_tables(ctx: ReadContext, page: int) -> Page:
    ctx.require_gm()
    tables = ctx.state.loot_tables.values()
    named = sorted(((ctx.campaign.words(each.id), each) for each in tables), key=_by_name)
    shown, page, count = page_of(named, page, TABLES_PER_PAGE)
    lines = [f"**{escape(name)}** · {plural(len(table.lines), 'line')}" for name, table in shown]
    links = [Link(name, ViewCall(loot_table, {"name": name})) for name, _ in shown]
    controls: list[Control] = [
        list_link("New table", TABLE_FORM),
        back(),
        LinkMenu("Open a table", links),
    ]
    lines = lines or ["There are none yet."]
    return Page("Loot tables", lines, page, page + 1 < count, count, controls, shareable=False)


@view
def loot_table(ctx: ReadContext, page: int, name: str) -> Page:
    ctx.require_gm()
    table = require_table(ctx, name)
    name, rows = ctx.campaign.words(table.id), _rows(ctx, table)
    lines = [
        f"`{faces}` {escape(text)} · {100 * weight / table.sides:.3g}%"
        for faces, (weight, text) in zip(faces_of(rows), rows, strict=True)
    ]
    typed = write_weighted(rows)
    controls = [
        *[Link("Roll it", action_call(give_haul, contents=f"roll {quote(name)} x1"))]
        * bool(ctx.state.party),
        *[list_link("Edit", TABLE_FORM, name=name, lines=typed)] * (len(typed) <= MAX_FIELD_LENGTH),
        Link("Remove", action_call(remove_table, name=name), then=ViewCall(loot_tables)),
        back(),
    ]
    title = escape(name) + f" ({dice_name(table.sides)})" * (len(rows) > 1)
    return replace(paged(title, lines, page, controls), shareable=False)


def _rows(ctx: ReadContext, table: LootTable) -> list[tuple[int, str]]:
    return [(line.weight, ctx.campaign.words(line.text)) for line in table.lines]


def _by_name(named: tuple[str, LootTable]) -> str:
    return name_key(named[0])
