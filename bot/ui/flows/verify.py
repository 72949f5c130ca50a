"""/audit verify, and Verify on a receipt, in words that a player understands."""

from collections.abc import Iterator

import discord

from bot.ledger.entries import SHOWN_DIGITS, SealedEntry
from bot.ledger.entry_checks import BadEntry
from bot.ledger.verify import Checker
from bot.model.campaign import Campaign
from bot.model.refusals import NoCampaign, within
from bot.model.text import listed
from bot.queries.verification import campaign_of_receipt, check_entry, check_ledger
from bot.store.records import Records
from bot.ui.core.base_bot import Interaction, caller_of
from bot.ui.core.dispatch import read_context
from bot.ui.core.jobs import long_job
from bot.ui.core.paging import Page, show_report
from bot.ui.render.escaping import escape
from bot.ui.render.figures import step_line
from bot.ui.render.receipts import entry_shown, paragraphs, summary

MAX_STEPS = 10


async def verify(interaction: Interaction, number: int | None) -> None:
    if number is None:
        page = await _check_all(interaction)
    else:
        ctx = await read_context(interaction)
        within("The entry", number, 1, ctx.campaign.head.number)
        page = await _check_one(ctx.campaign, ctx.records, number, from_receipt=False)
    await show_report(interaction, page)


async def verify_receipt(interaction: Interaction, message: discord.Message) -> None:
    store, guild_id = interaction.client.runner.store, caller_of(interaction).guild_id
    number, shown = entry_shown(message, interaction.client)
    campaign = await campaign_of_receipt(store, guild_id, number, shown)
    page = await _check_one(campaign, store.records, number, from_receipt=True)
    await show_report(interaction, page)


async def _check_all(interaction: Interaction) -> Page:
    await read_context(interaction)  # so that "no campaign" comes before any wait
    async with long_job(interaction, private=True):
        ctx = await read_context(interaction)
        try:
            return _ledger_holds(ctx.campaign, await check_ledger(ctx.campaign, ctx.records))
        except BadEntry as fault:
            return _fails(fault)


async def _check_one(
    campaign: Campaign, records: Records, number: int, *, from_receipt: bool
) -> Page:
    try:
        await check_entry(campaign, records, number)
    except BadEntry as fault:
        return _fails(fault)
    record = await records.entry(campaign.id, number)
    if record is None:  # purged meanwhile
        raise NoCampaign
    return _entry_holds(campaign, record.sealed, from_receipt)


def _fails(fault: BadEntry) -> Page:
    advice = (
        "The stored ledger is damaged or was altered. Tell whoever runs the bot; the receipts "
        "in this channel still show what was rolled."
    )
    return Page("❌ The ledger does not check out", [escape(fault.message[:1000]), "", advice])


def _ledger_holds(campaign: Campaign, checker: Checker) -> Page:
    head, live = checker.head, campaign.state.seed
    found = [
        f"Entries: **{head.number:,}**. Each follows the one before, with none edited or missing.",
        f"Dice: **{sum(checker.dice.values()):,}**. Each is what its seed gives, and each seed "
        "was fixed before its first roll.",
        "Every sheet and the stash add up from the entries.",
    ]
    pinned = f"Receipt #{head.number} should show `{head.hash[:SHOWN_DIGITS]}`."
    return Page(
        "✅ The ledger checks out", paragraphs(found, [pinned], [_own_check(campaign, live)])
    )


def _entry_holds(campaign: Campaign, sealed: SealedEntry, from_receipt: bool) -> Page:
    entry = sealed.entry
    rolls = [step_line(campaign, step) for step in entry.outcome.steps if step.dice]
    if len(rolls) > MAX_STEPS:
        rolls[MAX_STEPS:] = [f"…and {len(rolls) - MAX_STEPS:,} more."]
    unchecked = (
        "**Not checked:** the rest of the ledger, and whether the sheets add up. `/audit verify` "
        "with no entry checks those."
    )
    lines = paragraphs(
        [summary(campaign, entry), *rolls],
        ["**Checked**", *(f"✓ {each}" for each in _checked(campaign, sealed, from_receipt))],
        [unchecked],
        [_own_check(campaign, entry.seed)],
    )
    return Page(f"✅ Entry #{entry.number} checks out", lines)


def _checked(campaign: Campaign, sealed: SealedEntry, from_receipt: bool) -> Iterator[str]:
    entry, start = sealed.entry, f"`{sealed.hash[:SHOWN_DIGITS]}`"
    receipt = "this receipt shows" if from_receipt else "its receipt should show"
    yield f"It matches its hash, whose start {receipt}: {start}."
    sides = (entry.number - 1, entry.number + 1)
    if neighbours := [f"#{each}" for each in sides if 1 <= each <= campaign.head.number]:
        yield f"It is chained to {listed(neighbours)}."
    if entry.outcome.dice:
        yield f"Each die is what seed {entry.seed} gives, and that seed was fixed before the roll."
    else:
        yield "It rolled no dice."


def _own_check(campaign: Campaign, seed: int) -> str:
    if seed == campaign.state.seed:
        how = f"Seed {seed} is still secret: `/audit reveal` publishes it, with a file"
    else:
        how = f"Seed {seed} is retired: `/audit reveal` posts it in a file"
    return f"This is the bot checking itself. {how} that anyone can check without the bot."
