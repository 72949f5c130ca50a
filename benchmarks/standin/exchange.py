"""One interaction, and what the bot made of it."""

import asyncio
import re
import time

from benchmarks.standin.payloads import Json, Member
from bot.model.frozen import Frozen

PATIENCE = 120  # seconds before a silent bot counts as a failure
_EPHEMERAL = 64


class Reply(Frozen):
    """A message, a form or a list of suggestions."""

    sent: Json
    message: Json
    files: dict[str, bytes] = {}
    pressed: Json | None = None  # the message whose control this answers

    @property
    def private(self) -> bool:
        return bool(self.message["flags"] & _EPHEMERAL)

    @property
    def text(self) -> str:
        shown = self.message["embeds"]
        parts = (embed.get(part, "") for embed in shown for part in ("title", "description"))
        return "\n".join(parts).replace("\\", "").replace("**", "")

    @property
    def entry(self) -> tuple[int, str] | None:
        """The number and the start of the hash, if this is a receipt."""
        for embed in self.message["embeds"]:
            if found := re.match(
                r"#(\d+) · ([0-9a-f]{16})", embed.get("footer", {}).get("text", "")
            ):
                return int(found[1]), found[2]
        return None

    @property
    def pinged(self) -> set[int]:
        """Who is notified by name. No role here is mentionable, so a role notifies nobody."""
        named = {int(each) for each in re.findall(r"<@!?(\d+)>", self.message["content"])}
        allowed = self.sent.get("allowed_mentions", {"parse": ["users"]})
        if "users" in allowed.get("parse", ()):
            return named
        return named & {int(each) for each in allowed.get("users", ())}

    @property
    def controls(self) -> list[Json]:
        return [control for row in self.message["components"] for control in row["components"]]


class Exchange:
    def __init__(self, member: Member, payload: Json) -> None:
        self.member = member
        self.payload = payload
        self.acknowledged = False
        self.flags = 0  # a defer fixes who sees the reply
        self.replies: list[Reply] = []
        self.seconds = 0.0  # until its latest reply
        self.sent_at = time.perf_counter()
        self._answered = asyncio.Event()

    def answer(self, reply: Reply) -> None:
        self.seconds = time.perf_counter() - self.sent_at
        self.replies.append(reply)
        self._answered.set()

    async def reply(self) -> Reply:
        async with asyncio.timeout(PATIENCE):
            await self._answered.wait()
        return self.replies[0]
