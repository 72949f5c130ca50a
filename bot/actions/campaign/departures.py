"""Telling which servers have removed the bot.

Absence alone proves nothing, since a server can install the commands without the bot as a member.
A server has departed only if the bot was a member, is one no longer, and has not been used since.
"""

from collections.abc import Callable, Iterable

from bot.actions.campaign.expiry import expire
from bot.engine.runner import ActionRunner


class Departures:
    def __init__(
        self, runner: ActionRunner, memberships: set[int], is_present: Callable[[int], bool]
    ) -> None:
        """`is_present` must hold for a server in an outage."""
        self._runner = runner
        self._directory = runner.store.directory
        self._memberships = memberships
        self._is_present = is_present

    def has_departed(self, guild_id: int) -> bool:
        return guild_id in self._memberships and not self._is_present(guild_id)

    async def note_use(self, guild_id: int) -> None:
        """A server that uses the bot without it as a member has only the commands."""
        if self.has_departed(guild_id):
            self._memberships.remove(guild_id)
            await self._save()

    async def note_present(self, guild_ids: Iterable[int]) -> None:
        self._memberships.update(guild_ids)
        await self._save()

    async def expire(self) -> None:
        departed = set(filter(self.has_departed, self._memberships))
        waiting = await self._directory.on_servers(departed)
        self._memberships -= departed - {listing.guild_id for listing in waiting}
        await expire(
            self._runner, "departed", waiting, lambda each: not self.has_departed(each.guild_id)
        )

    async def _save(self) -> None:
        stored = await self._directory.memberships()
        await self._directory.change_memberships(
            add=self._memberships - stored, remove=stored - self._memberships
        )
