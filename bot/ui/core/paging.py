"""Private, paged views with a Share button."""

from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from inspect import isawaitable
from math import inf
from typing import Concatenate, TypeVar

import discord

from bot.engine.action_context import P
from bot.engine.calls import Call, FlowCall, ViewCall
from bot.engine.jobs import NeedsLongJob
from bot.engine.read_context import ReadContext
from bot.engine.registry import VIEWS, flow
from bot.engine.remedies import Remedy
from bot.model.frozen import Frozen, replace
from bot.model.refusals import Refusal
from bot.store.pending import Expired
from bot.ui.core.base_bot import Interaction
from bot.ui.core.dispatch import perform_and_announce, reading, start_flow
from bot.ui.core.errors import handle_errors
from bot.ui.core.jobs import long_job
from bot.ui.core.links import Control, Link, call_at, references_to, with_ids
from bot.ui.core.panel_controls import PageAddress, digest, with_keys
from bot.ui.core.refusals import remedy_buttons
from bot.ui.core.replies import redraw, reply
from bot.ui.core.routes import on
from bot.ui.render.controls import Button, control_id, secondary
from bot.ui.render.messages import MAX_DESCRIPTION_LENGTH, OutgoingMessage, embed

T = TypeVar("T")

LINES_PER_PAGE = 44


class Page(Frozen):
    title: str
    lines: Sequence[str]
    number: int = 0
    has_next: bool = False
    count: int | None = None
    controls: Sequence[Control] = ()
    shareable: bool = True
    offers: Sequence[Remedy] = ()
    # What its actions were offered on the strength of, as anything that JSON can hold. If that
    # changes, a press redraws the page and does nothing. By default it is the page's lines.
    basis: object = None


# Drawn afresh at each press, so a page is never stale and never outlives the right to see it.
View = Callable[Concatenate[ReadContext, int, P], Page | Awaitable[Page]]


def paged(
    title: str,
    lines: Iterable[str],
    number: int,
    controls: Sequence[Control] = (),
    pages_ahead: float = inf,
) -> Page:
    """Lines more than `pages_ahead` past this page are never drawn, and the count is left out."""
    pages: list[list[str]] = [[]]
    room = MAX_DESCRIPTION_LENGTH
    for line in lines:
        room -= len(line) + 1
        # A nearly full page ends at a paragraph, rather than in the middle of the next.
        if room < 0 or len(pages[-1]) >= (LINES_PER_PAGE if line else LINES_PER_PAGE - 8):
            if len(pages) > number + pages_ahead:
                return Page(title, pages[number], number, True, None, controls)
            pages.append([])
            room = MAX_DESCRIPTION_LENGTH - len(line) - 1
        if line or pages[-1]:
            pages[-1].append(line)
    number = min(number, len(pages) - 1)
    return Page(title, pages[number], number, number + 1 < len(pages), len(pages), controls)


