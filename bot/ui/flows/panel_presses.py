"""Pressing a page's control: its action posts a public receipt, and the page is redrawn."""

import asyncio
from contextlib import suppress
from weakref import WeakValueDictionary

from bot.engine.action_context import ActionCall
from bot.engine.calls import ViewCall
from bot.engine.remedies import with_options
from bot.model.frozen import Frozen
from bot.model.refusals import Refusal
from bot.ui.core.base_bot import Interaction
from bot.ui.core.dispatch import announce_saved, perform
from bot.ui.core.forms import show_form
from bot.ui.core.links import Link
from bot.ui.core.list_form import hand_back, list_form_of
from bot.ui.core.paging import draw_page, page_message, run_call, view_at
from bot.ui.core.panel_controls import PageAddress, digest, find_link
from bot.ui.core.replies import UNREACHABLE, redraw
from bot.ui.core.routes import on

STALE = "⚠️ Things had changed, so nothing was done. This is how they stand now."

# A double tap must find the page as the first tap left it, so each person's go one at a time.
_locks: WeakValueDictionary[tuple[int | None, int], asyncio.Lock] = WeakValueDictionary()


class Press(Frozen):
    view: ViewCall
    address: PageAddress
    key: str


@on("tap")
async def _press_button(interaction: Interaction, key: str, *address: str) -> None:
    await _press(interaction, key, address)


@on("pick")
async def _pick_from_menu(interaction: Interaction, _place: str, *parts: str) -> None:
    await _press(interaction, parts[-1], parts[:-1])


@on("form")
async def _submit_form(interaction: Interaction, key: str, *address: str) -> None:
    await _press(interaction, key, address, is_submission=True)


async def _press(
    interaction: Interaction, key: str, parts: tuple[str, ...], *, is_submission: bool = False
) -> None:
    address = PageAddress(parts[0], int(parts[1]), ":".join(parts[2:]))
    press = Press(await view_at(interaction, address.reference), address, key)
    async with _locks.setdefault((interaction.channel_id, interaction.user.id), asyncio.Lock()):
        link = await _current_link(interaction, press)
        if link is None:
            await _redraw_as_stale(interaction, press)
        elif link.form and not is_submission:
            form_id = address.control_id("form", key)
            await show_form(interaction, link.form.title, form_id, link.form.fields)
        else:
            await _follow(interaction, press, link)


async def _current_link(interaction: Interaction, press: Press) -> Link | None:
    """Only an action that runs at once needs the page unchanged: a form's answers are new."""
    page = await draw_page(interaction, press.view, press.address.number)
    link = find_link(page.controls, press.key)
    acts_at_once = link and isinstance(link.call, ActionCall) and not link.form
    return None if acts_at_once and digest(page.basis) != press.address.version else link


async def _redraw_as_stale(interaction: Interaction, press: Press) -> None:
    address = press.address
    post = await page_message(interaction, press.view, address.number, address.reference)
    post.embed.description = f"{STALE}\n\n{post.embed.description or ''}"
    await redraw(interaction, post)


async def _follow(interaction: Interaction, press: Press, link: Link) -> None:
    call = with_options(link.call, **link.form.options(interaction)) if link.form else link.call
    if not isinstance(call, ActionCall):
        await run_call(interaction, call)
        return
    try:
        done = await perform(interaction, call)
    except Refusal as refusal:
        await _refresh(interaction, press)  # else a menu would stay on the refused choice
        if link.form and (form := list_form_of(call)):
            await hand_back(interaction, refusal, form, call.options)
            return
        raise
    try:
        await _refresh(interaction, press, link.then)
    finally:
        await announce_saved(interaction, done)


async def _refresh(interaction: Interaction, press: Press, then: ViewCall | None = None) -> None:
    if interaction.response.is_done():  # a slow commit has begun a public reply
        return
    same = press.view, press.address.number, press.address.reference
    with suppress(Refusal, *UNREACHABLE):
        drawing = page_message(interaction, then, 0) if then else page_message(interaction, *same)
        await redraw(interaction, await drawing)
