"""Forgiving comparison of typed names."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from rapidfuzz import fuzz, process

from bot.model.refusals import NeedsChoice, Refusal
from bot.model.text import name_key

DETAIL = " · "  # parts an autocomplete label's name from what it adds
MAX_TYPED_LENGTH = 200
MAX_SUGGESTIONS = 25


def readings(typed: str) -> Iterator[str]:
    """Keys that the text may stand for: clients sometimes send a label in place of its value."""
    typed = typed[:MAX_TYPED_LENGTH]
    yield name_key(typed)
    if DETAIL in typed:
        yield name_key(typed.rpartition(DETAIL)[0])


def suggestions(typed: str, keys: Sequence[str], keep: Callable[[str], object] = bool) -> list[str]:
    """Keys to offer: the one that was typed, then those that start with, hold or resemble it."""
    named = [key for key in readings(typed) if key in keys][:1]
    wanted = named[0] if named else next(readings(typed))

    def ranked() -> Iterator[str]:
        yield from named
        yield from (key for key in keys if key.startswith(wanted) and key != wanted)
        yield from (key for key in keys if key.find(wanted) > 0)
        similar = process.extract(
            wanted, keys, scorer=fuzz.ratio, limit=MAX_SUGGESTIONS, score_cutoff=60
        )
        yield from (key for key, _, _ in similar if wanted not in key)

    return list(islice(filter(keep, ranked()), MAX_SUGGESTIONS))


def near_misses(typed: str, keys: Sequence[str], limit: int = 4) -> list[str]:
    """Keys so close to the text that it was probably meant as one of them."""
    wanted = name_key(typed[:MAX_TYPED_LENGTH])
    similar = process.extract(wanted, keys, scorer=fuzz.ratio, limit=limit, score_cutoff=75)
    begun = (key for key in keys if len(wanted) > 2 and wanted in key)
    return list(dict.fromkeys([*(key for key, _, _ in similar), *islice(begun, limit)]))[:limit]


def near_names(typed: str, names: Iterable[str]) -> list[str]:
    """The near misses among these names, as people read them."""
    by_key = {name_key(name): name for name in names}
    return [by_key[key] for key in near_misses(typed, list(by_key))]


def not_found(typed: str, names: Iterable[str], message: str, advice: str) -> Refusal:
    """The refusal of an unknown name: a choice among the near misses, or else `advice`."""
    if near := near_names(typed, names):
        return NeedsChoice(f"{message} Did you mean one of these?", typed, near)
    return Refusal(f"{message} {advice}")
