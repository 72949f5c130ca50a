"""What an import would do, worked out alike for the preview and for `Confirm`."""

from bot.engine.action_context import ActionCall
from bot.formats.imports.cells import Report
from bot.formats.imports.columns import UNDECIDED, Layout
from bot.model.frozen import Frozen
from bot.model.refusals import Refusal


class Caution(Frozen):
    """Something that the GM may not expect, and the items or owners that it befalls."""

    sentence: str
    names: list[str]


class Plan(Frozen):
    layouts: list[Layout]
    report: Report
    summary: str
    cautions: list[Caution]
    details: list[str]  # a line for each change
    digest: str  # of the changes, so that `Confirm` writes only what was shown
    shortcut: ActionCall | None = None  # for `Confirm`, while nothing that it rests on has changed

    @property
    def undecided(self) -> list[str]:
        read = (layout for layout in self.layouts if layout.is_read)
        return [heading for layout in read for heading in layout.headings(UNDECIDED.role)]

    @property
    def can_be_confirmed(self) -> bool:
        return bool(self.details) and not self.undecided

    def require_as_shown(self, digest: str) -> None:
        if digest != self.digest or not self.can_be_confirmed:
            raise PreviewOutdated


class PreviewOutdated(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "The campaign has changed since that preview, so nothing was imported. Look again."
        )
