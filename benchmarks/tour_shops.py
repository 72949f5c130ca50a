"""The part of the tour that keeps a shop, and trades."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from benchmarks.tour import Lap

STOCK = "Candle x50 = 1 coin; Torch x9 = Candle + 1 coin, takes 1 day; tag: magic; restock: 7 days"


async def keep_a_shop(lap: "Lap") -> None:
    name = f"Chandler {lap.number}"
    await lap.run(lap.gm, "gm loot", resource="coins", amount=20, character=lap.mira)
    await lap.run(lap.gm, "shop open", name=name, stock=STOCK, markup=20)
    await lap.run(lap.ana, "buy", item="Candle", quantity=4, shop=name)
    shelves = await lap.run(lap.ana, "shop visit", name=name)
    ware = await lap.watch.follow(lap.ana, shelves, "Candle", "shop panel")
    await lap.watch.follow(lap.ana, ware, "Buy", "shop panel")
    await lap.run(lap.gm, "shop edit", name=name, refill=True)
    await lap.run(lap.gm, "shop close", name=name)
    await _trade(lap)


async def _trade(lap: "Lap") -> None:
    await lap.run(lap.gm, "gm loot", resource="coins", amount=20, character=lap.thorn)
    card = await lap.run(lap.ana, "trade", offer="Candle", want="2 coins")
    form = await lap.press(lap.bo, card, "counter")
    await lap.press(lap.ana, await lap.submit(lap.bo, form, offer="1 coin"), "agree")
    await lap.press(lap.bo, card, "accept_open")
