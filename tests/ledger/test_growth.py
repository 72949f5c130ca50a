"""A later release, made by editing a copy of the source: new fields, and every class renamed."""

import inspect
import re
import shutil
import subprocess
import sys
from pathlib import Path

import bot
from bot.model.character import Character
from bot.model.items import ItemDefinition
from bot.model.state import GameState, Rules
from tests.support.format_1 import FIXTURES, released_database

ROOT = Path(bot.__file__).parents[1]
NEW_FIELDS = {
    Rules: ['haggling: str = "never"'],
    Character: ["hours_ahead: int = 0", "knacks: dict[str, int] = {}"],
    ItemDefinition: ["is_valuable: bool = False"],
    GameState: ["stalls: dict[str, Stall] = {}", "places: dict[int, Locale] = {}"],
}
NEW_CLASSES = """
from typing import Annotated
from bot.model.items import ItemDefinition, Stack
from bot.model.traits import Counted, KeyedByItem

class Offering(Frozen):
    definition: ItemDefinition
    stock: Annotated[int, Counted(lambda _: (0, 99))] = 0

class Stall(Frozen):
    name: int
    wares: dict[str, Offering] = {}

class Locale(Frozen):
    battle: bool = False
    hoard: Annotated[dict[str, Stack], KeyedByItem()] = {}

"""
PLAY = """
import asyncio, sqlite3, sys
from pathlib import Path
from bot.queries.verification import check_ledger
from bot.actions.gm import undo
from bot.engine.runner import ActionRunner
from bot.engine.read_context import Caller
from bot.engine.action_context import ActionCall
from bot.engine.execution import Unconfirmed
from bot.formats.catalogue.shipped import shipped_catalogue
from bot.model.frozen import replace
from bot.model.items import Item, ItemDefinition, Stack
from bot.model.outcome import Outcome, RuleResult
from bot.model.state import Locale, Stall, Offering
from bot.store.store import open_store
from bot.verifier import verify_files

DATABASE, GEM = Path("format-1.db"), Item(ItemDefinition("Gem", is_valuable=True))

async def do(action, **options):
    async with open_store(DATABASE) as store:
        number = (await store.load(1)).head.number
        gm = Caller(10**17 + number, 1, (10,), 1, "GM")
        runner = ActionRunner(store, shipped_catalogue())
        done = await runner.perform(gm, ActionCall(action, options))
        store.evict(1)
        loaded = await store.load(1)
        assert loaded.state == replace(done.campaign.state, stamp="")
        await check_ledger(loaded, store.records)
    return loaded.state, done.sealed.entry

def grow(ctx):
    wares = {f"rod 1/{n}": Offering(ItemDefinition(f"Rod {n}"), 5) for n in range(40)}
    places = {7: Locale(), 8: Locale(True, {GEM.key: Stack(GEM, 2)})}
    rules = replace(ctx.state.rules, haggling="always")
    state = replace(ctx.state, stalls={"50%": Stall(1, wares)}, places=places, rules=rules)
    return RuleResult(state.edit(2, hours_ahead=6, knacks={"a/b": 2}), Outcome("shop", "Opens"))

def sell(ctx):
    shop = ctx.state.stalls["50%"]
    ware = shop.wares["rod 1/3"]
    wares = shop.wares | {"rod 1/3": replace(ware, stock=ware.stock - 1)}
    state = replace(ctx.state, stalls={"50%": replace(shop, wares=wares)})
    return RuleResult(state, Outcome("buy", "Sold"))

def rows():
    return set(sqlite3.connect(DATABASE).execute("SELECT * FROM members"))

async def main():
    async with open_store(DATABASE) as store:
        old = await store.load(1)
        assert old.cards and await check_ledger(old, store.records)
    start, _ = await do(lambda ctx: RuleResult(ctx.state, Outcome("set", "Nothing")))
    _, opening = await do(grow)
    before = rows()
    _, first = await do(sell)
    assert len(first.changes) == len(rows() - before) == 1
    _, second = await do(sell)
    state, _ = await do(undo.undo, entry=str(first.number))
    assert state.stalls["50%"].wares["rod 1/3"].stock == 4
    assert list(state.stalls["50%"].wares) == [f"rod 1/{n}" for n in range(40)]
    try:
        await do(undo.undo, entry=str(opening.number))
        raise SystemExit("The shop was undone from under a sale")
    except Unconfirmed:
        await do(undo.undo, entry=str(second.number))
    state, _ = await do(undo.undo, entry=str(opening.number))
    assert state == start

asyncio.run(main())
verify_files([Path(sys.argv[1])])
"""


def add_fields(folder, kind, fields):
    path = folder / Path(inspect.getfile(kind)).relative_to(ROOT)
    source = inspect.getsource(kind)
    grown = source + "".join(f"\n    {field}" for field in fields) + "\n"
    above = NEW_CLASSES if kind is GameState else ""
    path.write_text(path.read_text("utf-8").replace(source, above + grown), "utf-8")


def rename_classes(folder):
    """Each struct of the model, wherever its name is not within quotes."""
    model = "".join(path.read_text("utf-8") for path in (folder / "bot" / "model").rglob("*.py"))
    names = re.findall(r"^class (\w+)\(Frozen", model, re.M)
    assert len(names) > 20
    name = re.compile(rf"(?<![\"'])\b({'|'.join(names)})\b")
    for path in folder.rglob("*.py"):
        path.write_text(name.sub(r"\1Renamed", path.read_text("utf-8")), "utf-8")


def test_new_fields_and_new_names_need_no_change_to_the_ledger_or_the_store(tmp_path):
    for package in ("bot", "data"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("*.pyc"))
    for kind, fields in NEW_FIELDS.items():
        add_fields(tmp_path, kind, fields)
    (tmp_path / "play.py").write_text(PLAY, "utf-8")
    rename_classes(tmp_path)
    released_database(tmp_path)
    command = [sys.executable, "play.py", FIXTURES / "format-1-ledger.txt.gz"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "The ledger holds" in done.stdout, done.stderr
