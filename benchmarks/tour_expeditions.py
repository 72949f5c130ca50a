"""The part of the tour that goes on an expedition, under a real clock."""

from typing import TYPE_CHECKING

from bot.model.frozen import replace

if TYPE_CHECKING:
    from benchmarks.tour import Lap


async def go_on_an_expedition(lap: "Lap") -> None:
    name, spare = f"Barrow {lap.number}", lap.venue.spare_channel
    await lap.run(lap.gm, "campaign rules", clock="real")
    card = await lap.run(lap.gm, "expedition start", name=name)
    await lap.press(lap.ana, await lap.press(lap.ana, card, "expedition_join"), "expedition_leave")
    await lap.press(lap.gm, card, "expedition_add", card.controls[-1]["options"][0]["value"])
    await lap.run(lap.gm, "expedition join", character=lap.thorn)
    await lap.run(lap.gm, "gm set", character=lap.thorn, stat="wealth", value=12)
    waiting = await lap.run(lap.bo, "licence", kind="regulated", take=10)
    await lap.press(lap.gm, waiting, "advance_for")
    await lap.run(lap.gm, "gm loot", resource="coins", amount=9, character="stash")
    await lap.run(lap.ana, "expedition list")
    await lap.run(lap.bo, "expedition leave")
    await lap.run(lap.gm, "campaign channel", action="add", channel=spare)
    await lap.run(replace(lap.gm, channel=spare), "expedition move", name=name)
    asking = lap.watch.discord.commands.run("expedition end", name=name)
    await lap.press(lap.gm, await lap.watch.discord.ask(lap.gm, asking), "remedy")
    await lap.run(lap.gm, "expedition start", name=name)
    await lap.run(lap.gm, "expedition end")
    await lap.run(lap.gm, "campaign channel", action="remove", channel=spare)
    await lap.run(lap.gm, "campaign rules", clock="gm")
