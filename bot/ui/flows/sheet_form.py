"""The form in which a sheet is edited."""

import asyncio
from contextlib import suppress

import msgspec

from bot.actions.characters import sheet_text
from bot.actions.characters.sheet_edit import edit_sheet
from bot.engine.action_context import action_call
from bot.engine.registry import flow
from bot.formats.file_parts import Upload
from bot.model.frozen import fingerprint, replace
from bot.model.refusals import Refusal
from bot.model.text import text_reference
from bot.store.pending import new_token
from bot.store.writer import NotSaved
from bot.ui.core.base_bot import Interaction
from bot.ui.core.dispatch import perform_and_announce, reading
from bot.ui.core.forms import Field, show_form, submitted
from bot.ui.core.refusals import refusal_post, remedy_buttons
from bot.ui.core.replies import reply
from bot.ui.core.routes import on
from bot.ui.core.sheet_drafts import Draft
from bot.ui.render.controls import Button, Menu, control_id, primary

STALE = (
    "The sheet has changed since this form was opened, so nothing was applied. What you typed is "
    "attached: copy it into a new /character edit."
)


@flow
async def open_sheet(interaction: Interaction, character: str | None = None) -> None:
    draft, who = await _fresh_draft(interaction, character)
    token = new_token()
    # The form need not wait for its draft, since `_take` can do without one.
    await asyncio.gather(_keep(interaction, draft, token), _show(interaction, who, token, draft))


@on("sheet_again")
async def _show_again(interaction: Interaction, who: str, token: str) -> None:
    body = await interaction.client.runner.store.pending.get(interaction.user.id, token)
    await _show(interaction, int(who), token, msgspec.json.decode(body, type=Draft))


async def _fresh_draft(interaction: Interaction, character: str | None) -> tuple[Draft, int]:
    async with reading(interaction) as ctx:
        sheet = ctx.character(character)
    text = sheet_text.written(ctx, sheet)
    return Draft(ctx.name_of(sheet), text, text), sheet.id


async def _keep(interaction: Interaction, draft: Draft, token: str = "") -> str:
    """The draft's token, which is empty while nothing can be saved."""
    pending = interaction.client.runner.store.pending
    with suppress(NotSaved):
        return await pending.put(interaction.user.id, msgspec.json.encode(draft), token)
    return ""


async def _take(interaction: Interaction, token: str, character: str) -> Draft:
    """Use the draft up. If it is gone, the sheet may still be as the form showed it."""
    pending = interaction.client.runner.store.pending
    with suppress(Refusal):
        async with pending.use(interaction.user.id, token) as body:
            return msgspec.json.decode(body, type=Draft)
    return (await _fresh_draft(interaction, character))[0]


async def _show(interaction: Interaction, who: int, token: str, draft: Draft) -> None:
    advice = "Change, add or delete lines. A GM approves a player's changes."
    field = Field(
        "sheet",
        "A line for each number or item",
        advice,
        text=draft.typed,
        required=True,
        long=True,
    )
    await show_form(
        interaction, draft.name, control_id("sheet", who, token, fingerprint(draft.shown)), [field]
    )


@on("sheet")
async def _submit(interaction: Interaction, who: str, token: str, shown: str) -> None:
    typed, character = submitted(interaction)["sheet"], text_reference(int(who))
    draft = await _take(interaction, token, character)
    if fingerprint(draft.shown) != shown:
        await _refuse_with_text(interaction, Refusal(STALE), typed, [])
        return
    try:
        await perform_and_announce(
            interaction,
            action_call(edit_sheet, character=character, shown=draft.shown, typed=typed),
        )
    except Refusal as refusal:
        token = await _keep(interaction, replace(draft, typed=typed))
        remedies = await remedy_buttons(interaction, refusal.remedies)
        again = [primary("Fix it", "sheet_again", who, token)] if token else []
        await _refuse_with_text(interaction, refusal, typed, [*remedies, *again])


async def _refuse_with_text(
    interaction: Interaction, refusal: Refusal, typed: str, buttons: list[Button | Menu]
) -> None:
    post = refusal_post(refusal, buttons)
    files = [*post.files, Upload("sheet.txt", typed.encode())]
    await reply(interaction, replace(post, files=files), private=True)
