"""A recap's chart and CSV, and the recap that ends an expedition."""

import asyncio

from bot.engine.calls import ViewCall
from bot.engine.read_context import ReadContext
from bot.formats.file_parts import Upload
from bot.ledger.entries import Entry
from bot.model.refusals import Refusal
from bot.model.text import plural
from bot.queries.recap_file import recap_files
from bot.queries.spans import Span
from bot.queries.wealth import wealth_over_time
from bot.rules.expeditions.ending import ENDED
from bot.ui.core.announce import AFTER_RECEIPT
from bot.ui.core.base_bot import Interaction
from bot.ui.core.jobs import long_job, long_job_context
from bot.ui.core.paging import post_publicly
from bot.ui.core.replies import reply
from bot.ui.core.routes import on
from bot.ui.panels import recap
from bot.ui.render import wealth_chart
from bot.ui.render.charts import Chart
from bot.ui.render.escaping import escape
from bot.ui.render.messages import OutgoingMessage, embed
from bot.ui.render.movements import holder_name


async def _post_expedition_recap(interaction: Interaction, end: Entry) -> None:
    await post_publicly(interaction, ViewCall(recap.of_expedition, {"expedition": end.expedition}))


AFTER_RECEIPT[ENDED] = _post_expedition_recap


@on("recap_chart")
async def _show_chart(interaction: Interaction, *arguments: str) -> None:
    await _chart(interaction, arguments, private=True)


@on("recap_chart_share")
async def _share_chart(interaction: Interaction, *arguments: str) -> None:
    await _chart(interaction, arguments, private=False)


@on("recap_csv")
async def _send_csv(interaction: Interaction, *arguments: str) -> None:
    async with long_job(interaction, private=True):
        ctx = await long_job_context(interaction)
        span = _span(ctx, *arguments)
        about = "A row for each gain or loss. Undone entries are left out, and times are in UTC."
        shown = embed(recap.title(ctx.campaign, span, "Recap"), [about])
        async for upload in recap_files(ctx, span, interaction.filesize_limit):
            await reply(interaction, OutgoingMessage(shown, files=[upload]), private=True)


async def _chart(interaction: Interaction, arguments: tuple[str, ...], *, private: bool) -> None:
    async with long_job(interaction, private=True):
        ctx = await long_job_context(interaction)
        campaign, span = ctx.campaign, _span(ctx, *arguments)
        wealth = await wealth_over_time(ctx, span)
        if not wealth.measures:
            raise Refusal(
                "Nobody's wealth changed in that time, so there is nothing to chart. Give /recap "
                "an earlier date in since."
            )
        names = {holder: holder_name(campaign, holder) for holder in wealth.holders}
        image = await asyncio.to_thread(wealth_chart.draw, wealth, names)
    lines = [escape(line) for line in wealth_chart.key(wealth, names)]
    if wealth.holders_left_out:
        others = plural(wealth.holders_left_out, "other")
        lines.append(f"{others} changed less often. `/recap character` charts any one of them.")
    post = Chart(
        embed(recap.title(campaign, span, "Wealth"), lines),
        [recap.span_button("Share", "recap_chart_share", campaign, span)] if private else [],
        files=[Upload("wealth.png", image)],
        alt=wealth_chart.alt_text(wealth, names),
    )
    await reply(interaction, post, private=private)


def _span(
    ctx: ReadContext, campaign_id: str, first: str, last: str, expedition: str, character: str
) -> Span:
    if int(campaign_id) != ctx.campaign.id:
        raise Refusal("That recap belongs to another campaign. Run /recap again.")
    return Span(int(first), int(last), int(expedition), int(character) if character else None)
