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
        # A secret item's alias must not shadow a visible one, which would give it away.
        secret_first = sorted(self._named.values(), key=lambda spec: not spec.secret)
        aliases = {name_key(alias): spec for spec in secret_first for alias in spec.aliases}
        self._by_key = self._named | {
            key: spec for key, spec in aliases.items() if key not in self._named
        }

    def specs(self, secrets: bool) -> list[Spec]:
        return [spec for spec in self._named.values() if secrets or not spec.secret]

    def named(self, key: str) -> Spec | None:
        """By its own name alone, secret or not."""
        return self._named.get(key)

    def find(self, typed: str, secrets: bool) -> Spec | None:
        for key in matching.readings(typed):
            spec = self._by_key.get(key)
            if spec and (secrets or not spec.secret):
                return spec
        return None

    def suggest(self, typed: str, secrets: bool, keep: Filter) -> list[Spec]:
        keys = self._by_key if typed.strip() else self._named
        visible = [key for key, spec in keys.items() if secrets or not spec.secret]
        return self._distinct(
            matching.suggestions(typed, visible, keep=lambda key: keep(self._by_key[key]))
        )

    def near_misses(self, typed: str, secrets: bool) -> list[Spec]:
        visible = [key for key, spec in self._by_key.items() if secrets or not spec.secret]
        return self._distinct(matching.near_misses(typed, visible))

    def _distinct(self, keys: Iterable[str]) -> list[Spec]:
        return list({self._by_key[key].name: self._by_key[key] for key in keys}.values())
