"""/recap: what each character gained and lost, and why."""

from collections.abc import Iterator

from bot.engine.calls import ViewCall
from bot.engine.read_context import ReadContext
from bot.engine.registry import view
from bot.model.campaign import Campaign
from bot.model.frozen import replace
from bot.model.text import plural, shorten
from bot.queries import recap as queries
from bot.queries import spans
from bot.queries.recap import Account, Event, Recap
from bot.queries.spans import Span
from bot.rules.buying.economies import measures_of_wealth
from bot.ui.core.links import Control, Link
from bot.ui.core.paging import Page, paged
from bot.ui.render.controls import Button, secondary
from bot.ui.render.escaping import escape
from bot.ui.render.movements import amounts, holder_name, runs, timestamp
from bot.ui.render.receipts import paragraphs

MAX_WHY_LENGTH = 200
MAX_AMOUNTS_LENGTH = 80


@view
async def recap(
    ctx: ReadContext,
    page: int,
    since: str | None = None,
    character: str | None = None,
    expedition: str | None = None,
    up_to: int | None = None,
) -> Page:
    span = await queries.choose_span(ctx, since, character, expedition, up_to)
    drawn = await _page(ctx, span, page)
    if since is None and not span.expedition and span.first > spans.FIRST_OF_PLAY and span.size:
        options = {"up_to": span.first - 1} | ({"character": character} if character else {})
        earlier = Link("Earlier evening", ViewCall(recap, options))
        return replace(drawn, controls=[*drawn.controls, earlier])
    return drawn


@view(name="expedition_recap")
async def of_expedition(ctx: ReadContext, page: int, expedition: int) -> Page:
    span = await spans.of_expedition(ctx, expedition, Span(1, ctx.campaign.head.number))
    return await _page(ctx, span, page)


def span_button(label: str, verb: str, campaign: Campaign, span: Span) -> Button:
    """Its id holds the whole span, so anyone can press it, at any later time."""
    character = "" if span.character is None else span.character
    return secondary(label, verb, campaign.id, span.first, span.last, span.expedition, character)


def title(campaign: Campaign, span: Span, what: str) -> str:
    who = "" if span.character is None else f" of {holder_name(campaign, span.character)}"
    where = f": {campaign.words(span.expedition)}" if span.expedition else ""
    return escape(what + who + where)


async def _page(ctx: ReadContext, span: Span, number: int) -> Page:
    campaign, found = ctx.campaign, await queries.recap(ctx, span)
    accounts = [list(_account_lines(campaign, each)) for each in found.accounts]
    lines = paragraphs(
        _heading(found),
        *(
            accounts
            or [["Nothing was gained or lost. An earlier date in since goes further back."]]
        ),
    )
    return paged(title(campaign, span, "Recap"), lines, number, list(_controls(campaign, found)))


def _controls(campaign: Campaign, found: Recap) -> Iterator[Control]:
    if found.stats_moved & measures_of_wealth(campaign.state.rules).keys():
        yield span_button("Chart", "recap_chart", campaign, found.span)
    if found.accounts:
        yield span_button("CSV", "recap_csv", campaign, found.span)


def _heading(found: Recap) -> list[str]:
    if found.times is None:
        return []
    began, ended = found.times
    undone = f" · {found.undone:,} undone, and left out" if found.undone else ""
    return [
        f"{timestamp(began, 'f')} to {timestamp(ended, 'f')}",
        f"{plural(found.entries, 'action')}{undone}",
    ]


def _account_lines(campaign: Campaign, account: Account) -> Iterator[str]:
    yield f"**{escape(holder_name(campaign, account.holder))}**"
    gained = {holding: amount for holding, amount in account.net.items() if amount > 0}
    lost = {holding: amount for holding, amount in account.net.items() if amount < 0}
    yield from runs(amounts(campaign, gained), "▲ ")
    yield from runs(amounts(campaign, lost), "▼ ")
    if not account.net:
        yield "No change overall"
    yield from (_event_line(campaign, event) for event in account.events)
    if account.events_left_out:
        yield f"↳ …and {account.events_left_out:,} more, in the CSV"


def _event_line(campaign: Campaign, event: Event) -> str:
    why = shorten(campaign.resolve_references(event.why), MAX_WHY_LENGTH)
    moved = shorten(", ".join(amounts(campaign, event.moved)), MAX_AMOUNTS_LENGTH)
    return f"↳ {timestamp(event.time)} {escape(f'{why}: {moved}')}"
