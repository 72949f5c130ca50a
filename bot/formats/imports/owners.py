"""The words that party sheets use for who holds something."""

import re

from bot.formats.imports.columns import is_blank
from bot.formats.tables.headings import is_group, topic_of
from bot.model.text import name_key

_STASH = re.compile(
    r"(?:the)?(?:(?:party|group|shared|communal|common)s?"
    r"(?:loot|funds?|stash|inventory|items|treasure|treasury|pool|gold)?"
    r"|stash|treasury|everyone|all|nobody|noone|unassigned|unclaimed|bagofholding|)"
)
_POSSESSED = re.compile(
    r"(.+?)(?:['’]s? | ?[-–—:] )(?:inventory|items|gear|equipment|stuff|loot|pack|backpack)",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"(?:session|sheet|week|chapter|table)\b.*|.*\d", re.IGNORECASE)
_TRAITS = re.compile(
    r"id|index|no|page|source|session|date|class|race|species|background|alignment|level|lvl|age"
    r"|hp|maxhp|ac|speed|str|dex|con|int|wis|cha|xp|rarity|damage|range|bulk|slots?|charges|uses"
)
GONE = frozenset(("sold", "used", "consumed", "lost", "gone", "spent", "destroyed", "givenaway"))


def is_stash(owner: str) -> bool:
    return is_blank(owner) or bool(_STASH.fullmatch(name_key(owner)))


def is_trait(text: str) -> bool:
    """Whether it is a figure that sheets keep, such as Level, and so no owner or item."""
    return bool(_TRAITS.fullmatch(name_key(text)))


def owner_in_title(title: str) -> str:
    """`Mira` and `Mira's inventory` are hers. `Gems` and `Session 3` are nobody's."""
    if is_stash(title):
        return ""
    if found := _POSSESSED.fullmatch(title):
        return found[1]
    is_generic = is_group(title) or topic_of(title) or _NUMBERED.fullmatch(title)
    return "" if is_generic else title.rstrip(":")
