"""The fragments that a checker is given, each checked against its hash when it is first needed."""

from hashlib import blake2b
from typing import Any

from msgspec import Raw, json

from bot.ledger.references import reference_to, references_in, substitute
from bot.ledger.written import WITHHELD, Fragment, RawChange, read_raw_changes


class BadFragment(Exception):
    """Its message says what is wrong with the entry that needed it."""


class GivenFragments:
    def __init__(self, bodies: dict[str, bytes]) -> None:
        self.withheld: set[str] = set()  # the definitions that were needed, but are secret
        self._bodies = bodies
        self._taken: dict[str, bytes] = {}
        self._checked: dict[str, Raw | None] = {}  # definitions; None if one is withheld

    def take(self, fragment: Fragment) -> bool:
        """True if it replaces a definition that was already used, since this copy may differ."""
        self._taken[fragment.reference] = fragment.body
        was_used = fragment.reference in self._checked
        self._checked.pop(fragment.reference, None)
        return was_used

    def changes(self, reference: str) -> list[RawChange]:
        changes = read_raw_changes(self._unedited(reference))
        self._taken.pop(reference, None)  # it is given again if another entry needs it
        return changes

    def definitions_in(self, value: Any) -> dict[str, Raw | None]:
        """Those that decoded JSON refers to."""
        found = {}
        for reference in references_in(json.encode(value)):
            if reference not in self._checked:
                self._checked[reference] = self._definition(reference)
            found[reference] = self._checked[reference]
        return found

    def stack_key(self, written: bytes) -> str:
        """The key of this item's stack, or nothing if its definition is withheld."""
        item = json.decode(written)
        definitions = self.definitions_in(item)
        if not all(definitions.values()):
            return ""
        return blake2b(json.encode(substitute(item, definitions)), digest_size=8).hexdigest()

    def _definition(self, reference: str) -> Raw | None:
        if self._body(reference) == WITHHELD:
            self.withheld.add(reference)
            return None
        return Raw(self._unedited(reference))

    def _body(self, reference: str) -> bytes | None:
        return self._taken.get(reference, self._bodies.get(reference))

    def _unedited(self, reference: str) -> bytes:
        body = self._body(reference)
        if body is None:
            raise BadFragment(f"needs the fragment {reference[:64]}, which is missing")
        if reference_to(body) != reference:
            raise BadFragment(f"needs the fragment {reference}, which was edited")
        return body
