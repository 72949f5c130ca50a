"""The part of the tour in which a player works from the home panel."""

from typing import TYPE_CHECKING

from benchmarks.standin.exchange import Reply

if TYPE_CHECKING:
    from benchmarks.tour import Lap


async def play_by_taps(lap: "Lap") -> None:
    receipt = await lap.run(lap.gm, "gm give", character=lap.mira, item="Compass", quantity=4)

    async def tap(*labels: str) -> Reply | None:
        panel = await lap.press(lap.ana, receipt, "play")
        for label in labels:
            panel = await lap.watch.follow(lap.ana, panel, label, "home panel")
        return panel

    for deal in ("Search", "Buy", "Group purchase"):
        await lap.submit(lap.ana, await tap(deal, "Find"), search="Compass")
    for page in ("Barter", "Licence", "Wealth roll", "Trade", "Stash"):
        await tap(page)
    await lap.press(lap.ana, await tap("Compass"), "tap")
    await tap("Compass", "Sell")
    home = await tap()
    renaming = [
        option["value"]
        for control in (home.controls if home else ())
        for option in control.get("options", ())
        if option["label"] == "Rename"
    ]
    await lap.press(lap.ana, home, "pick", *renaming)