def page_of(things: Sequence[T], page: int, size: int) -> tuple[Sequence[T], int, int]:
    """That page's things, its number, and how many pages there are."""
    count = max(1, -(-len(things) // size))
    page = min(page, count - 1)
    return things[page * size : (page + 1) * size], page, count


async def show_panel(
    interaction: Interaction, draw: View[P], /, *args: P.args, **options: P.kwargs
) -> None:
    """`draw` is registered with `@view`. Pass its options by keyword."""
    await handle_errors(interaction, lambda: show(interaction, ViewCall(draw, options)))


async def show(interaction: Interaction, call: ViewCall) -> None:
    await reply(interaction, await page_message(interaction, call, 0), private=True)


async def post_publicly(interaction: Interaction, call: ViewCall) -> None:
    """The view's first page. Whoever asks for the rest gets it in private."""
    page = await draw_page(interaction, call, 0)
    rest = [Link("All pages", call)] if page.has_next else []
    controls = await with_ids(interaction, [*rest, *page.controls])
    await reply(interaction, OutgoingMessage(_embed(page), controls), private=False)


async def show_report(interaction: Interaction, page: Page) -> None:
    """Show one page that was costly to work out. Share repeats it, and needs no campaign."""
    again = FlowCall(_share_report, {"title": page.title, "lines": list(page.lines)})
    controls = await with_ids(interaction, [Link("Share", again), *page.controls])
    await reply(interaction, OutgoingMessage(_embed(page), controls), private=True)


@flow(name="share_report")
async def _share_report(interaction: Interaction, title: str, lines: list[str]) -> None:
    await reply(interaction, OutgoingMessage(embed(title, lines)), private=False)


async def run_call(interaction: Interaction, call: Call) -> None:
    """Do what a pressed control stands for. A view takes the place of a private message."""
    if isinstance(call, FlowCall):
        await start_flow(interaction, call)
    elif not isinstance(call, ViewCall):
        await perform_and_announce(interaction, call)
    elif interaction.message and interaction.message.flags.ephemeral:
        await redraw(interaction, await page_message(interaction, call, 0))
    else:
        await show(interaction, call)


@on("link")
async def _follow_link(interaction: Interaction, _place: str, *parts: str) -> None:
    await run_call(interaction, await call_at(interaction, ":".join(parts)))


@on("page")
async def _turn_page(interaction: Interaction, _direction: str, number: str, *parts: str) -> None:
    reference = ":".join(parts)
    call = await view_at(interaction, reference)
    await redraw(interaction, await page_message(interaction, call, int(number), reference))


@on("share")
async def _share(interaction: Interaction, number: str, *parts: str) -> None:
    page = await draw_page(interaction, await view_at(interaction, ":".join(parts)), int(number))
    if not page.shareable:
        raise Refusal(
            "That page now holds something that only GMs may see, so it was not shared. Run the "
            "command again to see it."
        )
    await reply(interaction, OutgoingMessage(_embed(page)), private=False)


async def view_at(interaction: Interaction, reference: str) -> ViewCall:
    call = await call_at(interaction, reference)
    if not isinstance(call, ViewCall):
        raise Expired
    return call


async def draw_page(interaction: Interaction, call: ViewCall, number: int) -> Page:
    with suppress(NeedsLongJob):
        return await _draw_now(interaction, call, number, is_long_job=False)
    async with long_job(interaction, private=True):
        return await _draw_now(interaction, call, number, is_long_job=True)


async def _draw_now(
    interaction: Interaction, call: ViewCall, number: int, *, is_long_job: bool
) -> Page:
    async with reading(interaction, call) as ctx:
        ctx.is_long_job = is_long_job
        VIEWS.require_rule_set(call.view, ctx.state.rules)
        drawn = call.view(ctx, number, **call.options)
        page: Page = await drawn if isawaitable(drawn) else drawn
        basis = page.lines if page.basis is None else page.basis
        return replace(page, basis=(ctx.campaign.id, ctx.state.here, basis))


def _embed(page: Page) -> discord.Embed:
    shown = embed(page.title, page.lines)
    if page.number or page.has_next:
        shown.set_footer(
            text=f"Page {page.number + 1}" + (f" of {page.count}" if page.count else "")
        )
    return shown


async def page_message(
    interaction: Interaction, call: ViewCall, number: int, reference: str = ""
) -> OutgoingMessage:
    page = await draw_page(interaction, call, number)
    reference = reference or (await references_to(interaction, [call]))[0]
    address = PageAddress(digest(page.basis), page.number, reference)
    own = await with_ids(interaction, list(with_keys(page.controls, address)))
    controls = [
        *await remedy_buttons(interaction, page.offers),
        *(each for each in own if isinstance(each, Button)),
        *(_paging_buttons(page, reference) if reference else ()),
        *(each for each in own if not isinstance(each, Button)),
    ]
    return OutgoingMessage(_embed(page), controls)


def _paging_buttons(page: Page, reference: str) -> Iterator[Button]:
    if page.number or page.has_next:
        previous = control_id("page", "back", page.number - 1, reference)
        yield Button("Previous", previous, disabled=not page.number)
        following = control_id("page", "on", page.number + 1, reference)
        yield Button("Next", following, disabled=not page.has_next)
    if page.shareable:
        yield secondary("Share", "share", page.number, reference)
