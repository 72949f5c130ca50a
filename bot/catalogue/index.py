"""A campaign's catalogue, indexed by name."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

from bot.catalogue import matching
from bot.model.items import ItemDefinition
from bot.model.text import name_key

Filter = Callable[[ItemDefinition], object]


class Catalogue:
    """A later definition replaces an earlier one of the same name."""

    def __init__(
        self, shipped: Iterable[ItemDefinition], homebrew: Iterable[ItemDefinition] = ()
    ) -> None:
        own = {definition.key: definition for definition in homebrew}
        self.homebrew_keys = own.keys()
        by_key = {definition.key: definition for definition in shipped} | own
        self._named = {key: by_key[key] for key in sorted(by_key)}
        self._public = {key: each for key, each in self._named.items() if not each.secret}
        # Players get an index of their own: a secret item that shadowed an alias would show itself.
        self._indexes = {False: _index(self._public), True: _index(self._named)}

    def definitions(self, secrets: bool) -> list[ItemDefinition]:
        return list(self.by_key(secrets).values())

    def by_key(self, secrets: bool) -> Mapping[str, ItemDefinition]:
        return self._named if secrets else self._public

    @cached_property
    def public_tags(self) -> set[str]:
        return {tag for definition in self._public.values() for tag in definition.tags}

    def named(self, key: str) -> ItemDefinition | None:
        """By its own name alone, secret or not."""
        return self._named.get(key)

    def find(self, typed: str, secrets: bool) -> ItemDefinition | None:
        index = self._indexes[secrets]
        return next(filter(None, map(index.get, matching.readings(typed))), None)

    def suggest(self, typed: str, secrets: bool, keep: Filter) -> list[ItemDefinition]:
        index = self._indexes[secrets]
        keys = matching.suggestions(typed, list(index), keep=lambda key: keep(index[key]))
        return _distinct(index[key] for key in keys)

    def near_misses(self, typed: str, secrets: bool) -> list[ItemDefinition]:
        index = self._indexes[secrets]
        return _distinct(index[key] for key in matching.near_misses(typed, list(index)))


def _index(named: dict[str, ItemDefinition]) -> dict[str, ItemDefinition]:
    """Names first, then the aliases that no name has taken."""
    index = dict(named)
    for definition in named.values():
        for alias in definition.aliases:
            index.setdefault(name_key(alias), definition)
    return index


def _distinct(definitions: Iterable[ItemDefinition]) -> list[ItemDefinition]:
    return list({definition.name: definition for definition in definitions}.values())
