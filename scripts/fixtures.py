"""Make the fixtures of the newest format: `uv run python -m scripts.fixtures`.

Run it last thing before that format's first release, and never afterwards. The dice are the fair
ones, so that the ledger verifies, and no step may depend on how they fall.
"""

import asyncio
import gzip
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from bot.app import create_bot
from bot.hosting.backup import back_up
from bot.store.connection import newest_format
from tests.support.game import Game
from tests.support.states import Script

FIXTURES = Path(__file__).resolve().parents[1] / "tests" / "fixtures"
STOCK = (
    "Healing Potion x5 = 5 gp; Smoke Egg = Candle + 1 gp + 1 downtime, takes 3 days; "
    "20 gp = 5 downtime; tag: tools; restock: 7 days; buys: weapons at 60%"
)
HAUL = "1d4 x 10 gp, 2 Daggers, Signet (250 gp), Ring // plain, secret: cursed, 30 xp each"


async def set_up(game: Game) -> None:
    gm = game.gm
    await game.begin("mixed", turn_on="coins", carrying="weight")
    (await gm("campaign rules", turn_on="tiers", clock="real")).shows()
    (await gm("campaign rules", clock="gm")).shows()
    (await gm("campaign money", denominations="gp = 100, sp = 10, cp = 1")).shows()
    for counter in ("XP", "Downtime"):
        (await gm("campaign counter", action="add", name=counter)).shows()
    await game.import_items(
        "name,coins,weight,tags,hidden,secret\n"
        "Smoke Egg,2 sp,0.5,consumed,,\n"
        "Épée of Ash,90 gp,3,,yes,It whispers\n"
    )
    (await gm("gm table", name="Pockets", lines="3: 2d6 sp; 1: Candle")).tells("Done")
    (await gm("gm loot", resource="coins", amount=200, reason="A patron’s advance")).shows()
    (await gm("gm loot", resource="downtime", amount=8)).shows()
    await game.set("Mira", wealth=20)


async def fill_packs(game: Game) -> None:
    ana, gm = game.ana, game.gm
    for item in ("Candle", "Crowbar", "Épée of Ash", "Spell Scroll"):
        await game.give("Mira", item)
    (await ana("item note", item="Spell Scroll", note="Fireball")).shows()
    (await ana("licence", item="House", take=10)).shows()
    (await ana("invest", value=26, take=10)).shows()
    (await ana("buy", item="Poison", market="black", take=10)).shows()
    (await gm("shop open", name="The Kettle", stock=STOCK, markup=10, here=True)).shows()
    for item in ("Healing Potion", "Smoke Egg"):
        (await ana("buy", item=item, shop="The Kettle")).shows()
    await game.give("Thorn", "Lute")
    (await gm("gm undo", entry=str(await game.entries()))).shows("Undone")
    (await gm("gm haul", contents="roll Pockets x2, 1 Fine", reason="The toll")).shows()


async def set_out(game: Game) -> None:
    """Thorn is left on an expedition, ahead of the clock, with its stash and haul."""
    barrow = game.thread()
    (await game.gm("expedition start", name="The Barrow", at=barrow)).shows()
    (await game.bo("expedition join", at=barrow)).shows()
    (await game.bo("stash put", resource="coins", amount=3, at=barrow)).shows()
    preview = await game.gm("gm haul", contents=HAUL, reason="The crypt", at=barrow)
    (await game.gm.press(preview, "Confirm")).shows()
    (await game.gm("gm time", days=2, at=barrow)).shows()


async def leave_cards_open(game: Game) -> None:
    ana, cy = game.ana, game.cy
    (await cy("character create", name="Pike")).shows()
    await cy.press(await cy("privacy forget"), "Confirm")
    (await ana("give", to="Thorn", item="Crowbar")).shows()
    (await ana("trade", offer="2 gp", want="1 Grey", to="Thorn")).shows()
    (await ana("character create", name="Wren")).shows()
    (await ana("search", item="Moon Sextant")).shows()
    (await ana("grouppurchase", item="Pistol")).shows()
    (await game.bo("search", item="Knife")).shows()


async def play(database: Path) -> tuple[bytes, bytes]:
    """The ledger file and the export, both up to the last entry."""
    env = simcord.Env(create_bot(database), shard_count=1, settle_timeout=120)
    await env.start()
    try:
        game = Game(env, database, Script())
        for step in (set_up, fill_packs, set_out, leave_cards_open):
            await step(game)
        (ledger,) = (await (await game.gm("audit reveal")).files()).values()
        (export,) = (await (await game.gm("campaign export")).files()).values()
        return ledger, export
    finally:
        await env.bot.close()
        await env.shutdown()


async def main() -> None:
    name = f"format-{newest_format()}"
    with TemporaryDirectory() as folder:
        database = Path(folder, "played.db")
        ledger, export = await play(database)
        copy = await back_up(database, Path(folder, "copy.db"))
        (FIXTURES / f"{name}.db").write_bytes(copy.read_bytes())
    (FIXTURES / f"{name}.json").write_bytes(export)
    (FIXTURES / f"{name}-ledger.txt.gz").write_bytes(gzip.compress(ledger, mtime=0))


if __name__ == "__main__":
    asyncio.run(main())
