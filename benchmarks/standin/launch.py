"""Run a program with discord.py pointed at the stand-in: `launch URL MODULE:FUNCTION ...`.

The product has no setting for this, so that nobody can be talked into sending a token elsewhere.
"""

import sys
from pkgutil import resolve_name

from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

if __name__ == "__main__":
    url, entry_point = sys.argv[1:3]
    Route.BASE = url
    DiscordWebSocket.DEFAULT_GATEWAY = URL(url).with_scheme("ws") / "gateway"
    del sys.argv[1:3]
    resolve_name(entry_point)()
