"""How long a workbook takes to preview and to confirm, and how that grows with its rows."""

from collections.abc import Callable
from pathlib import Path
from statistics import median

from benchmarks.sizes import Sizes
from benchmarks.standin import client
from benchmarks.standin.process import Bot, running
from benchmarks.standin.server import stand_in
from benchmarks.stopwatch import Stopwatch
from benchmarks.stores import OPENING_ENTRIES, fill
from benchmarks.venues import Venue, servers
from benchmarks.workbooks import Cell, xlsx

ROWS = 5_000
SAMPLES = 5


def price_list(rows: int, edition: int) -> bytes:
    """Each edition has other names, so that no cache of names knows them."""
    header: list[Cell] = ["Item", "Category", "Cost", "Weight", "Description", "Source"]
    about = "Made to last, and sold in every town along the old north road."
    body: list[list[Cell]] = [
        [f"Ware {edition}x{n}", "Trade Goods", f"{n:,} ¤", n % 20, f"{about} No. {n}.", "Guild"]
        for n in range(1, rows + 1)
    ]
    return xlsx({"Prices": [["The guild's prices"], [], header, *body]})


def party_sheet(rows: int, edition: int) -> bytes:
    """Twenty new owners, each of whose items is unlisted and has a note."""
    body: list[list[Cell]] = [
        [f"Porter {n % 20}", f"Curio {edition}-{n}a", 2, f"Found in room {n}"] for n in range(rows)
    ]
    return xlsx({"Loot": [["Who", "Item", "Qty", "Notes"], *body]})


async def _preview(bot: Bot, command: str, workbook: bytes) -> tuple[float, float, float]:
    """Its time, its CPU time with the loader's, and its longest stall, all in milliseconds."""
    watch = Stopwatch(bot)
    file = bot.discord.upload("book.xlsx", workbook)
    before = sum(bot.usage.cpu_times()[:4])
    async with watch.watching():
        preview = await watch.run(Venue(0).gm, command, file=file)
    used = sum(bot.usage.cpu_times()[:4]) - before
    if not client.press(preview, "import_confirm") or "cannot be read" in preview.text:
        raise RuntimeError(f"the workbook was not read whole: {preview.text}")
    timing = watch.timings()[f"/{command}"]
    return timing.median_ms, used * 1_000, timing.longest_stall_ms


async def _confirm_stall(bot: Bot, command: str, workbook: bytes) -> float:
    watch, gm = Stopwatch(bot), Venue(0).gm
    preview = await watch.run(gm, command, file=bot.discord.upload("book.xlsx", workbook))
    async with watch.watching():
        await watch.press(gm, preview, "import_confirm")
        await watch.let_finish()
    return watch.timings()["button import_confirm"].longest_stall_ms


async def _figures(bot: Bot, command: str, book: Callable[[int, int], bytes]) -> dict[str, float]:
    small = [await _preview(bot, command, book(ROWS // 10, n)) for n in range(SAMPLES)]
    large = [await _preview(bot, command, book(ROWS, SAMPLES + n)) for n in range(SAMPLES)]
    times, cpu_times, stalls = zip(*large, strict=True)
    return {
        "preview_ms": median(times),
        "preview_cpu_ms": median(cpu_times),
        "longest_stall_ms": max(stalls),
        "cpu_for_10x_rows": median(cpu_times) / median(cpu for _, cpu, _ in small),
        "confirm_stall_ms": await _confirm_stall(bot, command, book(ROWS, 2 * SAMPLES)),
    }


async def measure(folder: Path, _: Sizes) -> dict[str, float]:
    database = folder / "imports.db"
    await fill(database, 1, OPENING_ENTRIES)
    async with stand_in(servers(1)) as discord, running(discord, database) as bot:
        kinds = {
            "import": await _figures(bot, "catalogue import", price_list),
            "holdings": await _figures(bot, "character import", party_sheet),
        }
    return {f"{kind}_{name}": each for kind in kinds for name, each in kinds[kind].items()}
