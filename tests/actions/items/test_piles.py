"""Like things are one pile, unlike ones are named by their difference, and the stash is usable."""

import re

import pytest

from bot.catalogue.differences import hashed_name
from bot.catalogue.piles import find_pile
from bot.model.character import Character
from bot.model.frozen import replace
from bot.model.items import Item, ItemDefinition, Stack
from bot.model.refusals import Refusal
from bot.model.text import format_1_key, name_key
from bot.rules.games.tiers.checks import supply_of
from bot.rules.time import waits

HASH = re.compile(r"#[0-9a-f]{4}|⟦")


async def test_a_found_and_a_given_item_are_one_pile(game):
    await game.ana("search", item="First Aid Kit", dice=[7])
    await game.give("Mira", "First Aid Kit")
    assert await game.pack("Mira") == {"First Aid Kit (C)": 2}
    (await game.ana("sell", item="First Aid Kit", quantity=2, dice=[7, 7])).shows("×2")


async def test_each_unit_of_a_pile_sells_only_in_its_own_economy(server):
    game = await server.begin("weight", turn_on="value")
    await game.gm("catalogue add", name="Pole", value=2, coins=10)
    await game.set("Mira", coins=10, wealth=20)
    await game.gm("buy", item="Pole", using="value", character="Mira")
    await game.gm("buy", item="Pole", using="coins", character="Mira")
    assert await game.pack("Mira") == {"Pole": 2}
    (await game.ana("item info", item="Pole")).tells("1 sells under value; 1 sells under coins")
    (await game.ana("sell", item="Pole", quantity=2)).tells("different routes", "at most 1")
    (await game.ana("sell", item="Pole (coins)")).shows("Sold for 5")
    (await game.ana("sell", item="Pole")).shows("Wealth")
    assert await game.stat("Mira", "coins") == 5


async def test_namesakes_are_named_by_their_difference(game):
    await game.give("Mira", "Spell Scroll", quantity=3)
    await game.ana("item note", item="Spell Scroll", note="Fireball")
    which = (await game.ana("item discard", item="Spell Scroll")).tells("Which one?")
    assert which.labels == ["Spell Scroll (C, Fireball)", "Spell Scroll (C, no note)"]
    suggested = await game.ana.suggestions("sell", "item")
    assert sorted(suggested.values()) == which.labels
    assert not HASH.search((await game.ana("sheet")).text + " ".join(suggested))
    assert not HASH.search(str((await game.ana("character edit")).result.modal))
    await game.ana.press(which, "Spell Scroll (C, Fireball)")
    assert await game.pack("Mira") == {"Spell Scroll (C)": 2}


async def test_notes_with_the_same_words_are_one_pile(game):
    for person, name in ((game.ana, "Mira"), (game.bo, "Thorn")):
        await game.give(name, "Spell Scroll")
        await person("item note", item="Spell Scroll", note="Sleep")
        await person("stash put", item="Spell Scroll")
    (await game.ana("stash show")).tells("Spell Scroll (C) ×2 · Sleep")


def holding(*items):
    return Character(1, pack={item.key: Stack(item, 1) for item in items})


def test_uses_points_and_edited_listings_tell_piles_apart():
    wand = Item(ItemDefinition("Wand", uses=5, tags=("jealous",)), economy="value")
    others = {
        "Wand (3 uses left, Friendship 0)": replace(wand, spent=2),
        "Wand (5 uses left, Friendship 2)": replace(wand, points=2),
        hashed_name(wand): wand,  # as a card from release 1.0.0 holds it
    }
    for name, item in others.items():
        assert find_pile(holding(*others.values()), name).item == item
    edited = replace(wand, definition=replace(wand.definition, about="New words"))
    found = {find_pile(holding(wand, edited), f"Wand (version {n})").item for n in (1, 2)}
    assert found == {wand, edited}


@pytest.mark.parametrize(
    "names",
    [
        ("Axel", "Axl"),
        ("Keg (1.5 gal)", "Keg (15 gal)", "Keg (1/5 gal)", "Keg (.15 gal)"),
        ("Rod 1/2", "Rod 12", "Rod 1.2", "Rod 1-2"),
    ],
)
def test_different_names_have_different_keys(names):
    assert len(set(map(name_key, names))) == len(names)
    assert len(set(map(format_1_key, names))) == 1


def test_spelling_and_thousands_still_do_not_matter():
    for one, other in (("Battle Axe", "battleax"), ("1,000 Nails", "1000 nails"), ("1,5", "1.5")):
        assert name_key(one) == name_key(other)


async def test_waits_and_supply_stored_under_a_format_1_key_still_hold(game):
    keg, mira = ItemDefinition("Keg (1.5 gal)"), await game.sheet("Mira")
    state = (await game.campaign()).state.edit(mira.id, waits={"buy keg15gal": 10**6})
    with pytest.raises(Refusal, match="failed to buy"):
        waits.require_free_to_buy(state, mira.id, keg)
    assert supply_of(state.edit_place(supply={"keg15gal": "rare"}), keg) == "rare"


async def test_the_stash_sells_spends_and_takes_notes(game):
    await game.give("stash", "Crowbar", quantity=3)
    await game.set("Mira", general_skill=3, general_goods=6, grey_skill=3, grey_goods=6)
    before = (await game.sheet("Mira")).stats
    (await game.ana("item note", item="Crowbar", note="Bent", character="stash")).shows("stash")
    sale = await game.ana("sell", item="Crowbar (C, Bent)", character="stash", dice=[7])
    sale.shows("+ 3", "Mira makes the sale for the stash")
    stash = await game.sheet("stash")
    (paid,) = [name for name, held in stash.stats.items() if held]
    resource = paid.removesuffix("_goods")
    (await game.bo("spend", resource=resource, amount=0.5, character="stash")).shows("spends")
    assert (await game.sheet("stash")).stats[paid] == stash.stats[paid] - 1
    assert (await game.sheet("Mira")).stats == before
    (await game.gm("sell", item="Crowbar", character="stash", dice=[7])).shows("sells")


async def test_a_sale_for_wealth_pays_the_character(server):
    game = await server.begin("value")
    await game.give("stash", "Crowbar")
    (await game.gm("sell", item="Crowbar", character="stash")).tells("Only a character")
    (await game.ana("sell", item="Crowbar", character="stash")).shows("Mira takes it")


async def test_the_stash_is_guarded_as_for_taking(game):
    await game.give("Mira", "Crowbar")
    await game.ana("stash put", item="Crowbar", resource="grey", amount=1)
    await game.gm.press(await game.ana("character create", name="Twin"), "Approve")
    await game.ana("character switch", character="Twin")
    uses = {
        "sell": {"item": "Crowbar"},
        "spend": {"resource": "grey", "amount": 1},
        "item note": {"item": "Crowbar", "note": "Mine"},
    }
    for command, options in uses.items():
        (await game.cy(command, character="stash", **options)).tells("no character")
        card = (await game.ana(command, character="stash", **options)).shows("same player")
    (await game.gm.press(card, "Approve")).shows("Twin writes a note")
    await game.gm("gm stash", action="lock")
    for command, options in uses.items():
        (await game.bo(command, character="stash", **options)).tells("locked")
