"""The fragments that a checker is given. An edited one is a fault only once an entry needs it."""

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
        self._bodies = dict(bodies)
        self._edited = {key for key, body in bodies.items() if reference_to(body) != key}
        self._used_once: set[str] = set()

    def take(self, fragment: Fragment) -> None:
        """One of changes is dropped once it is used, so must be given for each entry with it."""
        self._bodies[fragment.reference] = fragment.body
        if reference_to(fragment.body) != fragment.reference:
            self._edited.add(fragment.reference)
        if fragment.is_changes:
            self._used_once.add(fragment.reference)

    def changes(self, reference: str) -> list[RawChange]:
        changes = read_raw_changes(self._unedited(reference))
        if reference in self._used_once:
            self._used_once.remove(reference)
            del self._bodies[reference]
        return changes

    def require_definitions(self, value: Any) -> dict[str, Raw | None]:
        """Those that decoded JSON refers to, with None for one that is withheld."""
        found: dict[str, Raw | None] = {}
        for reference in references_in(json.encode(value)):
            if self._bodies.get(reference) == WITHHELD:
                self.withheld.add(reference)
                found[reference] = None
            elif reference not in found:
                found[reference] = Raw(self._unedited(reference))
        return found

    def stack_key(self, written: bytes) -> str:
        """The key of this item's stack, or nothing if its definition is withheld."""
        item = json.decode(written)
        definitions = self.require_definitions(item)
        if None in definitions.values():
            return ""
        return blake2b(json.encode(substitute(item, definitions)), digest_size=8).hexdigest()

    def _unedited(self, reference: str) -> bytes:
        if reference not in self._bodies:
            raise BadFragment(f"needs the fragment {reference[:64]}, which is missing")
        if reference in self._edited:
            raise BadFragment(f"needs the fragment {reference}, which was edited")
        return self._bodies[reference]
