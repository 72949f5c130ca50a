"""The part of the tour that gives hauls and shares them out."""

from benchmarks.standin.exchange import Reply
from benchmarks.standin.payloads import Member
from benchmarks.stopwatch import Stopwatch

MANY = ", ".join(f"Trinket {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ")


async def tour_hauls(watch: Stopwatch, gm: Member, player: Member, hero: str) -> None:
    await watch.run(gm, "gm table", name="Pockets", lines="3: 2d6 coins; 1: Candle")
    await watch.run(gm, "gm table")
    form = await watch.run(gm, "gm haul")
    contents = f"roll Pockets x3, 900 coins, Crowbar, Bell x4, {hero}: Soap // secret: It hums"
    await watch.submit(gm, form, contents=contents, reason="A cellar")
    card = await _open_newest(watch, player)
    several = await watch.press(player, card, "haul_several", *_first(card, "haul_several"))
    await watch.submit(player, several, quantity="2")
    await watch.press(player, card, "haul_claim", *_first(card, "haul_claim"))
    await watch.press(player, card, "haul_split")
    await watch.press(gm, await _open_newest(watch, gm), "haul_sell")
    await watch.run(gm, "gm identify", item="Soap", character=hero)

    await watch.press(gm, await watch.run(gm, "gm haul", contents=MANY), "remedy")
    card = await _open_newest(watch, player)
    await watch.press(player, card, "haul_page")
    await watch.press(gm, await _open_newest(watch, gm), "haul_stash")
    await watch.run(gm, "gm haul", contents="stash: 9000 coins, 6 Fine")
    await watch.run(player, "stash split", resource="coins")
    await watch.run(gm, "gm haul", contents="1 Fine")
    await watch.press(gm, await _open_newest(watch, gm), "haul_leave")


async def _open_newest(watch: Stopwatch, member: Member) -> Reply | None:
    party = await watch.discord.ask(member, watch.discord.commands.run("party"))
    return await watch.press(member, party, "haul_open", *_first(party, "haul_open"))


def _first(reply: Reply | None, verb: str) -> list[str]:
    """The first choice of that menu, if there is one."""
    controls = reply.controls if reply else ()
    return [each["options"][0]["value"] for each in controls if each["custom_id"].startswith(verb)]
