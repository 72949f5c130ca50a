"""The /audit commands: revealing, verifying and luck, in words that a player understands."""

import asyncio
from typing import Any

import discord

from bot.actions import audit
from bot.actions.files import Upload
from bot.actions.seat import Seat
from bot.actions.turn import intend
from bot.ledger.entries import SHOWN_DIGITS, Sealed
from bot.ledger.verify import BadEntry, Checker
from bot.model.refusals import Refusal, within
from bot.model.text import plural
from bot.rules.odds.luck import FEWEST_TO_JUDGE, UNUSUAL, Tally
from bot.ui import charts
from bot.ui.escaping import escape
from bot.ui.figures import step_line
from bot.ui.host import Interaction
from bot.ui.paging import Page
from bot.ui.play import carry_out, seat_of
from bot.ui.posts import Post, embed
from bot.ui.receipts import entry_shown, paragraphs, summary
from bot.ui.replies import defer, reply
from bot.ui.uploads import send_parts

ABOUT_FILE = (
    "This is the ledger, with every retired seed. Anyone can check it without the bot: "
    "`lootledger verify FILE`, naming every part if there are several."
)
MOST_STEPS = 10
RAREST = 1_000


class Chart(Post):
    alt: str = ""

    def fields(self, *, editing: bool = False) -> dict[str, Any]:
        fields = super().fields(editing=editing)
        for file in fields.get("attachments" if editing else "files", ()):
            file.description = self.alt
        return fields


class Verification:
    """A view that checks once, so that Share shows the result without checking again."""

    def __init__(
        self,
        interaction: Interaction,
        turns: asyncio.Semaphore,
        target: int | discord.Message | None,
    ) -> None:
        self._interaction, self._turns, self._target = interaction, turns, target
        self._page: Page | None = None

    async def __call__(self, seat: Seat, _number: int) -> Page:
        if self._page is None:
            sealed = await self._chosen(seat)
            await defer(self._interaction, private=True)
            async with self._turns:
                self._page = await _verdict(seat, sealed)
        return self._page

    async def _chosen(self, seat: Seat) -> Sealed | None:
        campaign, target = seat.campaign, self._target
        if target is None:
            return None
        if isinstance(target, int):
            number, shown = within("The entry", target, 1, campaign.head.number), ""
        else:
            number, shown = entry_shown(target, self._interaction.client)
        record = await seat.records.entry(campaign.id, number)
        if record is None or not record.sealed.hash.startswith(shown):
            raise Refusal(
                f"The ledger here does not hold that entry #{number}. Either it belongs to another "
                "campaign, or this ledger was restored or altered after the receipt was posted."
            )
        return record.sealed


async def reveal(interaction: Interaction) -> None:
    done = await carry_out(interaction, intend(audit.reveal))
    desk = interaction.client.desk
    files = audit.ledger_files(done.campaign, desk.store.records, interaction.filesize_limit)
    await send_parts(interaction, files, ABOUT_FILE, private=False)


async def luck(interaction: Interaction, turns: asyncio.Semaphore, character: str | None) -> None:
    seat = await seat_of(interaction)
    who = None if character is None else seat.anyone(character, retired=True).id
    title = f"Luck of {'the table' if who is None else escape(seat.campaign.words(who))}"
    await defer(interaction, private=False)
    async with turns:
        tally = await audit.count_dice(seat, who)
        image = await asyncio.to_thread(charts.luck_chart, tally) if tally.rolled else None
    lines = paragraphs([judgement(tally)], [charts.describe(tally, each) for each in tally.sizes])
    files = [Upload("luck.png", image)] if image else []
    post = Chart(embed(title, lines), files=files, alt=charts.alt_text(tally))
    await reply(interaction, post, private=False)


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


async def _verdict(seat: Seat, sealed: Sealed | None) -> Page:
    # The next entry too, since it is what pins this one's hash.
    last = sealed.entry.number + 1 if sealed else None
    try:
        checker = await audit.check_ledger(seat.campaign, seat.records, last)
    except BadEntry as fault:
        advice = (
            "The stored ledger is damaged or was altered. Tell whoever runs the bot; the receipts "
            "in this channel still show what was rolled."
        )
        return Page("❌ The ledger does not check out", [escape(fault.message[:1000]), "", advice])
    return _entry_holds(seat, sealed) if sealed else _ledger_holds(seat, checker)


def _ledger_holds(seat: Seat, checker: Checker) -> Page:
    head, live = checker.head, seat.table.seed
    found = [
        f"Entries: **{head.number:,}**. Each follows the one before, with none edited or missing.",
        f"Dice: **{sum(checker.dice.values()):,}**. Each is what its seed gives, and each seed "
        "was fixed before its first roll.",
        "Every sheet and the stash add up from the entries.",
    ]
    pinned = f"Receipt #{head.number} should show `{head.hash[:SHOWN_DIGITS]}`."
    return Page("✅ The ledger checks out", paragraphs(found, [pinned], [_own_check(seat, live)]))


def _entry_holds(seat: Seat, sealed: Sealed) -> Page:
    entry, campaign = sealed.entry, seat.campaign
    rolls = [step_line(campaign, step) for step in entry.outcome.steps if step.dice]
    if len(rolls) > MOST_STEPS:
        rolls[MOST_STEPS:] = [f"…and {len(rolls) - MOST_STEPS:,} more."]
    found = [
        f"Each die is what seed {entry.seed} gives, and that seed was fixed before the roll."
        if rolls
        else "It rolled no dice.",
        "It is unedited, and it follows from all the entries before it.",
        f"Its receipt should show `{sealed.hash[:SHOWN_DIGITS]}`.",
    ]
    lines = paragraphs([summary(campaign, entry), *rolls], found, [_own_check(seat, entry.seed)])
    return Page(f"✅ Entry #{entry.number} checks out", lines)


def _own_check(seat: Seat, seed: int) -> str:
    if seed == seat.table.seed:
        how = f"Seed {seed} is still secret: `/audit reveal` publishes it, with a file"
    else:
        how = f"Seed {seed} is retired: `/audit reveal` posts it in a file"
    return f"This is the bot checking itself. {how} that anyone can check without the bot."
