"""How long each command, button and autocomplete takes, on a new campaign and on a huge one."""

import gc
import time
from collections.abc import Sequence
from pathlib import Path

from benchmarks import huge
from benchmarks.sizes import Sizes
from benchmarks.standin.client import MESSAGE_COMMAND, Commands
from benchmarks.standin.process import running
from benchmarks.standin.server import stand_in
from benchmarks.stopwatch import Stopwatch, Timing
from benchmarks.stores import OPENING_ENTRIES, fill
from benchmarks.tour import Lap
from benchmarks.venues import Venue, servers
from bot.model.frozen import Frozen
from bot.ui.core.routes import HANDLERS

COLD = "first command after a start"


class Latencies(Frozen):
    steps: dict[str, Timing]
    untimed: dict[str, str]  # what the tour never got to work, and why
    resident_mb: float
    ready_seconds: float  # from launch to the first answer


def _all_steps(commands: Commands) -> list[str]:
    menus = [each["name"] for each in commands.synced if each["type"] == MESSAGE_COMMAND]
    return [
        *(path if path in menus else f"/{path}" for path in commands.options),
        *(f"typing /{path} {option}" for path, option in commands.completions()),
        *(f"button {verb}" for verb in HANDLERS),
    ]


async def tour(database: Path, laps: Sequence[tuple[Venue, int]], sizes: Sizes) -> Latencies:
    launched_at = time.perf_counter()
    async with stand_in(servers(len(laps))) as discord, running(discord, database) as bot:
        watch = Stopwatch(bot)
        async with watch.watching():
            await watch.time(COLD, Venue(0).player(1), discord.commands.run("sheet"))
            ready = time.perf_counter() - launched_at
            for number, (venue, lap_number) in enumerate(laps):
                lap = Lap(watch, venue, lap_number)
                await lap.play()
                if number >= len(laps) - sizes.long_samples:
                    await lap.play_long()
                gc.freeze()  # or a collection in this process would pass for a stall of the bot's
        gc.unfreeze()
        steps = watch.timings()
        untimed = {
            step: watch.refusals.get(step, "The tour did not reach it.")
            for step in _all_steps(discord.commands)
            if step not in steps
        }
        return Latencies(steps, untimed, bot.usage.memory_info().rss / 2**20, ready)


def figures(latencies: dict[str, Latencies]) -> dict[str, float]:
    steps = dict(latencies["huge"].steps)
    first = steps.pop(COLD)
    return {
        "huge_first_command_ms": first.p99_ms,
        "huge_worst_p99_ms": max(each.p99_ms for each in steps.values() if not each.is_long),
        "huge_longest_stall_ms": max(each.longest_stall_ms for each in (first, *steps.values())),
    }


async def measure(folder: Path, sizes: Sizes) -> dict[str, Latencies]:
    """Each lap has a new campaign to itself, or two more of the huge campaign's characters."""
    await fill(folder / "new.db", sizes.samples, OPENING_ENTRIES)
    await huge.build(folder / "huge.db", sizes.huge_entries)
    laps = range(sizes.samples)
    return {
        "new": await tour(folder / "new.db", [(Venue(lap), 0) for lap in laps], sizes),
        "huge": await tour(folder / "huge.db", [(Venue(0), lap) for lap in laps], sizes),
    }
