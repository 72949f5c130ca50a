"""Where each numbered campaign is played, and by whom."""

from itertools import count

from benchmarks.load import GROUP
from benchmarks.standin.payloads import Member
from bot.engine.read_context import Caller
from bot.model.frozen import Frozen

PLAYERS = GROUP
MAX_CAMPAIGNS_PER_SERVER = 5
_GUILDS, _CHANNELS, _USERS = (n * 10**17 for n in (1, 2, 3))
_interactions = count(10**17)  # far below the stand-in's, which come from the clock


class Venue(Frozen):
    index: int

    @property
    def guild(self) -> int:
        return _GUILDS + self.index // MAX_CAMPAIGNS_PER_SERVER * 100

    @property
    def channel(self) -> int:
        return _CHANNELS + self.index * 2

    @property
    def spare_channel(self) -> int:
        return self.channel + 1

    @property
    def gm(self) -> Member:
        return self.player(0)

    def player(self, number: int) -> Member:
        """Seats are numbered from 1, after the GM's."""
        return Member(self.guild, self.channel, _USERS + self.index * 1_000 + number, number == 0)


def hero(number: int) -> str:
    return f"Hero {number}"


def servers(campaigns: int) -> dict[int, list[int]]:
    guilds: dict[int, list[int]] = {}
    for venue in map(Venue, range(campaigns)):
        guilds.setdefault(venue.guild, []).extend((venue.channel, venue.spare_channel))
    return guilds


def caller(member: Member) -> Caller:
    """The same person at the action layer, on a new interaction."""
    return Caller(
        next(_interactions),
        member.guild,
        (member.channel,),
        member.user,
        f"user{member.user % 10_000}",
        member.roles,
        manages_channel=member.is_admin,
    )
