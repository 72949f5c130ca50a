"""Starting Red's bank in an environment of its own, and a PostgreSQL server for it."""

import asyncio
import json
import os
import shutil
import subprocess
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

from aiohttp.test_utils import unused_port
from uv import find_uv_bin

from benchmarks.standin.process import ROOT

RED = "Red-DiscordBot[postgres]==3.5.24"
RED_PYTHON = "3.11"  # the newest that it supports

Round = Callable[[float], Awaitable[float]]  # from seconds to transfers a second
Server = dict[str, object]


@asynccontextmanager
async def red_bank(
    folder: Path, accounts: int, in_flight: int, server: Server | None
) -> AsyncIterator[Round]:
    """uv installs Red into its own cache on first use. Without a server, Red keeps JSON."""
    process = await asyncio.create_subprocess_exec(
        *(find_uv_bin(), "run", "--quiet", "--no-project", "--isolated", "--python", RED_PYTHON),
        *("--with", RED, "python", "-m", "benchmarks.red_bank"),
        json.dumps([accounts, in_flight, server]),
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


def postgresql_programs() -> Path:
    if shutil.which("pg_config"):
        found = Path(subprocess.check_output(["pg_config", "--bindir"], text=True).strip())
        if (found / "initdb").exists():
            return found
    raise SystemExit("The full run needs a PostgreSQL server installed. Add it, or use --quick.")


@contextmanager
def postgresql() -> Iterator[Server]:
    """A throwaway server on loopback with its default settings, which sync each commit."""
    programs, port = postgresql_programs(), unused_port()
    user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
    with tempfile.TemporaryDirectory(prefix="lootledger-postgresql-") as folder:
        if user:
            shutil.chown(folder, user)

        def run(program: str, *arguments: str) -> None:
            command = [str(programs / program), "--pgdata", "data", *arguments]
            subprocess.run(command, check=True, user=user, cwd=folder, stdout=subprocess.DEVNULL)

        run("initdb", "--username", "red", "--auth", "trust")
        run("pg_ctl", "start", "--log", "log", "--options", f"-h 127.0.0.1 -p {port} -k {folder}")
        try:
            yield {"host": "127.0.0.1", "port": port, "user": "red", "database": "postgres"}
        finally:
            run("pg_ctl", "stop")
