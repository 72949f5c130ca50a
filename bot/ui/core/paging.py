"""Private, paged views with a Share button."""

from collections.abc import Awaitable, Callable, Sequence
from inspect import isawaitable

import discord

from bot.actions.remedies import Remedy
from bot.engine.read_context import ReadContext
from bot.model.frozen import Frozen
from bot.model.refusals import Refusal
from bot.ui.core.base_bot import Interaction
from bot.ui.core.dispatch import reading
from bot.ui.core.errors import handle_errors
from bot.ui.core.messages import (
    MAX_DESCRIPTION_LENGTH,
    Button,
    Menu,
    OutgoingMessage,
    control_id,
    embed,
    secondary,
)
from bot.ui.core.refusals import remedy_buttons
from bot.ui.core.replies import redraw, reply
from bot.ui.core.routes import on

LINES_PER_PAGE = 44


class Page(Frozen):
    title: str
    lines: Sequence[str]
    number: int = 0
    has_next: bool = False
    count: int | None = None
    controls: Sequence[Button | Menu] = ()
    shareable: bool = True
    offers: Sequence[Remedy] = ()


# Drawn afresh at each press, so a page is never stale and never outlives the right to see it.
View = Callable[[ReadContext, int], Page | Awaitable[Page]]


def paged(
    title: str, lines: Sequence[str], number: int, controls: Sequence[Button | Menu] = ()
) -> Page:
    pages: list[list[str]] = [[]]
    room = MAX_DESCRIPTION_LENGTH
    for line in lines:
        room -= len(line) + 1
        # A nearly full page ends at a paragraph, rather than in the middle of the next.
        if room < 0 or len(pages[-1]) >= (LINES_PER_PAGE if line else LINES_PER_PAGE - 8):
            pages.append([])
            room = MAX_DESCRIPTION_LENGTH - len(line) - 1
        if line or pages[-1]:
            pages[-1].append(line)
    number = min(number, len(pages) - 1)
    return Page(title, pages[number], number, number + 1 < len(pages), len(pages), controls)


async def show_panel(interaction: Interaction, view: View) -> None:
    await handle_errors(interaction, lambda: show(interaction, view))


async def show(interaction: Interaction, view: View) -> None:
    token = interaction.client.view_cache.put(view)
    post = await _post(interaction, await _draw(interaction, token, 0), token)
    await reply(interaction, post, private=True)


@on("page")
async def _turn_page(interaction: Interaction, token: str, number: str, _direction: str) -> None:
    await redraw(
        interaction, await _post(interaction, await _draw(interaction, token, int(number)), token)
    )


@on("share")
async def _share(interaction: Interaction, token: str, number: str) -> None:
    page = await _draw(interaction, token, int(number))
    if not page.shareable:
        raise Refusal("That page now holds something that only GMs may see, so it was not shared.")
    await reply(interaction, OutgoingMessage(_embed(page)), private=False)


async def _draw(interaction: Interaction, token: str, number: int) -> Page:
    view: View = interaction.client.view_cache.get(token)
    async with reading(interaction) as ctx:
        page = view(ctx, number)
        return await page if isawaitable(page) else page


def _embed(page: Page) -> discord.Embed:
    shown = embed(page.title, page.lines)
    if page.number or page.has_next:
        shown.set_footer(
            text=f"Page {page.number + 1}" + (f" of {page.count}" if page.count else "")
        )
    return shown


async def _post(interaction: Interaction, page: Page, token: str) -> OutgoingMessage:
    buttons = await remedy_buttons(interaction, page.offers)
    if page.number or page.has_next:
        buttons += [
            Button(
                "Previous",
                control_id("page", token, page.number - 1, "back"),
                disabled=not page.number,
            ),
            Button(
                "Next", control_id("page", token, page.number + 1, "on"), disabled=not page.has_next
            ),
        ]
    if page.shareable:
        buttons.append(secondary("Share", "share", token, page.number))
    return OutgoingMessage(_embed(page), [*buttons, *page.controls])
