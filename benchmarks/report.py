"""The results of a run, and how they read in a terminal."""

from collections.abc import Iterator

from benchmarks import neighbours, record
from benchmarks.latency import Latencies
from benchmarks.record import Timings
from benchmarks.searches import Throughput
from bot.model.frozen import Frozen

TARGETS = {
    "search_vs_floor": 0.5,
    "transfer_vs_red_serial": 4,
    "transfer_vs_red_concurrent": 20,
    "large_vs_small_store": 0.8,
    "postgresql_vs_red": 10,
}
CEILINGS = {
    "bytes_per_entry": 700,
    "huge_first_command_ms": 50,
    "huge_worst_p99_ms": 25,
    "huge_longest_stall_ms": 50,
    "neighbour_p99_vs_usual": 3,
    "import_preview_ms": 1_000,
    "import_preview_cpu_ms": 1_000,
    "import_longest_stall_ms": 50,
    "import_confirm_stall_ms": 50,
    "import_cpu_for_10x_rows": 12,
    "holdings_preview_ms": 1_000,
    "holdings_preview_cpu_ms": 1_000,
    "holdings_longest_stall_ms": 50,
    "holdings_confirm_stall_ms": 50,
    "holdings_cpu_for_10x_rows": 12,
    **{name: ms for name, (_, ms) in record.FIGURES.items()},
}
SLOWEST_SHOWN = 12

Rates = dict[str, float]


class Results(Frozen):
    ratios: dict[str, float]
    figures: dict[str, float]
    note: str
    machine: str
    searches: dict[str, Throughput]
    transfers: dict[str, Rates]
    latency: dict[str, Latencies]
    record: Timings
    neighbour: neighbours.Neighbour


def ratios(searches: dict[str, Throughput], transfers: dict[str, Rates]) -> dict[str, float]:
    def over_red(rates: Rates) -> float:
        return rates["lootledger"] / max(rates[name] for name in rates if name.startswith("red"))

    small = searches["small"].per_second
    found = {
        "search_vs_floor": small / searches["floor"].per_second,
        "transfer_vs_red_serial": over_red(transfers["serial"]),
        "transfer_vs_red_concurrent": over_red(transfers["concurrent"]),
        "large_vs_small_store": searches["large"].per_second / small,
    }
    if "red_postgresql" in (rates := transfers["concurrent"]):
        found["postgresql_vs_red"] = rates["lootledger_postgresql"] / rates["red_postgresql"]
    return found


def lines(results: Results) -> Iterator[str]:
    yield f"\n{'Searches':<12}per second  CPU ms each  resident MB  ready s  stop s"
    for name, each in results.searches.items():
        yield (
            f"  {name:<10}{each.per_second:>10,.0f}{each.bot_cpu_ms:>13.2f}"
            f"{each.resident_mb:>13.0f}{each.ready_seconds:>9.2f}{each.stop_seconds:>8.2f}"
        )
    for name, rates in results.transfers.items():
        yield f"\nTransfers per second, {name}"
        yield from (f"  {side:<30}{rate:>8,.0f}" for side, rate in rates.items())
    for name, latencies in results.latency.items():
        yield from _latency_lines(name, latencies)
    yield from record.lines(results.record)
    yield from neighbours.lines(results.neighbour)
    yield f"\nRatios on {results.machine}"
    for name, ratio in results.ratios.items():
        verdict = "met" if ratio >= TARGETS[name] else "MISSED"
        yield f"  {name:<30}{ratio:>8.2f}  target {TARGETS[name]}: {verdict}"
    for name, figure in results.figures.items():
        verdict = "met" if figure <= CEILINGS[name] else "MISSED"
        yield f"  {name:<30}{figure:>8.1f}  at most {CEILINGS[name]}: {verdict}"
    yield results.note


def _latency_lines(name: str, latencies: Latencies) -> Iterator[str]:
    steps = latencies.steps
    yield (
        f"\n{f'The {name} campaign: slowest of {len(steps)} steps':<44}median ms  p99 ms  stall ms"
    )
    for is_long in (False, True):
        kind = [step for step in steps if steps[step].is_long == is_long]
        for step in sorted(kind, key=lambda step: -steps[step].p99_ms)[:SLOWEST_SHOWN]:
            yield steps[step].line(step + " (long)" * is_long)
    worst = max(steps, key=lambda step: steps[step].longest_stall_ms)
    yield f"  Longest stall: {steps[worst].longest_stall_ms:.1f} ms, in {worst}"
    yield from (f"  Not timed: {step}. {why}" for step, why in latencies.untimed.items())
