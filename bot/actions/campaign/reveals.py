"""Who may reveal a seed, and when the last reveal will do."""

from bot.engine.read_context import Seat
from bot.model.refusals import Refusal
from bot.store.reveals import Reveal

PAGE = 100


def require_revealer(seat: Seat) -> None:
    if not (seat.is_gm or any(map(seat.plays, seat.cast()))):
        raise Refusal(
            "Only this campaign's players and GMs can reveal its seed. Join with /character create."
        )


async def covers_every_roll(seat: Seat, last: Reveal) -> bool:
    """Whether no die has been rolled since that reveal."""
    below = seat.campaign.head.number + 1
    while (left := below - 1 - last.number) > 0:
        records = await seat.records.latest(seat.campaign.id, min(left, PAGE), below=below)
        if any(record.sealed.entry.outcome.dice for record in records):
            return False
        below -= PAGE
    return True
