"""A campaign's catalogue, indexed by name."""

from collections.abc import Callable, Iterable, KeysView, Mapping
from functools import cached_property

from bot.catalogue import matching
from bot.model.items import ItemDefinition
from bot.model.text import name_key

Filter = Callable[[ItemDefinition], object]


class Catalogue:
    """A later definition replaces an earlier one of the same name.

    Each index is made when it is first needed, since an edit of the catalogue discards them all.
    """

    def __init__(
        self, shipped: Iterable[ItemDefinition], homebrew: Iterable[ItemDefinition] = ()
    ) -> None:
        self._shipped, self._homebrew = list(shipped), list(homebrew)

    @cached_property
    def _own(self) -> dict[str, ItemDefinition]:
        return {definition.key: definition for definition in self._homebrew}

    @cached_property
    def _named(self) -> dict[str, ItemDefinition]:
        by_key = {definition.key: definition for definition in self._shipped} | self._own
        return {key: by_key[key] for key in sorted(by_key)}

    @cached_property
    def _public(self) -> dict[str, ItemDefinition]:
        return {key: each for key, each in self._named.items() if not each.secret}

    @cached_property
    def _gm_index(self) -> dict[str, ItemDefinition]:
        return _with_aliases(self._named)

    @cached_property
    def _player_index(self) -> dict[str, ItemDefinition]:
        """Players get their own: a secret item that shadowed an alias would show itself."""
        return _with_aliases(self._public)

    def _index(self, secrets: bool) -> dict[str, ItemDefinition]:
        return self._gm_index if secrets else self._player_index

    def warm_up(self) -> None:
        """Make now the index that most commands need."""
        self._index(secrets=False)

    @property
    def homebrew_keys(self) -> KeysView[str]:
        return self._own.keys()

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
        index = self._index(secrets)
        return next(filter(None, map(index.get, matching.readings(typed))), None)

    def suggest(self, typed: str, secrets: bool, keep: Filter) -> list[ItemDefinition]:
        index = self._index(secrets)
        keys = matching.suggestions(typed, list(index), keep=lambda key: keep(index[key]))
        return _distinct(index[key] for key in keys)

    def near_misses(self, typed: str, secrets: bool) -> list[ItemDefinition]:
        index = self._index(secrets)
        return _distinct(index[key] for key in matching.near_misses(typed, list(index)))


def _with_aliases(named: dict[str, ItemDefinition]) -> dict[str, ItemDefinition]:
    """Names first, then the aliases that no name has taken."""
    index = dict(named)
    for definition in named.values():
        for alias in definition.aliases:
            index.setdefault(name_key(alias), definition)
    return index


def _distinct(definitions: Iterable[ItemDefinition]) -> list[ItemDefinition]:
    return list({definition.name: definition for definition in definitions}.values())
