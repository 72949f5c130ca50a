"""Starting Red's bank in an environment of its own."""

import asyncio
import json
import os
import subprocess
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from uv import find_uv_bin

from benchmarks.postgresql import HOST, USER, Server
from benchmarks.standin.process import ROOT

RED = "Red-DiscordBot[postgres]==3.5.24"
RED_PYTHON = "3.11"  # the newest that it supports

Round = Callable[[float], Awaitable[float]]  # from seconds to transfers a second


@asynccontextmanager
async def red_bank(
    folder: Path, accounts: int, in_flight: int, server: Server | None
) -> AsyncIterator[Round]:
    """uv installs Red into its own cache on first use. Without a server, Red keeps JSON."""
    process = await asyncio.create_subprocess_exec(
        *(find_uv_bin(), "run", "--quiet", "--no-project", "--isolated", "--python", RED_PYTHON),
        *("--with", RED, "python", "-m", "benchmarks.red_bank"),
        json.dumps([accounts, in_flight, server and _login(server)]),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=tempfile.mkdtemp(dir=folder),
        env=os.environ | {"PYTHONPATH": str(ROOT)},
    )
    orders, answers = process.stdin, process.stdout
    assert orders
    assert answers

    async def time_round(seconds: float) -> float:
        orders.write(f"{seconds}\n".encode())
        return float(await answers.readline())

    try:
        if not await answers.readline():
            raise SystemExit(f"{RED} did not start. Its error is above.")
        yield time_round
    finally:
        orders.close()
        await process.wait()


def _login(server: Server) -> dict[str, object]:
    where = {"host": HOST, "port": server.port, "database": "postgres"}
    return {**where, "user": USER, "password": server.password}
