"""The part of the tour that keeps a shop, and trades."""

from typing import TYPE_CHECKING

from benchmarks.standin.client import PRESS
from benchmarks.standin.exchange import Reply
from benchmarks.standin.payloads import Request

if TYPE_CHECKING:
    from benchmarks.tour import Lap

STOCK = "Candle x50 = 1 coin; Torch x9 = Candle + 1 coin, takes 1 day; tag: magic; restock: 7 days"


async def keep_a_shop(lap: "Lap") -> None:
    name = f"Chandler {lap.number}"
    await lap.run(lap.gm, "gm loot", resource="coins", amount=20, character=lap.mira)
    await lap.run(lap.gm, "shop open", name=name, stock=STOCK, markup=20)
    await lap.run(lap.ana, "buy", item="Candle", quantity=4, shop=name)
    shelves = await lap.run(lap.ana, "shop visit", name=name)
    ware = await _follow(lap, shelves, "Candle")
    await _follow(lap, ware, "Buy")
    await lap.run(lap.gm, "shop edit", name=name, refill=True)
    await lap.run(lap.gm, "shop close", name=name)
    await _trade(lap)


async def _trade(lap: "Lap") -> None:
    await lap.run(lap.gm, "gm loot", resource="coins", amount=20, character=lap.thorn)
    card = await lap.run(lap.ana, "trade", offer="Candle", want="2 coins")
    form = await lap.press(lap.bo, card, "counter")
    await lap.press(lap.ana, await lap.submit(lap.bo, form, offer="1 coin"), "agree")
    await lap.press(lap.bo, card, "accept_open")


async def _follow(lap: "Lap", panel: Reply | None, label: str) -> Reply | None:
    """Press the panel's button, or choose from its menu, whose label starts so."""
    for control in panel.controls if panel else ():
        for each in control.get("options", [control]):
            if panel and each.get("label", "").startswith(label):
                data = {"custom_id": control["custom_id"], "component_type": control["type"]}
                values = [each["value"]] if "value" in each else []
                request = Request(PRESS, data | {"values": values}, panel.message)
                return await lap.watch.time(f"shop panel: {label}", lap.ana, request)
    return None
