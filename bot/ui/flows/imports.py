"""Importing a file: its preview, changing a guess, and `Confirm`."""

import asyncio
from contextlib import nullcontext

import discord

from bot.actions.imports.drafts import IMPORTERS, Draft, Kind, UploadedFile, decoded, encoded
from bot.actions.imports.plan import PreviewOutdated
from bot.engine.action_context import ActionCall
from bot.formats.tables.files import read_document, reader_for
from bot.formats.tables.sheet import Document
from bot.model.frozen import replace
from bot.model.money import main_coin
from bot.store.pending import Expired, Pending
from bot.ui.core.base_bot import Interaction
from bot.ui.core.dispatch import perform_and_announce, read_context, reading
from bot.ui.core.jobs import long_job, long_redraw
from bot.ui.core.replies import redraw, reply
from bot.ui.core.routes import on
from bot.ui.render.import_controls import preview_controls, use_controls, use_from
from bot.ui.render.import_preview import columns_of, preview
from bot.ui.render.messages import OutgoingMessage

QUICK_CHARACTERS = 100_000  # a file with no more text is read again well within Discord's deadline


async def start_import(interaction: Interaction, kind: Kind, file: discord.Attachment) -> None:
    (await read_context(interaction)).require_gm()
    reader_for(file.filename, file.size)
    async with long_job(interaction, private=True):
        upload = UploadedFile(file.filename, await file.read())
        document = await _document(upload)
        token = await _pending(interaction).put(interaction.user.id, encoded(upload))
        is_long = max(len(upload.data) // 4, document.size) > QUICK_CHARACTERS
        draft = Draft(kind, (await read_context(interaction)).campaign.id, token, is_long=is_long)
        await reply(interaction, await _preview(interaction, draft, document), private=True)


@on("import_pick")
async def _pick(interaction: Interaction, token: str, _menu: str, choice: str) -> None:
    draft, (what, number) = await _draft(interaction, token), choice.split()
    at = int(number)
    if what == "sheet":
        choices = draft.choices.reading(at, not draft.sheets_read[at])
        await _redraw(interaction, replace(draft, choices=choices))
    elif interaction.message:
        uses = IMPORTERS[draft.kind].uses(await read_context(interaction))
        controls = use_controls(token, at, draft.headings[at], uses)
        await redraw(interaction, OutgoingMessage(interaction.message.embeds[0], controls))


@on("import_use")
async def _take_as(interaction: Interaction, token: str, at: str, _menu: str, use: str) -> None:
    draft = await _draft(interaction, token)
    choices = draft.choices.taking(draft.headings[int(at)], use_from(use))
    await _redraw(interaction, replace(draft, choices=choices))


@on("import_back")
async def _back(interaction: Interaction, token: str) -> None:
    await _redraw(interaction, await _draft(interaction, token))


@on("import_confirm")
async def _confirm(interaction: Interaction, token: str) -> None:
    draft = await _draft(interaction, token)
    async with long_job(interaction, private=True) if draft.is_long else nullcontext():
        try:
            async with _pending(interaction).use(interaction.user.id, draft.file_token) as body:
                upload = decoded(body, UploadedFile)
                shortcut = interaction.client.import_shortcuts.pop(token, None)
                await perform_and_announce(interaction, shortcut or await _reread(draft, upload))
        except PreviewOutdated as outdated:
            post = await _preview(interaction, draft, await _document(upload), outdated.message)
            await reply(interaction, post, private=True)


async def _reread(draft: Draft, upload: UploadedFile) -> ActionCall:
    options = {
        "document": await _document(upload),
        "choices": draft.choices,
        "digest": draft.digest,
    }
    return ActionCall(IMPORTERS[draft.kind].action, options)


async def _redraw(interaction: Interaction, draft: Draft) -> None:
    async with long_redraw(interaction) if draft.is_long else nullcontext():
        body = await _pending(interaction).get(interaction.user.id, draft.file_token)
        post = await _preview(interaction, draft, await _document(decoded(body, UploadedFile)))
        fields = post.fields(editing=True)
        fields.setdefault("attachments", [])  # or the last preview's file would stay
        if interaction.response.is_done():
            await interaction.edit_original_response(**fields)
        else:
            await interaction.response.edit_message(**fields)


async def _preview(
    interaction: Interaction, draft: Draft, document: Document, title: str = ""
) -> OutgoingMessage:
    importer = IMPORTERS[draft.kind]
    async with reading(interaction) as ctx:
        plan = await asyncio.to_thread(importer.plan, ctx, document, draft.choices)
    coin = main_coin(ctx.state.rules.denominations).name
    columns = columns_of(plan, coin)
    draft = replace(
        draft,
        digest=plan.digest,
        headings=tuple(heading for heading, _ in columns),
        sheets_read=tuple(layout.is_read for layout in plan.layouts),
    )
    token = await _pending(interaction).put(interaction.user.id, encoded(draft))
    if plan.shortcut and plan.can_be_confirmed:
        interaction.client.import_shortcuts[token] = plan.shortcut
    shown, files = await asyncio.to_thread(
        preview, title or importer.title, plan, document.passed_over, coin
    )
    return OutgoingMessage(shown, preview_controls(token, plan, columns), files=files)


async def _draft(interaction: Interaction, token: str) -> Draft:
    """A preview can name hidden items, so it ends with its reader's right to see them."""
    draft = decoded(await _pending(interaction).get(interaction.user.id, token), Draft)
    ctx = await read_context(interaction)
    ctx.require_gm()
    if ctx.campaign.id != draft.campaign_id:
        raise Expired
    return draft


async def _document(upload: UploadedFile) -> Document:
    return await asyncio.to_thread(read_document, upload.name, upload.data)


def _pending(interaction: Interaction) -> Pending:
    return interaction.client.runner.store.pending
