"""A bot in a process of its own, connected to the stand-in."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import entry_points
from pathlib import Path

import psutil

from benchmarks.standin.exchange import PATIENCE
from benchmarks.standin.server import StandIn
from bot import settings

ROOT = Path(__file__).resolve().parents[2]
LOOTLEDGER = entry_points(group="console_scripts")["lootledger"].value
# Load comes from few people, and a backup would only add noise.
UNHINDERED = {settings.MAX_COMMANDS_PER_MINUTE: "1000000", settings.BACKUP_DAYS: "0"}


class Bot:
    def __init__(self, discord: StandIn, process: asyncio.subprocess.Process, log: Path) -> None:
        self.discord = discord
        self.process = process
        self.usage = psutil.Process(process.pid)
        self._log = log

    @property
    def output(self) -> str:
        return self._log.read_text("utf-8")

    @property
    def cpu_seconds(self) -> float:
        times = self.usage.cpu_times()
        return times.user + times.system

    async def exit_code(self) -> int:
        return await asyncio.wait_for(self.process.wait(), PATIENCE)

    async def connected(self) -> None:
        gateway = self.discord.gateway
        waits = [asyncio.create_task(wait) for wait in (gateway.connected.wait(), self.exit_code())]
        await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        for wait in waits:
            wait.cancel()
        if not gateway.connected.is_set():
            raise RuntimeError(f"The bot did not connect:\n{self.output}")


@asynccontextmanager
async def spawned(
    discord: StandIn,
    database: Path,
    entry_point: str = LOOTLEDGER,
    *arguments: str,
    **variables: str,
) -> AsyncIterator[Bot]:
    """It runs in the database's folder, where it finds no `.env`, and is killed on leaving."""
    environment = {
        **os.environ,
        **UNHINDERED,
        "PYTHONPATH": str(ROOT),
        settings.TOKEN: discord.token,
        settings.DATABASE: str(database),
        **variables,
    }
    log = database.with_name(f"{database.name}.{len(list(database.parent.glob('*.log')))}.log")
    with log.open("wb") as output:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "benchmarks.standin.launch", discord.url, entry_point),
            *arguments,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            cwd=database.parent,
            env=environment,
        )
    try:
        yield Bot(discord, process, log)
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


@asynccontextmanager
async def running(
    discord: StandIn, database: Path, entry_point: str = LOOTLEDGER, **variables: str
) -> AsyncIterator[Bot]:
    discord.gateway.drop()
    async with spawned(discord, database, entry_point, **variables) as bot:
        await bot.connected()
        yield bot
