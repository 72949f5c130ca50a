"""Two presses of one control that arrive together, which SimCord cannot stage."""

import asyncio

from benchmarks.standin.client import PRESS
from benchmarks.standin.payloads import Request
from benchmarks.venues import hero
from tests.support.live import live_game


async def test_a_double_tap_on_a_panel_acts_once(tmp_path):
    async with live_game(tmp_path / "live.db") as live, live.start():
        gm, ana = live.venues[0].gm, live.venues[0].player(1)
        await live.run(gm, "gm give", character=hero(1), item="Healing Potion", quantity=3)
        page = await live.run(ana, "item info", item="Healing Potion")
        (menu,) = [each for each in page.controls if "options" in each]
        data = {"custom_id": menu["custom_id"], "component_type": menu["type"]}
        picking = Request(PRESS, data | {"values": [menu["options"][0]["value"]]}, page.message)
        page = await live.discord.ask(ana, picking)
        use = [live.press(ana, page, "tap") for _ in range(2)]
        answers = [reply.text for reply in await asyncio.gather(*use)]
        assert sum("nothing was done" in text for text in answers) == 1, answers
        assert "×2" in (await live.run(ana, "item info", item="Healing Potion")).text
