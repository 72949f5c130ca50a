"""The HTTP routes, and the faults that they can be told to answer with."""

import asyncio
import secrets
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from typing import Any, Literal
from weakref import WeakValueDictionary

from aiohttp import web
from aiohttp.typedefs import Handler
from msgspec import json

from benchmarks.standin import payloads
from benchmarks.standin.client import Attachment, Commands
from benchmarks.standin.exchange import Exchange, Reply
from benchmarks.standin.gateway import Gateway
from benchmarks.standin.guilds import Guilds
from benchmarks.standin.payloads import Json, Member, Request
from bot.model.frozen import replace

Route = Literal["reply", "channel"]
Fault = tuple[int, Json]

RATE_LIMITED: Fault = 429, {"message": "You are being rate limited.", "retry_after": 0.05}
SERVER_ERROR: Fault = 502, {"message": "Bad gateway"}
EXPIRED: Fault = 404, {"message": "Unknown interaction", "code": 10062}
FORBIDDEN: Fault = 403, {"message": "Missing Permissions", "code": 50013}
_ACKNOWLEDGED: Fault = 400, {"message": "Already acknowledged", "code": 40060}
_UNAUTHORISED: Fault = 401, {"message": "401: Unauthorized", "code": 0}
_TOO_LARGE: Fault = 413, {"message": "Request entity too large", "code": 40005}
_NO_ACCESS: Fault = 403, {"message": "Missing Access", "code": 50001}
_NO_CHANNEL: Fault = 404, {"message": "Unknown Channel", "code": 10003}
_NO_GUILD: Fault = 404, {"message": "Unknown Guild", "code": 10004}
_NO_MEMBER: Fault = 404, {"message": "Unknown Member", "code": 10007}

MAX_FILE_BYTES = 10 * 2**20
MAX_REQUEST_BYTES = 25 * 2**20
MAX_FILES = 10
ANSWER_SECONDS = 3
_DEFERS, _UPDATE = (5, 6), 7
_DISCORD_EPOCH_MS = 1_420_070_400_000


class _Refused(Exception):
    """Its arguments are the fault to answer with."""


