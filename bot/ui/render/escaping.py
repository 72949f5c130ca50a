"""Keeping text as text wherever Discord reads markdown."""

import re
from functools import lru_cache

from bot.model.campaign import Campaign
from bot.model.text import shorten

# discord.utils.escape_markdown lets a second masked link, and all <...> forms, through.
# Opening with one set of characters lets the search skip all others at once.
_INLINE = re.compile(r"[\\*_~|`\[\]<:.](?:(?<![:.])|(?<=:)(?=//)|(?<=(?i:discord)\.))")
_OPENS_A_LINE = re.compile(r"^ *(?:#(?=#* )|[+-](?=#? )|>|\d+\.(?= ))", re.MULTILINE)
_SHORT = 200


def escape(text: str) -> str:
    return _escape_short(text) if len(text) <= _SHORT else _escape(text)


def _escape(text: str) -> str:
    return _OPENS_A_LINE.sub(_backslash, _INLINE.sub(_backslash, text)).replace("@", "@\u200b")


# Most of a receipt is labels, names and effects that earlier ones had.
_escape_short = lru_cache(maxsize=4_096)(_escape)


def _backslash(markup: re.Match[str]) -> str:
    return f"{markup[0][:-1]}\\{markup[0][-1]}"


def escape_within(text: str, limit: int) -> str:
    """Shortened until it has at most `limit` characters, escapes included."""
    length = limit
    while (excess := len(escaped := escape(shorten(text, length))) - limit) > 0 and length > 1:
        length -= (excess + 1) // 2
    return escaped


def render_text(campaign: Campaign, sentence: object) -> str:
    """A sentence from the rules, with its names filled in, ready for an embed."""
    return escape(campaign.resolve_references(str(sentence)))
