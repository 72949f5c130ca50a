"""The form in which a sheet is edited."""

from bot.actions.characters import sheet_text
from bot.actions.characters.sheet_edit import edit_sheet
from bot.engine.action_context import action_call
from bot.formats.file_parts import Upload
from bot.model.frozen import Frozen, fingerprint, replace
from bot.model.refusals import Refusal
from bot.model.text import text_reference
from bot.ui.core.base_bot import Interaction
from bot.ui.core.dispatch import perform_and_announce, reading
from bot.ui.core.forms import Field, show_form, submitted
from bot.ui.core.messages import Button, control_id, primary
from bot.ui.core.refusals import refusal_post
from bot.ui.core.replies import reply
from bot.ui.core.routes import on

STALE = (
    "The sheet has changed since this form was opened, so nothing was applied. What you typed is "
    "attached: copy it into a new /character edit."
)


class Draft(Frozen):
    name: str
    shown: str
    typed: str


async def open_sheet(interaction: Interaction, character: str | None) -> None:
    async with reading(interaction) as ctx:
        sheet = ctx.character(character)
    text = sheet_text.written(ctx, sheet)
    await _show(
        interaction,
        str(sheet.id),
        interaction.client.view_cache.put(Draft(ctx.name_of(sheet), text, text)),
    )


@on("sheet_again")
async def _show(interaction: Interaction, who: str, token: str) -> None:
    draft: Draft = interaction.client.view_cache.get(token)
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
    view_cache, typed, character = (
        interaction.client.view_cache,
        submitted(interaction)["sheet"],
        text_reference(int(who)),
    )
    try:
        draft: Draft = view_cache.get(token, once=True)
    except Refusal:  # used already, or lost in a restart; the sheet may still be as it was shown
        async with reading(interaction) as ctx:
            sheet = ctx.character(character)
        draft = Draft(ctx.name_of(sheet), sheet_text.written(ctx, sheet), "")
    if fingerprint(draft.shown) != shown:
        await _hand_back(interaction, Refusal(STALE), typed, [])
        return
    try:
        await perform_and_announce(
            interaction,
            action_call(edit_sheet, character=character, shown=draft.shown, typed=typed),
        )
    except Refusal as refusal:
        again = primary("Fix it", "sheet_again", who, view_cache.put(replace(draft, typed=typed)))
        await _hand_back(interaction, refusal, typed, [again])


async def _hand_back(
    interaction: Interaction, refusal: Refusal, typed: str, buttons: list[Button]
) -> None:
    post = refusal_post(refusal, buttons)
    files = [*post.files, Upload("sheet.txt", typed.encode())]
    await reply(interaction, replace(post, files=files), private=True)
