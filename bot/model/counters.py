"""Numbers of a GM's own, such as XP. Each is a stat and a resource under one name."""

from bot.model.frozen import Frozen
from bot.model.text import name_key

MAX_COUNT = 1_000_000_000
_PREFIX = "counter:"  # keeps them apart from the stats of any rule set, present or future


class NamedCounter(Frozen):
    name: str
    tradable: bool = False

    @property
    def stat(self) -> str:
        return _PREFIX + name_key(self.name)


def is_counter(stat: str) -> bool:
    return stat.startswith(_PREFIX)


def counter_key(stat: str) -> str:
    return stat.removeprefix(_PREFIX)
