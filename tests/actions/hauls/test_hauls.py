import pytest

from bot.formats.lists.reader import MAX_ENTRIES
from bot.rules.hauls import contents
from tests.support.hauls import card_after, claim, menu, pick


async def haul(game, text, dice=(), **options):
    return card_after((await game.gm("gm haul", contents=text, dice=dice, **options)).shows())


async def undo(game, back=0):
    return await game.gm("gm undo", entry=str(await game.entries() - back))


def typed_in(form):
    return [row["component"].get("value") for row in form.result.modal["components"]]


async def test_goods_and_five_items_take_one_command_and_a_confirmation(game):
    entries = await game.entries()
    asked = await game.gm(
        "gm haul",
        contents="2 General, 1½ Grey, 1 Fine, Crowbar, 2 Lanterns, Spell Scroll (A) // Fireball; "
        "Glass Eye (Grey, C), Odd Key",
        reason="The crypt",
    )
    asked.tells("Glass Eye: new, 1 Grey", "Odd Key: new, with no price")
    assert await game.entries() == entries
    receipt = (await game.gm.press(asked, "Confirm")).shows("To share:", "Reason: The crypt")
    assert await game.entries() == entries + 1
    card = card_after(receipt).shows("Haul: The crypt", "2 General, 1½ Grey and 1 Fine", "Fireball")
    assert card.offered == ["Split", "Stash the rest", "Sell the rest"]

    (await claim(game.ana, card, "Spell Scroll")).shows("Mira claims Spell Scroll (A)", "The crypt")
    assert "Spell Scroll" not in card.text
    (await game.bo.press(card, "Stash the rest")).tells("That is Mira")
    (await game.cy.press(card, "Split")).tells("You have no character")
    await game.restart()
    (await game.bo.press(card, "Split")).shows("1 General, ½ Grey and ½ Fine each", "½ Grey, goes")
    assert card.offered == ["Stash the rest", "Sell the rest"]
    (await game.bo.press(card, "Stash the rest")).shows()
    assert card.shows("Nothing is left").controls == []
    assert await game.pack("stash") == {
        "Crowbar (C)": 1,
        "Glass Eye (C)": 1,
        "Lantern (C)": 2,
        "Odd Key": 1,
    }

    (await undo(game, back=2)).shows("Void", "Mira claims")  # the later presses stand
    assert list(menu(card, "Claim one")[1]) == ["Spell Scroll (A)"]
    await game.gm.press(await game.gm("gm undo", entry=str(entries + 1)), "Confirm")
    assert card.shows("no longer open").controls == []
    assert await game.pack("stash") == {}


async def test_each_labels_and_awards_are_one_entry_and_leave_no_card(game):
    entries = await game.entries()
    text = "1 level each, +2 Wealth, credits, 1d4 Candles each, Mira: Crowbar; stash: 1 Fine"
    receipt = await game.gm("gm haul", contents=text, dice=[4, 2, 1, 3])
    receipt.shows("Gain roll for Mira", "1d4 × Candle (C) for Thorn")
    assert not receipt.result.followups
    assert await game.entries() == entries + 1
    for name, score in (("Mira", 3), ("Thorn", 2)):
        stats = [await game.stat(name, stat) for stat in ("level", "wealth", "wealth_score")]
        assert stats == [2, 7, score]
    assert await game.pack("Mira") == {"Candle (C)": 1, "Crowbar (C)": 1}
    assert await game.pack("Thorn") == {"Candle (C)": 3}
    assert await game.stat("stash", "fine_goods") == 1


