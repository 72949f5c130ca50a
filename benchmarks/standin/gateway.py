"""The gateway socket: one shard, which can identify, resume, drop and go silent."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from email.utils import formatdate
from itertools import count

from aiohttp import WSMsgType, web
from msgspec import json

from benchmarks.standin import payloads
from benchmarks.standin.guilds import Guilds
from benchmarks.standin.payloads import Json

DISPATCH, HEARTBEAT, IDENTIFY, RESUME = 0, 1, 2, 6
INVALID_SESSION, HELLO, HEARTBEAT_ACK = 9, 10, 11


class Gateway:
    def __init__(self, guilds: Guilds, now: Callable[[], float]) -> None:
        self._now = now
        self.connected = asyncio.Event()
        self.handshakes: list[int] = []
        self._guilds = guilds
        self._socket = web.WebSocketResponse()
        self._transport: asyncio.Transport | None = None
        self._sequence = count(1)
        self._backlog: deque[tuple[int, bytes]] = deque(maxlen=1_000)
        self._pong = asyncio.Event()
        self._can_resume = True

    async def dispatch(self, event: str, data: Json) -> None:
        """While the bot is away, the event waits for it to resume."""
        frame = self._numbered(event, data)
        if self.connected.is_set():
            await self._send(frame)

    def drop(self, *, can_resume: bool = True) -> None:
        """If the session cannot be resumed, the events of the meantime are lost."""
        self._can_resume = can_resume
        self.connected.clear()
        if self._transport:
            self._transport.abort()

    def go_silent(self) -> None:
        assert self._transport
        self._transport.pause_reading()

    async def ping(self) -> float:
        """Seconds for a round trip. The bot's event loop answers, so a stall shows here."""
        self._pong.clear()
        started = time.perf_counter()
        await self._socket.ping()
        await self._pong.wait()
        return time.perf_counter() - started

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = self._socket = web.WebSocketResponse(autoping=False, compress=False)
        socket.headers["Date"] = formatdate(self._now(), usegmt=True)
        await socket.prepare(request)
        self._transport = request.transport
        await self._send(json.encode({"op": HELLO, "d": {"heartbeat_interval": 41_250}}))
        async for frame in socket:
            if frame.type is WSMsgType.PONG:
                self._pong.set()
            elif frame.type is WSMsgType.TEXT:
                await self._receive(json.decode(frame.data), f"ws://{request.host}/gateway")
        if socket is self._socket:
            self.connected.clear()
        return socket

    async def _receive(self, received: Json, url: str) -> None:
        if received["op"] == HEARTBEAT:
            await self._send(json.encode({"op": HEARTBEAT_ACK}))
            return
        self.handshakes.append(received["op"])
        if received["op"] == IDENTIFY:
            self._backlog.clear()
            await self._replay(0, self._opening(url, received["d"].get("shard", [0, 1])))
        elif received["op"] == RESUME and not self._can_resume:
            await self._send(json.encode({"op": INVALID_SESSION, "d": False}))
        elif received["op"] == RESUME:
            await self._replay(received["d"]["seq"], [("RESUMED", {})])

    def _opening(self, url: str, shard: list[int]) -> list[tuple[str, Json]]:
        joined = self._guilds.joined()
        ready = {
            "user": payloads.BOT,
            "guilds": [{"id": str(guild), "unavailable": True} for guild in joined],
            "session_id": "session",
            "resume_gateway_url": url,
            "shard": shard,
        }
        sent = (self._guilds.guild(each) for each in joined if each not in self._guilds.uncached)
        return [("READY", ready), *(("GUILD_CREATE", guild) for guild in sent)]

    async def _replay(self, seen: int, then: list[tuple[str, Json]]) -> None:
        for number, frame in list(self._backlog):
            if number > seen:
                await self._send(frame)
        for event, data in then:
            await self._send(self._numbered(event, data))
        self.connected.set()

    def _numbered(self, event: str, data: Json) -> bytes:
        number = next(self._sequence)
        frame = json.encode({"op": DISPATCH, "t": event, "s": number, "d": data})
        self._backlog.append((number, frame))
        return frame

    async def _send(self, frame: bytes) -> None:
        try:
            await self._socket.send_frame(frame, WSMsgType.TEXT)
        except ConnectionError:
            self.connected.clear()
