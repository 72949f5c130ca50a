"""Keeping text as text wherever Discord reads markdown."""

import re

from bot.model.campaign import Campaign
from bot.model.text import shorten

# discord.utils.escape_markdown lets a second masked link, and all <...> forms, through.
_MARKUP = re.compile(
    r"[\\*_~|`\[\]<]|:(?=//)|(?<=discord)\.|^ *(?:#(?=#* )|[+-](?=#? )|>)",
    re.MULTILINE | re.IGNORECASE,
)
_LIST_NUMBER = re.compile(r"^( *\d+)\.(?= )", re.MULTILINE)


def escape(text: str) -> str:
    escaped = _MARKUP.sub(lambda match: f"{match[0][:-1]}\\{match[0][-1]}", text)
    return _LIST_NUMBER.sub(r"\1\\.", escaped).replace("@", "@\u200b")


def escape_within(text: str, limit: int) -> str:
    """Shortened until it has at most `limit` characters, escapes included."""
    length = limit
    while (excess := len(escaped := escape(shorten(text, length))) - limit) > 0 and length > 1:
        length -= (excess + 1) // 2
    return escaped


def render_text(campaign: Campaign, sentence: object) -> str:
    """A sentence from the rules, with its names filled in, ready for an embed."""
    return escape(campaign.resolve_references(str(sentence)))
