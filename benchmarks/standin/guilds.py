"""The servers, channels and members that exist, and how much of them the bot may see."""

from benchmarks.standin import payloads
from benchmarks.standin.payloads import Json, Member

_OBFUSCATED = 1 << 17


class Guilds:
    """Change these before the bot starts, since it is told of them when it identifies."""

    def __init__(self, channels: dict[int, list[int]]) -> None:
        self.channels = channels  # by server
        self.commands_only: set[int] = set()  # servers that have the commands but not the bot
        self.uncached: set[int] = set()  # servers that are listed as unavailable, and never sent
        self.hidden: set[int] = set()  # channels where the bot lacks View Channel
        self.names: dict[int, str] = {}
        self.categories: dict[int, int] = {}  # by channel
        self.threads: dict[int, int] = {}  # each one's channel
        self.roles: dict[tuple[int, int], tuple[int, ...]] = {}  # by server and user, as last seen
        self.deleted: set[int] = set()  # channels and roles

    def joined(self) -> list[int]:
        return [guild for guild in self.channels if guild not in self.commands_only]

    def guild_of(self, channel: int) -> int | None:
        channel = self.threads.get(channel, channel)
        return next((guild for guild, held in self.channels.items() if channel in held), None)

    def bot_can_view(self, channel: int) -> bool:
        channel = self.threads.get(channel, channel)
        return channel not in self.hidden and not any(
            channel in self.channels[guild] for guild in self.commands_only
        )

    def channel(self, channel: int) -> Json:
        """As an interaction describes it, which is whole even if it is hidden."""
        if channel in self.threads:
            described = payloads.thread(channel, self.threads[channel])
        else:
            described = payloads.channel(channel, self.categories.get(channel))
        return described | {"name": self.names[channel]} if channel in self.names else described

    def guild(self, guild: int) -> Json:
        """As the gateway describes it."""
        roles = [role for role in payloads.role_ids(guild) if role not in self.deleted]
        channels = [
            payloads.channel(each) | {"name": "___hidden___", "flags": _OBFUSCATED}
            if each in self.hidden
            else self.channel(each)
            for each in self.channels[guild]
            if each not in self.deleted
        ]
        categories = {self.categories.get(each) for each in self.channels[guild]} - self.deleted
        channels += [payloads.category(each) for each in categories if each]
        return payloads.guild(guild, roles, channels)

    def source(self, member: Member) -> Json:
        """The fields of an interaction that say who sent it, and from where."""
        if not member.guild:
            return payloads.direct_source(member)
        self.roles[member.guild, member.user] = member.roles
        channel = member.channel
        return payloads.guild_source(member, self.channel(channel), self.bot_can_view(channel))
