"""Expeditions, hauls, shops, trades and the record, played together."""

from tests.actions.expeditions.test_expeditions import PRIVATE, set_out, undo_last
from tests.support.game import text_of
from tests.support.hauls import card_after, claim
from tests.support.shops import form_text, open_shop
from tests.support.world import EXAMPLE_STOCK, add_counters, confirmed

HAUL = "41 gp, Signet (250 gp), 150 gp each, 3 downtime each, 1 level each, Mira: Longsword"


async def purses(game, *names):
    return [(await game.sheet(name))["coins"] / 100 for name in names]


async def test_a_week_with_two_parties_out_and_the_town_open(server):
    game = await server.begin("coins")
    gm, mira, thorn, townie, hal = game.gm, game.ana, game.bo, game.cy, game.person("Hal")
    await gm("campaign gm", action="add", who=hal.actor)
    await townie("character create", name="Kes")
    await hal("character create", name="Pet")
    await add_counters(game, "downtime")
    await gm("gm loot", resource="gp", amount=5, character="Kes")
    opened = await gm.submit(await gm("shop open", name="Forge"), name="Forge", stock=EXAMPLE_STOCK)
    (await confirmed(gm, opened)).shows("Healing Potion, Longsword, Silvered Blade, Anvil")
    barrow, roster = await set_out(game, "Barrow", mira, thorn)
    fen, _ = await set_out(game, "Fen", hal)

    # One command and a confirmation pay those who went, and nobody else.
    haul = await confirmed(gm, await gm("gm haul", contents=HAUL, reason="The crypt", at=barrow))
    card = card_after(haul.shows("1 Level, 150 gp and 3 downtime each"))
    assert await purses(game, "Mira", "Thorn", "Kes", "Pet") == [150, 150, 5, 0]
    (await mira("audit staff")).tells("+346 gp", "Haul (The crypt): +41 gp, +1 Signet")

    await hal("gm battle", action="start", at=fen)
    (await hal("buy", item="Torch", at=fen)).tells("battle")
    (await townie("buy", item="Crowbar", shop="Forge")).shows("at Forge")

    (await claim(townie, card, "Signet")).tells("not on Barrow")
    await mira.press(card, "Split")
    await mira.press(card, "Stash the rest")
    (await townie("stash take", item="Signet", at=barrow)).tells("not on Barrow")
    (await mira("stash take", item="Lute", at=barrow)).tells("/stash show lists")
    (await townie.press(roster, "Join")).shows("Kes asks to join Barrow")
    assert (await game.sheet("Kes")).expedition is None
    (await mira("recap", at=barrow)).tells("Stash of Barrow", "The crypt: +1 Level, +170 gp 5 sp")

    (await mira("buy", item="Silvered Blade", at=barrow)).shows("arrives in 3 days")
    (await gm("gm time", days=3, at=barrow)).shows("Silvered Blade arrives for Mira")
    sale = await mira("trade", offer="Silvered Blade", want="170 gp", to="Thorn")
    await thorn("spend", resource="gp", amount=1)
    assert "Accept" not in sale.offered
    await thorn("sell", item="Signet", character="stash", shop="Forge", at=barrow)

    await game.restart()
    ended = await gm.press(await gm("expedition end", at=barrow), "Split")
    assert "Recap: Barrow" in text_of(ended.shows("75 gp each").result.followups[0])
    (await thorn.press(sale, "Accept")).shows("Silvered Blade for 170 gp")
    assert await purses(game, "Mira", "Thorn") == [315.5, 74.5]
    (await hal("gm haul", contents="9 gp each", at=fen)).shows("GM Hal's own character")
    (await townie("audit verify")).tells("checks out")


async def test_joining_from_outside_a_private_thread_needs_a_gm(game):
    await set_out(game, "Vault", kind=PRIVATE)
    request = (await game.bo("expedition join", name="Vault")).shows("Thorn asks to join Vault")
    assert (await game.sheet("Thorn")).expedition is None
    (await game.gm.press(request, "Approve")).shows("Thorn joins Vault")


async def test_an_end_retires_its_trades_and_names_its_shop_which_is_for_members(server):
    game = await server.begin("coins")
    await game.gm("gm loot", resource="gp", amount=5)
    barrow, _ = await set_out(game)
    await open_shop(game, "Torch x1", "Pedlar", at=barrow, here=True)
    (await game.bo("buy", item="Torch", shop="Pedlar", at=barrow)).tells("not on Barrow")
    trade = await game.ana("trade", offer="1 gp", want="Torch", at=barrow)
    (await game.gm("expedition end", at=barrow)).shows("until /shop close: Pedlar")
    assert (trade.text, trade.labels) == ("This card is no longer open.", [])


