"""A ware's price, stock and odds in a few words."""

from bot.model.outcome import sentences
from bot.model.state import Rules
from bot.model.text import duration
from bot.queries.prospects import Prospect
from bot.queries.shops import ShelfLine
from bot.ui.render.figures import percent


def ware_facts(rules: Rules, line: ShelfLine, has_customer: bool) -> tuple[str, ...]:
    ware, is_gone = line.offer.ware, line.left == 0
    return sentences(
        line.offer.cost_text(rules),
        ware.hours and f"takes {duration(ware.hours)}",
        "sold out" if is_gone else line.left and f"{line.left:,} left",
        *(_prospect(line.prospect) if has_customer and not is_gone else ()),
    )


def _prospect(prospect: Prospect | None) -> tuple[str, ...]:
    if prospect is None:
        return ("not possible now",)
    chance = prospect.chance
    return sentences(
        chance != 1 and f"🎲 {percent(chance)}",
        prospect.is_unlicensed and "needs a licence",
        prospect.is_short and "cannot pay yet",
    )
