"""/audit staff: what each GM has handed out, and to whom."""

from collections.abc import Iterator

from bot.engine.read_context import ReadContext
from bot.engine.registry import view
from bot.ledger.movements import Movements, by_holder, without_zeros
from bot.model.campaign import Campaign
from bot.model.frozen import replace
from bot.model.text import person_reference, plural
from bot.queries.spans import between_dates
from bot.queries.staff import StaffRecord, staff_records
from bot.ui.core.paging import Page, paged
from bot.ui.render.escaping import escape, render_text
from bot.ui.render.movements import amounts, entry_link, holder_name, runs
from bot.ui.render.receipts import paragraphs

MAX_LINKS = 5


@view
async def staff(ctx: ReadContext, page: int, since: str | None = None) -> Page:
    records = await staff_records(ctx, await between_dates(ctx, since))
    blocks = [list(_gm_lines(ctx.campaign, gm, record)) for gm, record in records.items()]
    scope = f"Since {escape(since)}. " if since else ""
    lines = paragraphs(
        [f"{scope}Undone entries are left out. ⚑ marks a GM's own character."],
        *(blocks or [["No GM has handed anything out."]]),
    )
    return paged("What the GMs have handed out", lines, page)


def _gm_lines(campaign: Campaign, gm: int, record: StaffRecord) -> Iterator[str]:
    yield f"**{render_text(campaign, person_reference(gm))}** · {plural(record.entries, 'action')}"
    if own := record.own_entries:
        links = ", ".join(entry_link(campaign, *each) for each in own[-MAX_LINKS:])
        earlier = f" and {len(own) - MAX_LINKS:,} earlier" if len(own) > MAX_LINKS else ""
        yield f"⚑ **Own character gained** in {links}{earlier}"
    for heading, moved in (
        ("Handed out", record.given),
        ("Took away", record.taken),
        ("Approved", without_zeros(record.approved)),
    ):
        if moved:
            yield from runs(_in_all(campaign, _totals(moved)) or ["transfers"], f"__{heading}:__ ")
            yield from _holder_lines(campaign, moved, record.own_characters)


def _holder_lines(campaign: Campaign, moved: Movements, own: set[int]) -> Iterator[str]:
    holders = by_holder(moved)
    for holder in sorted(holders, key=lambda each: (each not in own, each)):
        name = f"{'⚑' if holder in own else '↳'} {escape(holder_name(campaign, holder))}: "
        yield from runs(amounts(campaign, holders[holder]), name)


def _totals(moved: Movements) -> Movements:
    totals: Movements = {}
    for holding, amount in moved.items():
        anyone = replace(holding, holder=0)
        totals[anyone] = totals.get(anyone, 0) + amount
    return without_zeros(totals)


def _in_all(campaign: Campaign, totals: Movements) -> list[str]:
    """Every number, and a count of the items, which are named for each character below."""
    items = sum(amount for holding, amount in totals.items() if holding.is_item)
    numbers = {holding: amount for holding, amount in totals.items() if not holding.is_item}
    counted = f"{'+' if items > 0 else '−'}{plural(abs(items), 'item')}"
    return [*amounts(campaign, numbers), *([counted] if items else [])]
