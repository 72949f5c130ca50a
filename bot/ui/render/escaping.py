"""Keeping text as text wherever Discord reads markdown."""

import re

from bot.model.campaign import Campaign
from bot.model.text import shorten
from bot.model.text_cache import cache_short_text

# discord.utils.escape_markdown lets a second masked link, and all <...> forms, through.
# Opening with one set of characters lets the search skip all others at once.
_INLINE = re.compile(r"[\\*_~|`\[\]<:.](?:(?<![:.])|(?<=:)(?=//)|(?<=(?i:discord)\.))")
_OPENS_A_LINE = re.compile(r"^ *(?:#(?=#* )|[+-](?=#? )|>|\d+\.(?= ))", re.MULTILINE)


@cache_short_text(maxsize=4_096)  # most of a receipt is labels and names that earlier ones had
def escape(text: str) -> str:
    return _OPENS_A_LINE.sub(_backslash, _INLINE.sub(_backslash, text)).replace("@", "@\u200b")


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