@pytest.mark.parametrize(
    ("preset", "text", "dice", "stat", "after"),
    [
        ("coins", "2 Rubies (25 gp), 1 cp", [], "coins", (2500, 2500)),
        ("goods", "Crowbar x2", [9, 9], "general_goods", (3, 3)),
        ("tiers", "Gem (tier 2) x2", [6] * 6, "currency", (5, 5)),
        ("value", "Gem (Value 12), Cup (Value 12)", [], "wealth", (6, 6)),
        ("score", "Gem (score 3), Cup (score 3)", [4, 4], "wealth_score", (3, 3)),
    ],
)
async def test_the_rest_sells_by_each_economys_rule(server, preset, text, dice, stat, after):
    game = await server.begin(preset)
    asked = await game.gm("gm haul", contents=f"{text}, Odd Key")
    card = card_after(await game.gm.press(asked, "Confirm"))
    await game.gm("gm market", state="closed")
    assert "Sell the rest" not in card.offered
    await game.gm("gm market", state="open")
    (await game.gm.press(card, "Sell the rest", dice=dice)).shows("sells 2 items")
    assert (await game.stat("Mira", stat), await game.stat("Thorn", stat)) == after
    assert await game.pack("Mira") == {}
    assert card.shows("Odd Key").offered == ["Stash the rest"]


async def test_a_players_sale_needs_a_gm_under_strict_oversight(server):
    game = await server.begin("goods", oversight="strict")
    card = await haul(game, "Crowbar x2")
    await claim(game.ana, card, "Crowbar")
    request = (await game.ana.press(card, "Sell the rest")).shows("A request for a GM")
    (await game.gm.press(request, "Approve", dice=[9])).shows("Mira sells Crowbar")
    card.shows("Nothing is left")


async def test_what_does_not_fit_stays_in_the_haul(server):
    game = await server.begin("tiers", turn_on="goods")
    await game.gm("catalogue add", name="Anvil", tier=1, bulk=3)
    card = await haul(game, "20 General, Mira: Anvil")
    (await claim(game.ana, card, "Anvil")).tells("can carry")
    (await game.ana.press(card, "Split")).shows("could not hold a whole share", "6 General, which")
    await game.ana.press(card, "Stash the rest")
    assert card.shows("6 General").offered == ["GM: leave the rest"]
    await game.ana("spend", resource="general", amount=1)
    assert "Split" in card.offered
    (await game.ana.press(card, "GM: leave")).tells("Only a GM")
    (await game.gm.press(card, "GM: leave")).shows("Left behind: 6 General")


async def test_a_wrong_list_is_refused_before_any_die_and_kept(game):
    entries = await game.entries()
    (await game.ana("gm haul")).tells("Only a GM")
    assert (await game.ana("gm haul", contents="Bell")).tells("Only a GM").labels == []
    text = "2d6 Candles\nMirra: Bell\nroll Nowhere\nBell (equipped)\nstash: 1 level"
    refused = await game.gm.submit(await game.gm("gm haul"), contents=text, reason="Why")
    refused.tells("Line 2", "these?\nMira", "Line 3", "no loot table", "Line 4", "Line 5")
    await game.restart()
    form = await game.gm.press(refused, "Fix it")
    assert typed_in(form) == [text, "Why"]
    for text, cause in (
        ("5 gp", "has no"),
        ("Bell // brass, Odd Key", "taken as a note"),
        ("100d1000 Bells each, " * 6, "1,000 dice"),
        ("Bell x1000000, Bell", "1,000,000 items"),
    ):
        (await game.gm("gm haul", contents=text)).tells(cause)
    assert await game.entries() == entries
    (await game.gm.submit(form, contents="Bell", reason="Why")).shows("Reason: Why")


async def test_the_longest_list_fits_a_card_and_all_of_it_can_be_claimed(game):
    names = [f"q_{chr(97 + n // 26)}{chr(97 + n % 26)}*z" for n in range(MAX_ENTRIES - 2)]
    asked = await game.gm("gm haul", contents=", ".join(["Bell x9", *names]))
    card = card_after(await game.gm.press(asked, "Confirm")).shows("474 more kinds")
    forms = [await pick(game.bo, card, "Claim several", "Bell") for _ in range(2)]
    (await game.bo.submit(forms[0], quantity="10")).tells("from 1 to 9")
    (await game.bo.submit(forms[1], quantity="7")).shows("Thorn claims Bell (C) ×7")

    page = await pick(game.ana, await game.ana("party"), "Open a haul", "Haul")
    found = set()
    while found.update(menu(page, "Claim one")[1]) or "More items" in page.labels:
        page = await game.ana.press(page, "More items")
    assert found == {"Bell (C) ×2", *names}
    (await claim(game.ana, page, names[-1])).shows("Mira claims")