async def test_an_untradable_counter_is_split_rather_than_stashed(server):
    game = await server.begin("coins")
    await add_counters(game, "XP")
    barrow, _ = await set_out(game, "Barrow", game.ana, game.bo)
    card = card_after(await game.gm("gm haul", contents="10 xp, 3 gp", at=barrow))
    (await game.gm.press(card, "Stash the rest")).shows("5 XP each")
    await game.gm("gm haul", contents="20 xp", at=barrow)
    ended = await game.gm.press(await game.gm("expedition end", at=barrow), "Stash")
    assert "0 → 0" not in ended.shows("10 XP each", "0 gp → 3 gp").text
    assert (await game.sheet("Thorn"))["counter:xp"] == 15
    (await undo_last(game)).shows("XP 15 → 5")


async def test_a_change_of_rules_names_what_it_strands_and_an_edit_keeps_it(server):
    game = await server.begin("coins")
    gm = game.gm
    await add_counters(game, "downtime")
    await open_shop(game, EXAMPLE_STOCK)
    await gm("gm table", name="Rest", lines="1: 1d4 downtime; 1: Torch")
    await gm("gm table", name="Pockets", lines="1: 2d6 sp; 1: Torch")
    await gm("gm loot", resource="gp", amount=5)
    trade = await game.ana("trade", offer="1 gp", want="Torch")

    removed = await gm("campaign counter", action="remove", name="downtime")
    removed.shows("shelves of Forge", "Edit Rest.")
    (await gm("campaign rules", preset="goods")).shows("shelves of Forge", "Edit Pockets.")
    assert "what you typed" not in trade.shows("in offer. This campaign has no “gp”").text
    form = await gm("shop edit", name="Forge")
    (await gm.submit(form, stock=form_text(form)["stock"] + "\nBell")).shows("Bell")
    await gm("campaign rules", preset="coins")
    await add_counters(game, "downtime")
    (await game.ana("shop visit")).tells("Longsword · 12 gp", "100 gp and 3 downtime", "Bell")


async def test_a_shop_takes_no_secret_and_no_made_up_part(server):
    game = await server.begin("coins")
    stock = "Amulet (4 gp) // nice, secret: cursed"
    (await game.gm("shop open", name="Forge", stock=stock)).tells("takes no secret")
    await open_shop(game, "Ingot (50 gp) = Scrap x2")
    (await game.ana("item add", item="Scrap", quantity=2)).shows()
    (await game.ana("buy", item="Ingot")).tells("That takes Scrap ×2")
    await confirmed(game.gm, await game.gm("gm haul", contents="Thorn: Scrap x2"))
    (await game.bo("buy", item="Ingot")).shows()
    (await game.bo("sell", item="Ingot")).tells("would sell for nothing")
    assert await game.pack("Thorn") == {"Ingot": 1}


async def test_a_listed_item_at_another_price_is_not_called_new(server):
    game = await server.begin("score")
    (await game.gm("shop open", name="Forge", stock="Longsword = score 3")).shows("Forge opens")
    (await game.gm("gm haul", contents="Longsword (score 3)")).tells("listed, but not as score 3")


async def test_a_unit_from_before_a_retagging_shares_its_pile_and_the_shelf_follows(server):
    game = await server.begin("coins")
    await game.import_items("name,coins,tags\nAwl,5,durable\n")
    await game.give("Mira", "Awl")
    await open_shop(game, "tag: tools")
    assert "Awl" not in (await game.ana("shop visit")).text
    await game.import_items('name,coins,tags\nAwl,5,"tools, durable"\n')
    await game.give("Mira", "Awl")
    assert await game.pack("Mira") == {"Awl": 2}
    (await game.ana("shop visit")).tells("Awl")


async def test_a_forgotten_gms_tables_stay_distinct(game):
    hal = game.person("Hal")
    await game.gm("campaign gm", action="add", who=hal.actor)
    for name in ("Gems", "Pockets"):
        await hal("gm table", name=name, lines="Torch")
    await confirmed(hal, await hal("privacy forget"))
    (await game.gm("gm table")).tells("Table 1", "Table 2")


async def test_under_a_real_clock_a_sheet_says_when_an_overdue_order_comes(game):
    await game.gm("campaign rules", clock="real", pace=24)
    await open_shop(game, "Bell = 1 Grey, takes 1 day; restock: 1 day")
    await game.ana("buy", item="Bell", shop="Forge")
    await game.restart()
    await game.env.advance_time(3_700)
    (await game.ana("sheet")).tells("Bell is due, and comes as soon as anyone acts")