class StandIn:
    """An exchange is forgotten once its sender lets go of it, so a long run stays small."""

    def __init__(self, guilds: dict[int, list[int]]) -> None:
        self.url = ""
        self.token = f"stand.in.{secrets.token_hex(16)}"
        self.application = payloads.application()
        self.identifies = {
            "total": 1_000,
            "remaining": 1_000,
            "reset_after": 0,
            "max_concurrency": 1,
        }
        self.upload_limit = MAX_FILE_BYTES
        self.clock_offset = 0.0  # seconds that Discord is ahead of the bot's host
        self.guilds = Guilds(guilds)
        self.gateway = Gateway(self.guilds, self._now)
        self.commands = Commands()
        self.faults: defaultdict[Route, deque[Fault]] = defaultdict(deque)
        self.posts: asyncio.Queue[Reply] = asyncio.Queue()  # sent to a channel, not as replies
        self.edits: deque[Reply] = deque(maxlen=1_000)  # by channel, with their messages' ids
        self._exchanges: WeakValueDictionary[str, Exchange] = WeakValueDictionary()
        self._files: dict[str, bytes] = {}
        self._ids = count()

    async def send(self, member: Member, request: Request, *, age: float = 0) -> Exchange:
        """`age` backdates it by that many seconds. Past three, it can no longer be answered."""
        interaction_id = self._snowflake(age)
        token = f"reply-token-{interaction_id}"
        payload = payloads.interaction(interaction_id, token, request, self.upload_limit)
        exchange = Exchange(member, payload | self.guilds.source(member))
        if age <= ANSWER_SECONDS:
            self._exchanges[token] = exchange
        await self.deliver(exchange)
        return exchange

    async def deliver(self, exchange: Exchange) -> None:
        await self.gateway.dispatch("INTERACTION_CREATE", exchange.payload)

    async def ask(self, member: Member, request: Request) -> Reply:
        return await (await self.send(member, request)).reply()

    def upload(self, filename: str, data: bytes) -> Attachment:
        self._files[filename] = data
        return Attachment(filename, len(data), f"{self.url}/files/{filename}")

    async def remove_bot(self, guild: int) -> None:
        del self.guilds.channels[guild]
        await self.gateway.dispatch("GUILD_DELETE", {"id": str(guild)})

    async def delete_channel(self, guild: int, channel: int) -> None:
        self.guilds.deleted.add(channel)
        described = self.guilds.channel(channel) | {"guild_id": str(guild)}
        await self.gateway.dispatch("CHANNEL_DELETE", described)

    async def delete_role(self, guild: int, role: int) -> None:
        self.guilds.deleted.add(role)
        about = {"guild_id": str(guild), "role_id": str(role)}
        await self.gateway.dispatch("GUILD_ROLE_DELETE", about)

    def routes(self) -> list[web.RouteDef]:
        commands = "/applications/{application}/commands"
        return [
            web.post("/interactions/{id}/{token}/callback", self._callback),
            web.post("/webhooks/{application}/{token}", self._follow_up),
            web.patch("/webhooks/{application}/{token}/messages/{id}", self._follow_up),
            web.get("/channels/{channel}", self._channel),
            web.post("/channels/{channel}/messages", self._post),
            web.patch("/channels/{channel}/messages/{id}", self._edit),
            web.get("/guilds/{guild}/members/{user}", self._member),
            web.get("/users/@me", self._log_in),
            web.get("/oauth2/applications/@me", self._application),
            web.get("/gateway/bot", self._locate_gateway),
            web.get("/gateway", self.gateway.serve),
            web.get(commands, self._commands),
            web.put(commands, self._commands),
            web.get("/files/{name}", self._download),
        ]

    async def _callback(self, request: web.Request) -> web.Response:
        body, files = await _read(request)
        exchange = self._exchanges.get(request.match_info["token"])
        if self.faults["reply"]:
            fault = self.faults["reply"].popleft()
            if fault is EXPIRED:  # for good, as with Discord
                self._exchanges.pop(request.match_info["token"], None)
            return _respond(*fault)
        if exchange is None or exchange.acknowledged:
            return _respond(*(_ACKNOWLEDGED if exchange else EXPIRED))
        edited = exchange.payload["message"]["id"] if body["type"] == _UPDATE else None
        reply = self._reply(exchange.member.channel, body.get("data", {}), files, edited)
        exchange.acknowledged, exchange.flags = True, reply.message["flags"]
        if body["type"] not in _DEFERS:
            exchange.answer(replace(reply, pressed=exchange.payload.get("message")))
        about = {"id": request.match_info["id"], "response_message_id": reply.message["id"]}
        resource = {
            "type": body["type"],
            "message": reply.message if reply.message["embeds"] else None,
        }
        return _respond(200, {"interaction": about, "resource": resource})

    async def _follow_up(self, request: web.Request) -> web.Response:
        body, files = await _read(request)
        exchange = self._exchanges.get(request.match_info["token"])
        if exchange is None:
            return _respond(*EXPIRED)
        fixed = {} if exchange.replies else {"flags": exchange.flags}
        reply = self._reply(exchange.member.channel, body | fixed, files)
        exchange.answer(reply)
        return _respond(200, reply.message)

    async def _post(self, request: web.Request) -> web.Response:
        reply = await self._to_channel(request)
        self.posts.put_nowait(reply)
        return _respond(200, reply.message)

    async def _edit(self, request: web.Request) -> web.Response:
        reply = await self._to_channel(request)
        self.edits.append(reply)
        return _respond(200, reply.message)

    async def _to_channel(self, request: web.Request) -> Reply:
        channel, edited = int(request.match_info["channel"]), request.match_info.get("id")
        sent, files = await _read(request)
        self._require_access(channel)
        if self.faults["channel"]:
            raise _Refused(*self.faults["channel"].popleft())
        return self._reply(channel, sent, files, edited)

    async def _channel(self, request: web.Request) -> web.Response:
        channel = int(request.match_info["channel"])
        self._require_access(channel)
        guild = self.guilds.guild_of(channel)
        if guild is None:
            return _respond(*_NO_CHANNEL)
        return _respond(200, self.guilds.channel(channel) | {"guild_id": str(guild)})

    def _require_access(self, channel: int) -> None:
        if channel in self.guilds.deleted:
            raise _Refused(*_NO_CHANNEL)
        if not self.guilds.bot_can_view(channel):
            raise _Refused(*_NO_ACCESS)

    async def _member(self, request: web.Request) -> web.Response:
        guild, user = int(request.match_info["guild"]), int(request.match_info["user"])
        if guild not in self.guilds.joined():
            return _respond(*_NO_GUILD)
        if (guild, user) not in self.guilds.roles:
            return _respond(*_NO_MEMBER)
        membership = payloads.membership(roles=self.guilds.roles[guild, user])
        return _respond(200, membership | {"user": payloads.user(user)})

    async def _application(self, _: web.Request) -> web.Response:
        return _respond(200, self.application)

    async def _log_in(self, request: web.Request) -> web.Response:
        if request.headers.get("Authorization") != f"Bot {self.token}":
            return _respond(*_UNAUTHORISED)
        return _respond(200, payloads.BOT)

    async def _locate_gateway(self, request: web.Request) -> web.Response:
        url = f"ws://{request.host}/gateway"
        return _respond(200, {"url": url, "shards": 1, "session_start_limit": self.identifies})

    async def _commands(self, request: web.Request) -> web.Response:
        if request.method == "PUT":
            self.commands.sync(await request.json())
        return _respond(200, self.commands.synced)

    async def _download(self, request: web.Request) -> web.Response:
        return web.Response(body=self._files[request.match_info["name"]])

    def _reply(
        self, channel: int, sent: Json, files: dict[str, bytes], edited: str | None = None
    ) -> Reply:
        if len(files) > MAX_FILES or any(len(data) > self.upload_limit for data in files.values()):
            raise _Refused(*_TOO_LARGE)
        return Reply(sent, payloads.message(int(edited or self._snowflake()), channel, sent), files)

    def _now(self) -> float:
        return time.time() + self.clock_offset

    def _snowflake(self, age: float = 0) -> int:
        milliseconds = int((self._now() - age) * 1_000) - _DISCORD_EPOCH_MS
        return milliseconds << 22 | next(self._ids) % 2**22


