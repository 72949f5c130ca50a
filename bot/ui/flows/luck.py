"""/audit luck, in words that a player understands."""

import asyncio

from bot.engine.registry import flow
from bot.formats.file_parts import Upload
from bot.model.text import plural
from bot.queries.luck import count_dice
from bot.rules.odds.luck import FEWEST_TO_JUDGE, UNUSUAL, Tally
from bot.ui.core.base_bot import Interaction
from bot.ui.core.dispatch import read_context, reading
from bot.ui.core.jobs import long_job
from bot.ui.core.replies import reply
from bot.ui.render import luck_chart
from bot.ui.render.charts import Chart
from bot.ui.render.escaping import escape
from bot.ui.render.messages import embed
from bot.ui.render.receipts import paragraphs

RAREST = 1_000


@flow
async def luck(interaction: Interaction, character: str | None = None) -> None:
    who, title = await _whose_luck(interaction, character)
    async with long_job(interaction, private=False):
        tally = await count_dice(await read_context(interaction), who)
        image = await asyncio.to_thread(luck_chart.draw, tally) if tally.rolled else None
    lines = paragraphs(
        [judgement(tally)], [luck_chart.describe(tally, each) for each in tally.sizes]
    )
    files = [Upload("luck.png", image)] if image else []
    post = Chart(embed(title, lines), files=files, alt=luck_chart.alt_text(tally))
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
