"""Adding the demo's own script to SimCord's page.

This reaches into SimCord's private server, which is why its version is pinned.
"""

from importlib.resources import files
from typing import Any

from aiohttp import web
from simcord.preview import Preview

_SCRIPT = files(__package__).joinpath("page.js")


def add_script(preview: Preview) -> None:
    """Call it before entering the preview, which is when the server reads its handlers."""
    server: Any = preview._server
    serve_file = server._static

    async def with_script(request: web.Request) -> web.Response:
        response: web.Response = await serve_file(request)
        if request.path == "/app.js":
            response.text = f"{response.text}\n{_SCRIPT.read_text(encoding='utf-8')}"
        return response

    server._static = with_script