@asynccontextmanager
async def stand_in(guilds: dict[int, list[int]]) -> AsyncIterator[StandIn]:
    """Serve these servers, each with its channels, on a free loopback port."""
    discord = StandIn(guilds)
    app = web.Application(client_max_size=MAX_REQUEST_BYTES, middlewares=[_refusals])
    app.add_routes(discord.routes())
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1, handler_cancellation=True)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1_024).start()
        discord.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        yield discord
    finally:
        discord.gateway.drop()
        await runner.cleanup()


async def _read(request: web.Request) -> tuple[Json, dict[str, bytes]]:
    if request.content_type == "application/json":
        return json.decode(await request.read()), {}
    form = await request.post()
    files = [part for part in form.values() if isinstance(part, web.FileField)]
    # In a thread, or a large file would hold up whatever else is being timed.
    sent = {each.filename: await asyncio.to_thread(each.file.read) for each in files}
    return json.decode(str(form["payload_json"])), sent


def _respond(status: int, body: Any) -> web.Response:
    # Without Via, discord.py takes a 429 for a ban by Cloudflare, and does not retry.
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
    return web.Response(status=status, body=json.encode(body), headers=headers)


@web.middleware
async def _refusals(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except web.HTTPRequestEntityTooLarge:
        return _respond(*_TOO_LARGE)
    except _Refused as refused:
        return _respond(*refused.args)
