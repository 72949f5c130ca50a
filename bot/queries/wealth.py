"""How each character's wealth rose and fell over a stretch of play."""

from collections import Counter

from bot.engine.read_context import ReadContext
from bot.ledger.movements import Holding, numbers
from bot.model.frozen import Frozen
from bot.model.stats import Stat
from bot.queries.effects import Effect, effects
from bot.queries.spans import Span
from bot.queries.streaming import visit_each
from bot.rules.buying.economies import measures_of_wealth

MAX_MEASURES = 3
MAX_HOLDERS = 6
MAX_POINTS = 500

Point = tuple[int, int]  # a Unix time, and the amount from then on


class Measure(Frozen):
    stat: Stat
    lines: dict[int, list[Point]]  # by holder; each starts and ends with the stretch


class WealthOverTime(Frozen):
    """The measures and the holders that changed most often."""

    measures: list[Measure]
    holders: list[int]
    holders_left_out: int


async def wealth_over_time(ctx: ReadContext, span: Span) -> WealthOverTime:
    rules = ctx.state.rules
    stats = measures_of_wealth(rules)
    tracker = _Tracker(span, stats)
    await visit_each(effects(ctx, span.search), tracker.add)
    by_name, by_holder = Counter[str](), Counter[int]()
    for holding, count in tracker.changes.items():
        by_name[holding.name] += count
    ranked = sorted(by_name, key=lambda n: (stats[n].module not in rules.economies, -by_name[n]))
    names = ranked[:MAX_MEASURES]
    for holding, count in tracker.changes.items():
        if holding.name in names:
            by_holder[holding.holder] += count
    holders = sorted(holder for holder, _ in by_holder.most_common(MAX_HOLDERS))
    measures = [Measure(stats[name], tracker.lines(name, holders)) for name in names]
    drawn = [each for each in measures if each.lines]
    return WealthOverTime(drawn, holders, len(by_holder) - len(holders))


class _Tracker:
    def __init__(self, span: Span, stats: dict[str, Stat]) -> None:
        self.changes: Counter[Holding] = Counter()
        self._span, self._stats = span, stats
        self._entries_per_point = span.size // MAX_POINTS + 1
        self._opening: dict[Holding, int] = {}
        self._now: dict[Holding, int] = {}
        self._points: dict[Holding, dict[int, Point]] = {}
        self._began = self._ended = 0

    def add(self, effect: Effect) -> None:
        entry = effect.entry
        self._ended = max(self._ended, entry.time or 0)
        self._began = self._began or self._ended
        for holding, before, _ in numbers(entry.changes):
            self._opening.setdefault(holding, before)
        for holding, amount in effect.moved.items():
            if self._is_charted(holding):
                self.changes[holding] += 1
                self._now[holding] = self._now.get(holding, self._opening[holding]) + amount
                points = self._points.setdefault(holding, {})
                points[entry.number // self._entries_per_point] = self._ended, self._now[holding]

    def lines(self, name: str, holders: list[int]) -> dict[int, list[Point]]:
        return {
            holder: [
                (self._began, self._opening[holding]),
                *self._points[holding].values(),
                (self._ended, self._now[holding]),
            ]
            for holder in holders
            if (holding := Holding(holder, name)) in self._points
        }

    def _is_charted(self, holding: Holding) -> bool:
        is_wealth = not holding.is_item and holding.name in self._stats
        return is_wealth and self._span.character in (None, holding.holder)
