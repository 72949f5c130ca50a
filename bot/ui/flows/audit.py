"""/audit verify and /audit luck, in words that a player understands."""

import asyncio
from typing import Any

import discord

from bot.actions.campaign import audit
from bot.engine.read_context import ReadContext
from bot.engine.registry import flow
from bot.formats.file_parts import Upload
from bot.ledger.entries import SHOWN_DIGITS, SealedEntry
from bot.ledger.entry_checks import BadEntry
from bot.ledger.verify import Checker
from bot.model.refusals import Refusal, within
from bot.model.text import plural
from bot.rules.odds.luck import FEWEST_TO_JUDGE, UNUSUAL, Tally
from bot.ui.core.base_bot import Interaction
from bot.ui.core.dispatch import read_context, reading
from bot.ui.core.jobs import long_job
from bot.ui.core.messages import OutgoingMessage, embed
from bot.ui.core.paging import Page, show_report
from bot.ui.core.replies import reply
from bot.ui.render import charts
from bot.ui.render.escaping import escape
from bot.ui.render.figures import step_line
from bot.ui.render.receipts import entry_shown, paragraphs, summary

MAX_STEPS = 10
RAREST = 1_000


class Chart(OutgoingMessage):
    alt: str = ""

    def fields(self, *, editing: bool = False) -> dict[str, Any]:
        fields = super().fields(editing=editing)
        for file in fields.get("attachments" if editing else "files", ()):
            file.description = self.alt
        return fields


async def verify(interaction: Interaction, target: int | discord.Message | None) -> None:
    if sealed := await _chosen_entry(interaction, target):  # one entry is quick, so it never queues
        page = await _verdict(await read_context(interaction), sealed)
    else:
        async with long_job(interaction, private=True):
            page = await _verdict(await read_context(interaction), None)
    await show_report(interaction, page)


async def _chosen_entry(
    interaction: Interaction, target: int | discord.Message | None
) -> SealedEntry | None:
    ctx = await read_context(interaction)
    campaign = ctx.campaign
    if target is None:
        return None
    if isinstance(target, int):
        number, shown = within("The entry", target, 1, campaign.head.number), ""
    else:
        number, shown = entry_shown(target, interaction.client)
    record = await ctx.records.entry(campaign.id, number)
    if record is None or not record.sealed.hash.startswith(shown):
        raise Refusal(
            f"The ledger here does not hold that entry #{number}. Either it belongs to another "
            "campaign, or this ledger was restored or altered after the receipt was posted."
        )
    return record.sealed


@flow
async def luck(interaction: Interaction, character: str | None = None) -> None:
    who, title = await _whose_luck(interaction, character)
    async with long_job(interaction, private=False):
        tally = await audit.count_dice(await read_context(interaction), who)
        image = await asyncio.to_thread(charts.luck_chart, tally) if tally.rolled else None
    lines = paragraphs([judgement(tally)], [charts.describe(tally, each) for each in tally.sizes])
    files = [Upload("luck.png", image)] if image else []
    post = Chart(embed(title, lines), files=files, alt=charts.alt_text(tally))
    await reply(interaction, post, private=False)


async def _whose_luck(interaction: Interaction, character: str | None) -> tuple[int | None, str]:
    if character is None:
        await read_context(
            interaction
        )  # no campaign is a private refusal, so it must precede the defer
        return None, "Luck of the table"
    async with reading(interaction) as ctx:
        who = ctx.find_character(character, retired=True).id
        return who, f"Luck of {escape(ctx.campaign.words(who))}"


def judgement(tally: Tally) -> str:
    if not tally.rolled:
        return "No dice have been rolled yet."
    rolls = plural(tally.rolled, "roll")
    if tally.rolled < FEWEST_TO_JUDGE:
        return f"**Too early to say** what is unusual: that takes {FEWEST_TO_JUDGE} rolls."
    if tally.chance >= UNUSUAL:
        return f"**Nothing unusual:** these {rolls} average about what fair dice would."
    rare = tally.chance < 1 / RAREST
    often = f"less than 1 time in {RAREST:,}" if rare else f"about 1 time in {1 / tally.chance:.0f}"
    side = "high" if tally.lean > 0 else "low"
    return f"**Unusually {side}:** over {rolls}, fair dice stray this far {often}."


async def _verdict(ctx: ReadContext, sealed: SealedEntry | None) -> Page:
    try:
        if sealed is None:
            return _ledger_holds(ctx, await audit.check_ledger(ctx.campaign, ctx.records))
        await audit.check_entry(ctx.campaign, ctx.records, sealed.entry.number)
    except BadEntry as fault:
        advice = (
            "The stored ledger is damaged or was altered. Tell whoever runs the bot; the receipts "
            "in this channel still show what was rolled."
        )
        return Page("❌ The ledger does not check out", [escape(fault.message[:1000]), "", advice])
    return _entry_holds(ctx, sealed)


def _ledger_holds(ctx: ReadContext, checker: Checker) -> Page:
    head, live = checker.head, ctx.state.seed
    found = [
        f"Entries: **{head.number:,}**. Each follows the one before, with none edited or missing.",
        f"Dice: **{sum(checker.dice.values()):,}**. Each is what its seed gives, and each seed "
        "was fixed before its first roll.",
        "Every sheet and the stash add up from the entries.",
    ]
    pinned = f"Receipt #{head.number} should show `{head.hash[:SHOWN_DIGITS]}`."
    return Page("✅ The ledger checks out", paragraphs(found, [pinned], [_own_check(ctx, live)]))


def _entry_holds(ctx: ReadContext, sealed: SealedEntry) -> Page:
    entry, campaign = sealed.entry, ctx.campaign
    rolls = [step_line(campaign, step) for step in entry.outcome.steps if step.dice]
    if len(rolls) > MAX_STEPS:
        rolls[MAX_STEPS:] = [f"…and {len(rolls) - MAX_STEPS:,} more."]
    found = [
        f"Each die is what seed {entry.seed} gives, and that seed was fixed before the roll."
        if rolls
        else "It rolled no dice.",
        "It is unedited, and its hash links it to the entries next to it.",
        f"Its receipt should show `{sealed.hash[:SHOWN_DIGITS]}`.",
    ]
    lines = paragraphs([summary(campaign, entry), *rolls], found, [_own_check(ctx, entry.seed)])
    return Page(f"✅ Entry #{entry.number} checks out", lines)


def _own_check(ctx: ReadContext, seed: int) -> str:
    if seed == ctx.state.seed:
        how = f"Seed {seed} is still secret: `/audit reveal` publishes it, with a file"
    else:
        how = f"Seed {seed} is retired: `/audit reveal` posts it in a file"
    return f"This is the bot checking itself. {how} that anyone can check without the bot."
