"""What every chart shares. Drawing is slow, so do it off the event loop."""

from io import BytesIO
from typing import TYPE_CHECKING, Any

from bot.ui.render.messages import OutgoingMessage

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.figure import Figure

# A chart brings its own background, so it reads the same in light and dark themes.
PAPER, INK = "#23262e", "#f2f3f5"
_WIDTH = 4.0  # inches: at a phone's width, a point is 1.2 px


class Chart(OutgoingMessage):
    alt: str = ""

    def fields(self, *, editing: bool = False) -> dict[str, Any]:
        fields = super().fields(editing=editing)
        for file in fields.get("attachments" if editing else "files", ()):
            file.description = self.alt
        return fields


def new_figure(height: float) -> "Figure":
    from matplotlib.figure import Figure
    from matplotlib.layout_engine import ConstrainedLayoutEngine

    layout = ConstrainedLayoutEngine(h_pad=0.08, w_pad=0.1)
    return Figure((_WIDTH, height), facecolor=PAPER, layout=layout)


def png(figure: "Figure", marks: "list[Artist]", labels: list[str], columns: int) -> bytes:
    """The finished picture, with its key at the bottom."""
    key = figure.legend(
        marks,
        labels,
        loc="outside lower center",
        ncols=columns,
        frameon=False,
        labelcolor=INK,
        fontsize=10,
        columnspacing=1.2,
    )
    for text in key.get_texts():
        text.set_parse_math(False)  # a name may hold dollar signs
    image = BytesIO()
    figure.savefig(image, format="png", dpi=200)
    return image.getvalue()
