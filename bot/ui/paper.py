"""The form in which a sheet is edited."""

from contextlib import suppress

from bot.actions import paper_lines
from bot.actions.files import Upload
from bot.actions.paper import edit_sheet
from bot.actions.turn import intend
from bot.model.frozen import Frozen, replace
from bot.model.refusals import Refusal
from bot.ui.boundary import refusal_post
from bot.ui.forms import Field, show_form, submitted
from bot.ui.host import Interaction
from bot.ui.play import carry_out, looking
from bot.ui.posts import control_id, primary
from bot.ui.replies import reply


class Draft(Frozen):
    character: str
    shown: str
    typed: str


async def open_sheet(interaction: Interaction, character: str | None) -> None:
    async with looking(interaction) as seat:
        sheet = seat.character(character)
    text = paper_lines.written(seat, sheet)
    await _show(interaction, sheet.id, Draft(seat.name_of(sheet), text, text))


async def reopen_sheet(interaction: Interaction, who: str, token: str) -> None:
    await _show(interaction, int(who), interaction.client.pocket.get(token))


async def submit_sheet(interaction: Interaction, who: str, token: str) -> None:
    pocket = interaction.client.pocket
    async with looking(interaction) as seat:
        sheet = seat.table.characters.get(int(who)) or seat.character(None)
    # If the bot restarted while the form was open, compare with the sheet as it is now.
    draft = Draft(seat.name_of(sheet), paper_lines.written(seat, sheet), "")
    with suppress(Refusal):
        draft = pocket.get(token)
    draft = replace(draft, typed=submitted(interaction)["sheet"])
    try:
        await carry_out(
            interaction,
            intend(edit_sheet, character=draft.character, shown=draft.shown, typed=draft.typed),
        )
    except Refusal as refusal:
        again = primary("Fix it", "sheet_again", who, pocket.put(draft))
        post = refusal_post(interaction, refusal)
        await reply(
            interaction,
            replace(
                post,
                controls=[again],
                files=[*post.files, Upload("sheet.txt", draft.typed.encode())],
            ),
            private=True,
        )


async def _show(interaction: Interaction, who: int, draft: Draft) -> None:
    field = Field(
        "sheet",
        "A line for each number or item",
        "Change, add or delete lines. A GM approves a player's changes.",
        text=draft.typed,
        required=True,
        long=True,
    )
    await show_form(
        interaction,
        draft.character,
        control_id("sheet", who, interaction.client.pocket.put(draft)),
        [field],
    )
