"""The chart of how often each face came up."""

from collections import Counter
from math import ceil, floor, sqrt
from typing import TYPE_CHECKING

from bot.model.outcome import COIN, HEADS
from bot.model.text import plural
from bot.rules.odds.luck import Tally, fair_average
from bot.ui.render.charts import INK, new_figure, png

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_PANELS = 3
MAX_BARS = 20

_BARS, _FAIR = "#8c9bff", "#ffc857"
_PANEL_HEIGHT, _KEY_HEIGHT = 1.7, 0.35  # inches


def draw(tally: Tally) -> bytes:
    """A PNG with a panel for each of the dice most rolled. Names stay out: no font has them all."""
    sizes = tally.sizes[:MAX_PANELS]
    figure = new_figure(_PANEL_HEIGHT * len(sizes) + _KEY_HEIGHT)
    for row, sides in enumerate(sizes, 1):
        _draw_panel(figure.add_subplot(len(sizes), 1, row), sides, tally.faces[sides])
    return png(figure, *figure.axes[0].get_legend_handles_labels(), columns=3)


def describe(tally: Tally, sides: int) -> str:
    faces = tally.faces[sides]
    if sides == COIN:
        return f"{_title(sides, faces)}, {faces[HEADS]:,} heads (fair: half)"
    return (
        f"{_title(sides, faces)}, average {tally.average(sides):.1f} (fair: {fair_average(sides)})"
    )


def alt_text(tally: Tally) -> str:
    panels = "; ".join(describe(tally, sides) for sides in tally.sizes[:MAX_PANELS])
    return f"Bar chart of how often each face came up, against a line for fair dice. {panels}."


def _title(sides: int, faces: Counter[int]) -> str:
    return f"{'Coin' if sides == COIN else f'd{sides}'}: {plural(faces.total(), 'roll')}"


def _draw_panel(axes: "Axes", sides: int, faces: Counter[int]) -> None:
    width = 1 if sides <= MAX_BARS else sides // 10
    starts = range(1, sides + 1, width)
    counts = [sum(faces[face] for face in range(start, start + width)) for start in starts]
    share = width / sides
    expected = faces.total() * share
    spread = 2 * sqrt(expected * (1 - share))

    middles = [start + (width - 1) / 2 for start in starts]
    axes.bar(middles, counts, 0.8 * width, color=_BARS, label="Rolled")
    axes.axhline(expected, color=_FAIR, linestyle="--", label="Fair")
    low, high = max(0, floor(expected - spread)), ceil(expected + spread)
    axes.axhspan(low, high, color=INK, alpha=0.16, linewidth=0, zorder=0, label="Usual range")

    axes.set_title(_title(sides, faces), color=INK, fontsize=12, fontweight="bold", loc="left")
    if sides == COIN:
        axes.set_xticks([1, HEADS], ["tails", "heads"])
    else:
        axes.set_xticks(starts if sides < MAX_BARS else [1, *range(0, sides + 1, sides // 4)[1:]])
    axes.locator_params("y", integer=True, nbins=3)
    axes.tick_params(colors=INK, labelsize=11, length=0)
    axes.set_frame_on(False)
