"""Run every benchmark: `python -m benchmarks [--quick] [--json FILE]`."""

import argparse
import asyncio
import os
import platform
import sqlite3
import sys
import tempfile
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any, TypeVar

from msgspec import json

from benchmarks import disk, imports, latency, neighbours, record, report, searches, transfers
from benchmarks.postgresql import programs
from benchmarks.sizes import FULL, QUICK, QUICK_NOTE, Sizes

T = TypeVar("T")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="smaller stores, and no PostgreSQL")
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write every figure here")
    arguments = parser.parse_args()
    sizes = QUICK if arguments.quick else FULL
    if sizes.postgresql and not programs():
        sys.exit("The full run needs a PostgreSQL server installed. Add it, or use --quick.")

    searched = _part("searches", searches.measure, sizes)
    transferred = _part("transfers", transfers.measure, sizes)
    recorded = _part("the record", record.measure, sizes)
    toured = _part("every command", latency.measure, sizes)
    neighbour = _part("another server", neighbours.measure, sizes)
    results = report.Results(
        report.ratios(searched, transferred),
        {
            "bytes_per_entry": _part("disk", lambda folder, _: disk.bytes_per_entry(folder), sizes),
            **latency.figures(toured),
            "neighbour_p99_vs_usual": neighbours.slowdown(neighbour),
            **_part("imports", imports.measure, sizes),
            **record.figures(recorded),
        },
        QUICK_NOTE if arguments.quick else "Full run.",
        f"{os.cpu_count()} cores, {platform.system()} {platform.machine()}, "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}",
        searched,
        transferred,
        toured,
        recorded,
        neighbour,
    )
    print(*report.lines(results), sep="\n")
    if arguments.json:
        arguments.json.write_bytes(json.format(json.encode(results)))


def _part(name: str, measure: Callable[[Path, Sizes], Coroutine[Any, Any, T]], sizes: Sizes) -> T:
    print(f"Measuring {name}…", file=sys.stderr)
    with tempfile.TemporaryDirectory(prefix="lootledger-benchmark-") as folder:
        return asyncio.run(measure(Path(folder), sizes))


if __name__ == "__main__":
    main()
