"""The part of the tour in which a GM works from /party."""

from typing import TYPE_CHECKING

from benchmarks.standin.exchange import Reply

if TYPE_CHECKING:
    from benchmarks.tour import Lap


async def run_an_evening(lap: "Lap") -> None:
    await _tap(lap, "Market", "Close the market", "Open the market")
    await _tap(lap, "Battle", "End battle")
    await _tap(lap, "Time", "1 hour", "Undo", "Undo #")
    await _tap(lap, "Fine", "Home", "Characters", "The stash", "Home", "Expedition")
    await _tap(lap, "Recap")
    await lap.submit(lap.gm, await _tap(lap, "Haul"), contents=f"{lap.mira}: Candle")
    form = await _tap(lap, "Loot")
    await lap.submit(lap.gm, form, amount="5", resource="Coins", character="stash")


async def _tap(lap: "Lap", *labels: str) -> Reply:
    """Open the panel, and press these in turn."""
    panel = await lap.watch.time("/party, as a GM", lap.gm, lap.watch.discord.commands.run("party"))
    for label in labels:
        if not (pressed := await lap.watch.follow(lap.gm, panel, label, "GM panel")):
            raise LookupError(f"The GM's panel has no {label}: {panel.text}")
        panel = pressed
    return panel
