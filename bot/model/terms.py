"""What someone is asked to agree to."""

from bot.model.character import Character
from bot.model.frozen import fingerprint


class Terms:
    """Typed values, and the sentence that shows them. A yes is given to the values.

    `template` is a literal in `str.format` syntax, never an f-string: typed text may hold braces.
    A list value is shown one member to a line. A value that the template leaves out still binds.
    """

    def __init__(self, template: str, /, **values: object) -> None:
        self._template = template
        self._values = values

    def __str__(self) -> str:
        shown = {
            name: "\n".join(map(str, value)) if isinstance(value, list) else value
            for name, value in self._values.items()
        }
        return self._template.format_map(shown).strip()

    @property
    def digest(self) -> str:
        return fingerprint(self._bound())

    def _bound(self) -> object:
        return self._template, {name: _bound(value) for name, value in self._values.items()}


def _bound(value: object) -> object:
    match value:
        case Terms():
            return value._bound()
        case Character():
            return value.id  # a yes outlasts changes to the rest of the sheet
        case list():
            return [_bound(member) for member in value]
    return value
