"""The rulings that keep a player from gaining without a cost, a cap or a GM."""

import pytest


async def second_character(game):
    await game.gm.press(await game.ana("character create", name="Spare"), "Approve")


async def test_one_gain_roll_a_game_day_is_on_a_players_own_word(game):
    (await game.ana("wealthroll", event="gain", dice=[4])).shows("2 → 3")
    request = (await game.ana("wealthroll", event="gain")).shows("another gain roll")
    (await game.gm.press(request, "Approve", dice=[1])).shows("stays at 3")
    (await game.gm("wealthroll", event="gain", character="Thorn", dice=[1])).shows("stays at 2")
    (await game.bo("wealthroll", event="gain", dice=[1])).shows("stays at 2")
    await game.gm("gm time", days=1)
    (await game.ana("wealthroll", event="gain", dice=[1])).shows("stays at 3")


@pytest.mark.parametrize("together", [False, True])
async def test_a_bought_lot_has_a_gain_roll_only_if_buying_it_lowered_a_score(server, together):
    game = await server.begin("score")

    async def buy(face):
        if not together:
            return await game.ana("buy", item="Datapad", dice=[face])
        card = await game.ana("grouppurchase", item="Datapad")
        await game.bo.press(card, "Join")
        await game.ana.press(card, "Confirm", dice=[face, 2])
        return await game.ana("stash take", item="Datapad")

    await buy(2)
    (await game.ana("sell", item="Datapad")).shows("There is no gain roll")
    await buy(1)
    (await game.ana("sell", item="Datapad", dice=[2])).shows("Wealth Score 1 → 2")


async def test_bought_tier_0_items_cannot_be_sold_by_anyone(server):
    game = await server.begin("tiers")
    await game.ana("buy", item="Candle", quantity=2, dice=[1] * 6)
    (await game.ana("sell", item="Candle")).tells("were bought cannot be sold")
    await game.bo.press(await game.ana("give", to="Thorn", item="Candle"), "Accept")
    (await game.bo("sell", item="Candle")).tells("were bought cannot be sold")
    await game.give("Mira", "Candle", quantity=3)
    assert await game.pack("Mira") == {"Candle": 4}
    (await game.ana("sell", item="Candle", quantity=4)).tells("Offer at most 3")
    (await game.ana("sell", item="Candle", quantity=3, dice=[1, 1, 1])).shows("3 sold")


@pytest.mark.parametrize("put", [("stash put", {}), ("give", {"to": "stash"})])
async def test_the_stash_does_not_join_one_players_characters(game, put):
    await second_character(game)
    grey = {"resource": "grey", "amount": 0.5}
    await game.ana(put[0], resource="grey", amount=2, character="Mira", **put[1])
    (await game.ana("stash take", character="Mira", **grey)).shows("Mira takes")
    (await game.bo("stash take", **grey)).shows("Thorn takes")
    (await game.ana("stash take", character="Spare", **grey)).shows("A request for a GM", "as Mira")
    await game.ana("stash put", character="Spare", **grey)  # a token deposit changes nothing
    request = await game.ana("stash take", character="Spare", **grey)
    (await game.gm.press(request, "Approve")).shows("Spare takes")
    (await game.ana("stash take", character="Spare", **grey)).shows("Spare takes")


async def test_an_emptied_stash_forgets_who_put_in(game):
    await second_character(game)
    grey = {"resource": "grey", "amount": 1}
    await game.ana("stash put", character="Mira", **grey)
    await game.bo("stash take", **grey)
    await game.bo("stash put", **grey)
    (await game.ana("stash take", character="Spare", **grey)).shows("Spare takes")


@pytest.mark.parametrize("options", [{"item": "Poison"}, {"kind": "illegal"}])
async def test_an_illegal_licence_needs_a_gm(game, options):
    await game.set("Mira", wealth=30)
    request = (await game.ana("licence", **options)).shows("Illegal licence", "Value 26")
    assert (await game.sheet("Mira")).licences == {}
    (await game.gm.press(request, "Approve")).shows("Granted")


async def test_there_is_no_market_in_battle(game):
    await game.give("Mira", "Crowbar")
    await game.gm("gm battle", action="start")
    for command in ("buy", "sell", "grouppurchase"):
        (await game.ana(command, item="Crowbar")).tells("no market during a battle")
    (await game.ana("barter", give="grey", get="general")).tells("no market during a battle")
    (await game.ana("search", item="Candle", dice=[7])).shows("Found")


@pytest.mark.parametrize(
    ("first", "again"),
    [
        ({"power": 0, "more_abilities": "0 limited"}, {"more_abilities": "0 limited; 0"}),
        ({"item": "Longsword"}, {"item": "Longsword", "quantity": 2}),
        ({"item": "Gong", "value": 14}, {"item": "Drum", "value": 14}),
    ],
)
async def test_a_failed_purchase_is_not_tried_again_under_another_name(game, first, again):
    seen = await game.ana("appraise", name="First", **first)
    retry = await game.ana("appraise", name="Second", **again)
    await game.gm.press(await game.ana.press(seen, "Ask to buy"), "Approve", dice=[1])
    (await game.ana.press(retry, "Ask to buy")).tells("failed to buy")


async def test_a_failed_buy_holds_for_the_same_item_appraised(game):
    retry = await game.ana("appraise", item="Longsword", name="Not A Sword")
    await game.ana("buy", item="Longsword", dice=[1])
    (await game.ana.press(retry, "Ask to buy")).tells("failed to buy")


async def test_a_failed_design_is_one_wait_and_is_told_truly(game):
    seen = await game.ana("appraise", item="Longsword", power=0, name="First")
    await game.gm.press(await game.ana.press(seen, "Ask to buy"), "Approve", dice=[1])
    assert (await game.ana("sheet")).text.count("again in 21 hours") == 1
    retry = await game.ana("appraise", item="Longsword", power=0, name="Second")
    retry.tells("failed to buy the like of Second")
