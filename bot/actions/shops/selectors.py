"""Reading the `tag:` and `buys:` lines, which pick out many items at once."""

import re
from collections.abc import Iterator
from typing import get_args

from bot.actions.lists.found_items import listed_item
from bot.catalogue import matching
from bot.engine.read_context import ReadContext
from bot.formats.lists.quoting import split, unquote
from bot.model.items import Kind
from bot.model.plurals import singulars
from bot.model.refusals import Refusal
from bot.model.shops import Demand
from bot.model.text import clean_name, listed, name_key, quoted

_RATE = re.compile(r"(.+?) (?:at|for|@) ?(-?\d{1,9}) ?(?:%|percent)", re.IGNORECASE)
_ANYTHING = ("anything", "everything", "all", "any")
_NOTHING = ("nothing", "none", "no")


def known_tags(ctx: ReadContext) -> dict[str, str]:
    """Every kind, and every tag that players can see, by key."""
    return {name_key(tag): tag for tag in (*sorted(ctx.catalogue.public_tags), *get_args(Kind))}


def read_tags(ctx: ReadContext, text: str) -> list[str]:
    """One that no item has yet is kept as typed, for the catalogue to catch up."""
    known = known_tags(ctx)
    return [_tag(known, word) or clean_name(word, "A tag").lower() for word in _words(text)]


def read_demands(ctx: ReadContext, text: str) -> Iterator[Demand]:
    """A rate covers everything named since the rate before it."""
    known, waiting = known_tags(ctx), []
    for word in _words(text):
        rated = _RATE.fullmatch(word)
        waiting.append(rated[1] if rated else word)
        if rated:
            yield from (_demand(ctx, known, each, _percent(rated[2])) for each in waiting)
            waiting = []
    yield from (
        _demand(ctx, known, each, None) for each in waiting if name_key(each) not in _NOTHING
    )


def _words(text: str) -> list[str]:
    if words := [word for word in split(text, ",") if word]:
        return words
    raise Refusal("Write something after the colon, or delete the line.")


def _tag(known: dict[str, str], word: str) -> str | None:
    keys = map(name_key, (*singulars(word), f"{word}s"))
    return next((known[key] for key in keys if key in known), None)


def _percent(typed: str) -> int:
    if not 0 <= int(typed) <= 100:
        raise Refusal(
            "A shop pays from 0% to 100%. More would let anyone buy and sell for a profit."
        )
    return int(typed)


def _demand(ctx: ReadContext, known: dict[str, str], word: str, percent: int | None) -> Demand:
    if name_key(word) in _ANYTHING:
        return Demand("anything", percent=percent)
    if not unquote(word) and (tag := _tag(known, word)):
        return Demand("tag", tag, percent)
    if definition := listed_item(ctx, unquote(word) or word, secrets=False):
        return Demand("name", definition.name, percent)
    near = matching.near_names(word, known.values())
    advice = f"Did you mean {listed(near, 'or')}?" if near else "Try weapons, or anything at 40%."
    raise Refusal(f"{quoted(word)} is not a kind, a tag or a listed item. {advice}")
