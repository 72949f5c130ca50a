"""A throwaway PostgreSQL server on loopback, for the benchmarks and the tests."""

import os
import secrets
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import psutil
from aiohttp.test_utils import unused_port

from bot.store.address import Address

HOST, USER = "127.0.0.1", "lootledger"
START_SECONDS = 60


def programs() -> Path | None:
    """The folder of the server's programs, which Debian keeps off the path."""
    on_path = shutil.which("initdb")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return found[-1].resolve().parent if found else None


class Server:
    """It has the default settings, which sync each commit."""

    def __init__(self, folder: Path, binaries: Path) -> None:
        self.port, self.password = unused_port(), secrets.token_hex(8)
        self._folder, self._binaries = folder, binaries
        self._owner = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        self._names = count(1)
        self._process: subprocess.Popen[bytes] | None = None

    def create(self) -> None:
        (self._folder / "password").write_text(self.password)
        if self._owner:
            for path in (self._folder, self._folder / "password"):
                shutil.chown(path, self._owner)
        options = ["--auth=scram-sha-256", "--pwfile=password", "--encoding=UTF8", "--no-locale"]
        if self._spawn("initdb", "--pgdata=data", f"--username={USER}", "-N", *options).wait():
            raise RuntimeError((self._folder / "log").read_text())

    def start(self) -> None:
        where = "-h", HOST, "-p", str(self.port)
        self._process = self._spawn("postgres", "-D", "data", "-k", "", *where)
        deadline = time.monotonic() + START_SECONDS
        while self._spawn("pg_isready", *where, "-U", USER, "-d", "postgres").wait():
            if self._process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError((self._folder / "log").read_text())
            time.sleep(0.05)

    def new_database(self) -> Address:
        name = f"game_{next(self._names)}"
        if self._spawn("createdb", "-h", HOST, "-p", str(self.port), "-U", USER, name).wait():
            raise RuntimeError((self._folder / "log").read_text())
        return Address(f"postgresql://{USER}:{self.password}@{HOST}:{self.port}/{name}")

    def kill(self) -> None:
        """`kill -9` all its processes at once, so that the next start is a recovery."""
        if self._process:
            family = self._signal(signal.SIGSTOP)
            self._signal(signal.SIGKILL)
            self._process.wait()
            self._process = None
            while any(map(_is_alive, family)):
                time.sleep(0.01)

    def stop(self) -> None:
        """Unlike a kill, this frees its shared memory."""
        if self._process:
            self._process.send_signal(signal.SIGQUIT)
            self._process.wait()
            self._process = None

    @contextmanager
    def frozen(self) -> Iterator[None]:
        """Its connections stay open and silent, as when a network fails."""
        self._signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._signal(signal.SIGCONT)

    def _signal(self, number: signal.Signals) -> list[psutil.Process]:
        assert self._process
        parent = psutil.Process(self._process.pid)
        parent.send_signal(signal.SIGSTOP)  # so that it starts no more
        family = [*parent.children(), parent]
        for each in family:
            with suppress(psutil.NoSuchProcess):
                each.send_signal(number)
        return family

    def _spawn(self, program: str, *arguments: str) -> subprocess.Popen[bytes]:
        with (self._folder / "log").open("ab") as log:
            return subprocess.Popen(
                [self._binaries / program, *arguments],
                user=self._owner,
                cwd=self._folder,
                env={"PGPASSWORD": self.password},
                stdout=log,
                stderr=log,
            )


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@contextmanager
def postgresql() -> Iterator[Server]:
    binaries = programs()
    assert binaries
    with tempfile.TemporaryDirectory(prefix="lootledger-postgresql-") as folder:
        server = Server(Path(folder), binaries)
        try:
            server.create()
            server.start()
            yield server
        finally:
            server.stop()
