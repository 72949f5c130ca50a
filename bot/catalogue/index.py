"""A campaign's catalogue, indexed by name."""

from collections.abc import Callable, Iterable

from bot.catalogue import matching
from bot.model.items import Spec
from bot.model.text import name_key

Filter = Callable[[Spec], object]


class Catalogue:
    """A later spec replaces an earlier one of the same name."""

    def __init__(self, specs: Iterable[Spec]) -> None:
        self._named = dict(sorted({spec.key: spec for spec in specs}.items()))
        # Players get an index of their own: a secret item that shadowed an alias would show itself.
        self._indexes = {secrets: _index(self.specs(secrets)) for secrets in (False, True)}

    def specs(self, secrets: bool) -> list[Spec]:
        return [spec for spec in self._named.values() if secrets or not spec.secret]

    def named(self, key: str) -> Spec | None:
        """By its own name alone, secret or not."""
        return self._named.get(key)

    def find(self, typed: str, secrets: bool) -> Spec | None:
        index = self._indexes[secrets]
        return next((index[key] for key in matching.readings(typed) if key in index), None)

    def suggest(self, typed: str, secrets: bool, keep: Filter) -> list[Spec]:
        index = self._indexes[secrets]
        keys = matching.suggestions(typed, list(index), keep=lambda key: keep(index[key]))
        return _distinct(index[key] for key in keys)

    def near_misses(self, typed: str, secrets: bool) -> list[Spec]:
        index = self._indexes[secrets]
        return _distinct(index[key] for key in matching.near_misses(typed, list(index)))


def _index(specs: list[Spec]) -> dict[str, Spec]:
    """Names first, then the aliases that no name has taken."""
    index = {spec.key: spec for spec in specs}
    for spec in specs:
        for alias in spec.aliases:
            index.setdefault(name_key(alias), spec)
    return index


def _distinct(specs: Iterable[Spec]) -> list[Spec]:
    return list({spec.name: spec for spec in specs}.values())
