"""Which of Discord's shards a process runs, and so which servers are its own."""

from math import gcd

from bot.model.frozen import Frozen

MAX_SHARDS = 4_096


class Shards(Frozen):
    """By default, every server."""

    ids: tuple[int, ...] = (0,)
    count: int = 1

    @property
    def is_first(self) -> bool:
        """True of exactly one process, which does what must be done once for them all."""
        return 0 in self.ids

    def has(self, guild_id: int) -> bool:
        return (guild_id >> 22) % self.count in self.ids

    def overlap(self, shard: int, count: int) -> bool:
        """Whether a server can be both in these and in that shard of another count."""
        return any((shard - each) % gcd(count, self.count) == 0 for each in self.ids)


ALL_SERVERS = Shards()
