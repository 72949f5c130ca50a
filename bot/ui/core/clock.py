"""Discord's own time, which tells whether an interaction can still be answered."""

import math
import time
from email.utils import mktime_tz, parsedate_tz

import aiohttp
from discord.http import HTTPClient

MAX_AGE_SECONDS = 5  # Discord gives up after 3, and its own machines may differ a little
_PACE = 0.999  # allows for a fast timer, so that the estimate never runs ahead


class DiscordClock:
    """The earliest that it can now be at Discord: the times that it has named, plus time elapsed.

    The host's date plays no part, so it may be wrong or jump.
    """

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._offset = -math.inf

    def age_of(self, timestamp: float) -> float:
        """How long ago that was, at least. A time that is later than any yet sets the clock."""
        offset = timestamp - _PACE * time.monotonic()
        self._offset = max(self._offset, offset)
        return self._offset - offset

    def follow(self, http: HTTPClient) -> None:
        """Read the date as the gateway connects, which is just before it replays old events."""
        connect = http.ws_connect

        # aiohttp's public way, a TraceConfig, would also run for every reply.
        async def read_date(url: str, *, compress: int = 0) -> aiohttp.ClientWebSocketResponse:
            socket = await connect(url, compress=compress)
            if date := parsedate_tz(socket._response.headers.get("Date")):
                self.age_of(mktime_tz(date))
            return socket

        http.ws_connect = read_date  # type: ignore[method-assign]
