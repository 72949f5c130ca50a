"""Random play through the real bot: whatever is offered works, or leads to something that does."""

import random
from typing import get_args

import pytest

from bot.model.state import Preset
from tests.support.explorer import Explorer
from tests.support.shops import open_shop
from tests.support.states import Script

WARES = ["Candle", "Crowbar", "Longsword", "Poison", "House", "Pistol", "Spell Scroll", "Crowbr"]
WARES += ["Healing Potion", "Chain Mail", "Shuttle", "Zorblat"]
PRICES = {"value": "12", "score": "3", "tier": "1", "coins": "40", "target": "7"}


async def moves(game, pick):
    """Commands worth trying now, as (who, command, options)."""
    player, name, other = pick([(game.ana, "Mira", "Thorn"), (game.bo, "Thorn", "Mira")])
    rules = (await game.campaign()).state.rules
    ware, owned = pick(WARES), pick([*await game.pack(name)] or WARES)
    money = {"resource": pick([*rules.resources] or ["credits"]), "amount": pick([1, 2, 5])}
    sides = (
        ["general", "grey", "fine", "mixed"] if rules.uses("goods") else ["currency", "treasure"]
    )
    by_player = [
        *((each, {"item": ware}) for each in ("search", "buy", "buy", "odds", "item info")),
        *((each, {"item": ware}) for each in ("licence", "onhand", "grouppurchase", "appraise")),
        *((each, {"item": owned}) for each in ("sell", "use", "equip", "item info", "stash put")),
        *((each, {}) for each in ("help", "party", "shop visit", "recap", "history", "stash show")),
        *[("sheet", {})] * 5,
        ("catalogue browse", {}),
        ("expedition list", {}),
        ("equip", {"item": owned, "action": "drop"}),
        ("barter", {"give": pick(sides), "get": pick(sides)}),
        ("give", {"to": other, "item": owned}),
        ("trade", {"offer": owned, "want": pick([*await game.pack(other)] or WARES), "to": other}),
        ("spend", money),
        ("stash take", money),
        ("wealthroll", {"event": pick(["gain", "spend"])}),
    ]
    by_gm = [
        *[("party", {})] * 4,
        ("help", {}),
        ("buy", {"item": ware}),
        ("gm give", {"character": name, "item": ware, "quantity": pick([1, 12])}),
        ("gm loot", money),
        ("gm haul", {"contents": "2 Candles, Longsword"}),
        ("gm market", {"state": pick(["open", "open", "closed"])}),
        ("gm battle", {"action": pick(["end", "end", "start"])}),
        ("gm time", {"days": 1}),
        pick([("expedition start", {"name": "Delve"}), ("expedition end", {})]),
    ]
    newcomer = [(game.cy, *pick([("help", {}), ("sheet", {}), ("buy", {"item": ware})]))]
    return [*((player, *m) for m in by_player), *((game.gm, *m) for m in by_gm), *newcomer]


async def explore(server, monkeypatch, preset, seed, turns, **rules):
    game, chance = await server.begin(preset, **rules), random.Random(f"{preset} {seed}")
    monkeypatch.setattr(Script, "__call__", lambda _, sides: chance.randint(1, sides))
    game.env.bot.rate_limiter.per_minute = 10**6

    def answer(field, person):
        if field["custom_id"] in PRICES:
            return PRICES[field["custom_id"]]
        is_count = any(word in field["custom_id"] for word in ("amount", "quantity", "value"))
        return ("1" if is_count else chance.choice(WARES)) * bool(field.get("required"))

    await open_shop(game, "Pistol; Medkit" if preset == "score" else "Candle; Longsword")
    await game.give("Mira", "Candle", quantity=12)
    explorer = Explorer(game, chance, monkeypatch, answer)
    for _ in range(turns):
        await explorer.play(*chance.choice(await moves(game, chance.choice)))
    await explorer.press_the_rest()
    assert not explorer.faults, "\n".join(explorer.faults.values())
    assert len(explorer.pressed) > 20


@pytest.mark.parametrize("preset", get_args(Preset))
async def test_no_control_is_a_dead_end(server, monkeypatch, preset):
    await explore(server, monkeypatch, preset, seed=0, turns=12)


@pytest.mark.exhaustive
@pytest.mark.parametrize("oversight", ["open", "strict"])
@pytest.mark.parametrize("preset", get_args(Preset))
async def test_no_control_is_a_dead_end_in_a_long_evening(server, monkeypatch, preset, oversight):
    rules = {"oversight": oversight} if oversight == "strict" else {}
    await explore(server, monkeypatch, preset, seed=oversight, turns=150, **rules)