async def test_empty_hauls_do_not_pile_up_and_open_ones_are_limited(game, monkeypatch):
    monkeypatch.setattr(contents, "EMPTY_HAULS_KEPT", 1)
    monkeypatch.setattr(contents, "MAX_OPEN_HAULS", 1)
    for _ in range(4):
        card = await haul(game, "Bell")
        (await game.gm("gm haul", contents="Bell")).tells("not shared out")
        await claim(game.ana, card, "Bell")
    assert len((await game.campaign()).state.hauls) == 2


async def test_the_stashs_money_is_spent_and_split_and_adjustments_give_reasons(server):
    game = await server.begin("coins")
    for command, options in (
        ("gm loot", {"resource": "coins", "amount": 10.02}),
        ("gm take", {"resource": "coins", "amount": 0.01}),
        ("gm give", {"item": "Healing Potion"}),
    ):
        (await game.gm(command, character="stash", reason="Dues", **options)).shows("Reason: Dues")
    raised = await game.gm("gm set", character="Mira", stat="level", value=2, reason="A feat")
    raised.shows("Reason: A feat")
    (await game.cy("spend", character="stash", resource="gp", amount=1)).tells("no character")
    (await game.ana("spend", character="stash", resource="gp", amount=11)).tells("has 10 gp 1 cp")
    (await game.ana("spend", character="stash", resource="gp", amount=4, reason="An inn")).shows(
        "spends 4 gp", "An inn"
    )
    (await game.bo("stash split")).shows("3 gp each", "1 cp, stays")
    (await game.bo("stash split")).tells("too little")
    await game.gm("gm stash", action="lock")
    (await game.ana("spend", character="stash", resource="cp", amount=1)).tells("locked")
    assert [await game.stat(name, "coins") for name in ("Mira", "Thorn", "stash")] == [300, 300, 1]


async def test_a_haul_on_an_expedition_is_for_its_roster_and_ends_with_it(server):
    game = await server.begin("coins")
    await game.cy("character create", name="Wren")
    away = game.thread()
    start = await game.gm("expedition start", name="The Fen", at=away)
    for person in (game.ana, game.bo):
        await person.press(start, "Join")
    receipt = await game.gm("gm haul", contents="10 gp each, 7 gp, Healing Potion", at=away)
    card = card_after(receipt)
    (await claim(game.cy, card, "Healing Potion")).tells("is not on The Fen")
    (await game.cy.press(card, "Split")).tells("is not on The Fen")
    assert "Healing Potion" not in (await game.cy("party")).text

    await game.gm.press(await game.gm("expedition end", at=away), "Split")
    purses = [await game.stat(name, "coins") for name in ("Mira", "Thorn", "Wren")]
    assert purses == [1350, 1350, 0]
    assert await game.pack("stash") == {"Healing Potion": 1}
    card.shows("no longer open")
    brought_back = card_after(await undo(game))
    (await claim(game.ana, brought_back, "Healing Potion")).shows("Mira claims")


async def test_the_record_credits_a_players_press_to_the_hauls_gm_and_reason(server):
    game = await server.begin("coins")
    card = await haul(game, "6 gp, Healing Potion", reason="The crypt")
    await claim(game.ana, card, "Healing Potion")
    await game.bo.press(card, "Split")
    staff = (await game.gm("audit staff")).tells("Gwen", "Mira", "Healing Potion", "3 gp")
    assert "haul" not in staff.text.lower()
    (await game.ana("recap")).tells("The crypt", "3 gp")


async def test_each_after_one_name_means_the_whole_party(game):
    (await game.gm("gm haul", contents="Mira: Crowbar, 1 Candle each, Bell")).shows()
    assert await game.pack("Mira") == {"Bell (C)": 1, "Candle (C)": 1, "Crowbar (C)": 1}
    assert await game.pack("Thorn") == {"Candle (C)": 1}
