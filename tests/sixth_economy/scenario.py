"""Run by test_sixth_economy.py, in a copy of the bot that has the favours rules."""

import json


async def test_every_shared_feature_picks_it_up(server):
    game = await server.begin("goods")
    await game.gm("campaign rules", turn_on="favours", turn_off="goods")
    (await game.ana("help")).tells("Ask nicely.")
    (await game.gm("catalogue add", name="Shawm", more="boons: 2")).shows("2 Favours")
    (await game.gm("catalogue add", name="Sackbut", more="boons: 10")).tells("from 1 to 9")
    (await game.ana("item info", item="Shawm")).tells("Favours rules: 2 Favours")
    (await game.ana("odds", item="Shawm", action="buy")).tells("Had on trust")

    (await game.ana("buy", item="Shawm", dice=[2])).shows("d3 (2)", "Favours 5 → 3")
    (await game.ana("sheet")).tells("Favours 3", "A favour will be called in")
    assert "called in" not in (await game.gm("gm time", days=1)).text
    (await game.gm("gm time", days=1, dice=[3])).shows("called in from Mira", "Favours 3 → 0")

    (await game.ana("sell", item="Shawm")).shows("Favours 0 → 1")
    sale = await game.entries()
    (await game.gm("gm loot", resource="favours", amount=2)).shows("Favours 1 → 3")
    (await game.gm("gm undo", entry=str(sale))).shows("Favours 3 → 2", "Shawm: 0 → 1")
    (await game.bo("stash put", resource="favours", amount=1)).shows("Favours 0 → 1")

    form = await game.gm.press(await game.ana("buy", item="Zither"), "Set terms")
    (await game.gm.submit(form, boons="1", dice=[1])).shows("Mira buys Zither")
    (listing,) = (await (await game.gm("catalogue export", format="yaml")).files()).values()
    assert b"boons: 2" in listing

    export = await game.export()
    assert export["characters"][0]["favours"] == 1
    elsewhere = game.guild.create_text_channel("elsewhere")
    upload = ("export.json", json.dumps(export).encode())
    await game.gm("campaign import", at=elsewhere, file=upload)
    (await game.ana("item info", at=elsewhere, item="Zither")).tells("1 Favours")
