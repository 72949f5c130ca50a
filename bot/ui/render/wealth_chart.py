"""The chart of wealth over time. Each line has its own marker and dashes, as well as its colour."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from math import ceil
from typing import TYPE_CHECKING, Any

from bot.model.text import shorten
from bot.queries.units import in_units, unit_of
from bot.queries.wealth import Measure, WealthOverTime
from bot.ui.render.charts import INK, new_figure, png

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_ALT_LENGTH = 1_024
MAX_NAME_LENGTH = 16
_MIN_SECONDS = 600  # of the time axis
_PANEL_HEIGHT, _AXIS_HEIGHT, _KEY_ROW_HEIGHT = 1.6, 1.0, 0.25  # inches
_STYLES = [
    {"color": colour, "marker": marker, "linestyle": dashes}
    for colour, marker, dashes in (
        ("#8c9bff", "o", "-"),
        ("#ffc857", "s", "--"),
        ("#5fd4a8", "^", ":"),
        ("#ff8a80", "D", "-."),
        ("#f2f3f5", "v", (0, (7, 2))),
        ("#d69cff", "X", (0, (3, 1, 1, 1, 1, 1))),
    )
]
_SYMBOLS = "●■▲◆▼✖"  # the markers, as text


def draw(wealth: WealthOverTime, names: Mapping[int, str]) -> bytes:
    styles: dict[int, dict[str, Any]] = dict(zip(wealth.holders, _STYLES, strict=False))
    key_height = _KEY_ROW_HEIGHT * ceil(len(styles) / 2)
    figure = new_figure(_PANEL_HEIGHT * len(wealth.measures) + _AXIS_HEIGHT + key_height)
    panels = figure.subplots(len(wealth.measures), sharex=True, squeeze=False)[:, 0]
    for axes, measure in zip(panels, wealth.measures, strict=True):
        _draw_panel(axes, measure, styles)
    _label_time(panels[-1], wealth.measures[0])
    marks = [panels[0].plot([], **style)[0] for style in styles.values()]
    labels = [_drawable(names[holder], place) for place, holder in enumerate(styles, 1)]
    return png(figure, marks, labels, columns=2)


def key(wealth: WealthOverTime, names: Mapping[int, str]) -> Iterator[str]:
    """The chart in plain words: where each line starts and ends."""
    for place, holder in enumerate(wealth.holders):
        ends = (
            f"{each.stat.label} {each.stat.figure(line[0][1])} → {each.stat.figure(line[-1][1])}"
            for each in wealth.measures
            if (line := each.lines.get(holder))
        )
        yield f"{_SYMBOLS[place]} {names[holder]}: {', '.join(ends)}"


def alt_text(wealth: WealthOverTime, names: Mapping[int, str]) -> str:
    return shorten(
        f"Line chart of wealth over time. {'; '.join(key(wealth, names))}", MAX_ALT_LENGTH
    )


def _draw_panel(axes: "Axes", measure: Measure, styles: Mapping[int, dict[str, Any]]) -> None:
    stat = measure.stat
    for place, (holder, points) in enumerate(measure.lines.items()):
        times: list[Any] = [datetime.fromtimestamp(time, UTC) for time, _ in points]
        axes.step(
            times,
            [in_units(stat, amount) for _, amount in points],
            where="post",
            markevery=sorted({*range(0, len(points), len(points) // 8 + 1), len(points) - 1}),
            markersize=8 - 0.7 * place,  # so that one never quite hides another
            **styles[holder],
        )
    axes.set_ylabel(_drawable(unit_of(stat)), color=INK, fontsize=11, parse_math=False)
    axes.locator_params("y", integer=True, nbins=4, min_n_ticks=2)
    axes.yaxis.set_major_formatter("{x:,.12g}")
    axes.grid(axis="y", color=INK, alpha=0.15)
    axes.tick_params(colors=INK, labelsize=10, length=0)
    axes.set_frame_on(False)


def _label_time(axes: "Axes", measure: Measure) -> None:
    from matplotlib import dates

    (began, _), *_, (ended, _) = next(iter(measure.lines.values()))
    margin = max(_MIN_SECONDS - (ended - began), (ended - began) / 10) / 2
    limits: list[Any] = [datetime.fromtimestamp(t, UTC) for t in (began - margin, ended + margin)]
    axes.set_xlim(*limits)
    locator = dates.AutoDateLocator(minticks=2, maxticks=5)  # type: ignore[no-untyped-call]
    axes.xaxis.set_major_locator(locator)
    axes.xaxis.set_major_formatter(dates.ConciseDateFormatter(locator, show_offset=False))  # type: ignore[no-untyped-call]
    first = datetime.fromtimestamp(began, UTC)
    axes.set_xlabel(f"Time (UTC), from {first.day} {first:%b %Y}", color=INK, fontsize=11)


def _drawable(name: str, place: int = 0) -> str:
    """The font lacks many scripts. The message's text gives such a name, by its marker."""
    from matplotlib.font_manager import FontProperties, findfont, get_font

    glyphs, short = (
        get_font(findfont(FontProperties())).get_charmap(),
        shorten(name, MAX_NAME_LENGTH),
    )
    if all(ord(letter) in glyphs for letter in short):
        return short
    return f"Character {place}" if place else "Amount"
