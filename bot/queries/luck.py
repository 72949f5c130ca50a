"""Counting the dice in a ledger."""

from bot.engine.read_context import ReadContext
from bot.ledger.written import Row, read_rolls
from bot.model.outcome import Die
from bot.queries.streaming import visit_each
from bot.rules.odds.luck import Tally


async def count_dice(ctx: ReadContext, who: int | None) -> Tally:
    """Every die that a character rolled in its own actions, or else the whole table's."""
    tally = Tally()

    def count(row: Row) -> None:
        entry = read_rolls(row.body)
        if who is None or entry.character == who:
            tally.add(Die(die.sides, die.face) for die in entry.dice)

    await visit_each(ctx.records.rows(ctx.campaign.id, ctx.campaign.head.number), count)
    return tally
