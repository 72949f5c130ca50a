"""Timing interactions one at a time, while watching the bot's event loop for stalls."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from math import ceil

from benchmarks.standin import client
from benchmarks.standin.exchange import Exchange, Reply
from benchmarks.standin.payloads import Member, Request
from benchmarks.standin.process import Bot
from bot.model.frozen import Frozen
from bot.ui.render.messages import WAITING

PING_SECONDS = 0.005
QUIET_SECONDS = 0.3


class Timing(Frozen):
    samples: int
    median_ms: float
    p99_ms: float
    longest_stall_ms: float
    is_long: bool  # it reads the whole ledger, or sends files

    def line(self, label: str) -> str:
        return (
            f"  {label:<42}{self.median_ms:>9.1f}{self.p99_ms:>8.1f}{self.longest_stall_ms:>10.1f}"
        )


class Stopwatch:
    _latest: Exchange

    def __init__(self, bot: Bot) -> None:
        self.discord = bot.discord
        self.refusals: dict[str, str] = {}  # the latest of each step; they are not timed
        self.long_jobs: list[Exchange] = []
        self._bot = bot
        self._step = ""
        self._seconds: defaultdict[str, list[float]] = defaultdict(list)
        self._stalls: defaultdict[str, float] = defaultdict(float)
        self._long: set[str] = set()

    async def time(self, step: str, member: Member, request: Request) -> Reply:
        self._step = step
        self._latest = await self.discord.send(member, request)  # kept, for its follow-ups
        reply = await self._latest.reply()
        if _is_refusal(reply):
            self.refusals[step] = reply.text
        else:
            self._seconds[step].append(self._latest.seconds)
        return reply

    async def let_finish(self) -> None:
        """The last step was a long one, and more replies may follow: time it to its last."""
        while True:
            used = self._bot.cpu_seconds
            await asyncio.sleep(QUIET_SECONDS)
            if self._bot.cpu_seconds - used < QUIET_SECONDS / 5:
                break
        self._long.add(self._step)
        self.long_jobs.append(self._latest)
        if not _is_refusal(self._latest.replies[0]):
            self._seconds[self._step][-1] = self._latest.seconds

    async def run(self, member: Member, path: str, /, **options: object) -> Reply:
        return await self.time(f"/{path}", member, self.discord.commands.run(path, **options))

    async def press(
        self, member: Member, reply: Reply | None, verb: str, *values: str
    ) -> Reply | None:
        """None if there is no such control, as the dice often decide."""
        request = reply and client.press(reply, verb, *values)
        return await self.time(f"button {verb}", member, request) if request else None

    async def follow(
        self, member: Member, panel: Reply | None, label: str, panel_name: str
    ) -> Reply | None:
        """Press the panel's button, or choose from its menu, whose label starts so."""
        for control in panel.controls if panel else ():
            for each in control.get("options", [control]):
                if panel and each.get("label", "").startswith(label):
                    data = {"custom_id": control["custom_id"], "component_type": control["type"]}
                    values = [each["value"]] if "value" in each else []
                    request = Request(client.PRESS, data | {"values": values}, panel.message)
                    return await self.time(f"{panel_name}: {label}", member, request)
        return None

    async def submit(self, member: Member, form: Reply | None, **values: str) -> Reply | None:
        if form is None or "custom_id" not in form.sent:
            return None
        verb = form.sent["custom_id"].partition(":")[0]
        return await self.time(f"button {verb}", member, client.submit(form, **values))

    @asynccontextmanager
    async def watching(self) -> AsyncIterator[None]:
        async def watch() -> None:
            while True:
                delay = await self.discord.gateway.ping()
                step = self._step
                self._stalls[step] = max(self._stalls[step], delay)
                await asyncio.sleep(PING_SECONDS)

        watcher = asyncio.create_task(watch())
        try:
            yield
        finally:
            watcher.cancel()

    def timings(self) -> dict[str, Timing]:
        return {
            step: Timing(
                len(seconds),
                percentile(seconds, 0.5) * 1_000,
                percentile(seconds, 0.99) * 1_000,
                self._stalls[step] * 1_000,
                step in self._long,
            )
            for step, seconds in sorted(self._seconds.items())
        }


def _is_refusal(reply: Reply) -> bool:
    shown = reply.message["embeds"]
    if not shown or shown[0].get("color") != WAITING or "title" in shown[0]:
        return False
    return all(control.get("label") != "Confirm" for control in reply.controls)


def percentile(samples: list[float], share: float) -> float:
    return sorted(samples)[ceil(share * len(samples)) - 1]
