"""A relay to the tests' own PostgreSQL server, which can lose a commit or its answer."""

import asyncio
from contextlib import asynccontextmanager, suppress

from benchmarks.postgresql import HOST
from bot.store.address import Address


class Proxy:
    def __init__(self, port):
        self._port = port
        self.address = None
        self.loses = None  # the "commit" or "answer" of a first entry; its connection goes silent

    async def relay(self, from_client, to_client):
        from_server, to_server = await asyncio.open_connection(HOST, self._port)
        is_silent = False

        async def forward():
            nonlocal is_silent
            has_entry = False
            while data := await from_client.read(2**16):
                has_entry = has_entry or (self.loses and b"INTO entries" in data)
                if self.loses and has_entry and b"COMMIT\0" in data:
                    data, is_silent, self.loses = data * (self.loses == "answer"), True, None
                to_server.write(data)
            if not is_silent:  # or the server would never hear that the client has gone
                to_server.close()

        async def back():
            while data := await from_server.read(2**16):
                if not is_silent:
                    to_client.write(data)

        with suppress(ConnectionError):
            await asyncio.gather(forward(), back())
        to_client.close()
        to_server.close()


@asynccontextmanager
async def proxy_to(server, address):
    proxy = Proxy(server.port)
    async with await asyncio.start_server(proxy.relay, HOST, 0) as listening:
        port = listening.sockets[0].getsockname()[1]
        proxy.address = Address(address.url.replace(f":{server.port}/", f":{port}/"))
        yield proxy
