"""Who may reveal a seed, and when the last reveal will do."""

from bot.engine.read_context import ReadContext
from bot.model.refusals import Refusal
from bot.store.reveals import Reveal

PAGE = 100


def require_revealer(ctx: ReadContext) -> None:
    if not (ctx.is_gm or any(map(ctx.plays, ctx.all_characters()))):
        raise Refusal(
            "Only this campaign's players and GMs can reveal its seed. Join with /character create."
        )


async def covers_every_roll(ctx: ReadContext, last: Reveal) -> bool:
    """Whether no die has been rolled since that reveal."""
    below = ctx.campaign.head.number + 1
    while (left := below - 1 - last.number) > 0:
        records = await ctx.records.latest(ctx.campaign.id, min(left, PAGE), below=below)
        if any(record.sealed.entry.outcome.dice for record in records):
            return False
        below -= PAGE
    return True
