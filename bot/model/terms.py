"""What someone is asked to agree to."""

from collections.abc import Callable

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
        return self._filled(self._template, str)

    @property
    def summary(self) -> str:
        """The template's first line, which says what is asked. The rest is detail."""
        headline = self._template.partition("\n")[0]
        return self._filled(headline, lambda terms: terms.summary)

    def _filled(self, template: str, nested: Callable[["Terms"], str]) -> str:
        def shown(value: object) -> object:
            if isinstance(value, list):
                return "\n".join(map(str, value))
            return nested(value) if isinstance(value, Terms) else value

        return template.format_map(
            {name: shown(each) for name, each in self._values.items()}
        ).strip()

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
