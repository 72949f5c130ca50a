from benchmarks import latency, stopwatch
from benchmarks.sizes import QUICK
from benchmarks.stores import OPENING_ENTRIES, fill
from benchmarks.venues import Venue

LEFT_TO_THE_DICE = {"button boost", "button sale_until", "button sale_quit", "/item repair"}


async def test_the_benchmark_reaches_every_command_button_and_autocomplete(tmp_path, monkeypatch):
    monkeypatch.setattr(stopwatch, "QUIET_SECONDS", 0.1)
    await fill(tmp_path / "tour.db", 3, OPENING_ENTRIES)
    toured = await latency.tour(tmp_path / "tour.db", [(Venue(n), 0) for n in range(3)], QUICK)
    assert {step: why for step, why in toured.untimed.items() if step not in LEFT_TO_THE_DICE} == {}
