"""An item is what its name and its card say, and a hidden one keeps its secrets."""

import pytest

RING = "name,hidden,about,common,value\nGlass Ring,yes,It is cursed.,Drains the wearer.,9"


async def edit(game, text, who=None):
    who = who or game.ana
    return await who.submit(await who("character edit"), sheet=text)


async def only_item(game, name="Mira"):
    (stack,) = (await game.sheet(name)).pack.values()
    return stack.item


@pytest.mark.parametrize("name", ["Magpie's Due", "Glass Ring"])
async def test_a_secret_item_on_a_sheet_is_the_real_one_once_a_gm_knows(game, name):
    await game.import_items(RING)
    card = (await edit(game, f"{name}\nOld Sock")).shows(
        f"Add {name} (new, with no price)", "Add Old Sock (new, with no price)"
    )
    question = (await game.gm.press(card, "Approve")).tells("players cannot see", name)
    assert "Sock" not in question.text
    assert await game.pack("Mira") == {}
    (await game.gm.press(question, "Confirm")).shows("is updated")
    assert card.labels == []
    pack = (await game.sheet("Mira")).pack.values()
    assert [stack.item.name for stack in pack if stack.item.definition.secret] == [name]


async def test_a_hidden_items_effect_is_shown_only_to_its_holder_and_gms(game):
    await game.import_items(RING)
    public = [
        await game.give("Mira", "Glass Ring", grade="C"),
        await game.bo("item info", item="Glass Ring", character="Mira"),
        await game.bo("sheet", character="Mira"),
        await game.bo("history", item="Glass Ring"),
        await game.ana("give", to="Thorn", item="Glass Ring"),
    ]
    for seen in public:
        assert "Glass Ring" in seen.text
        assert "cursed" not in seen.text
        assert "Drains" not in seen.text
    for who in (game.ana, game.gm):
        card = await who("item info", item="Glass Ring", character="Mira")
        assert "Share" not in card.tells("cursed", "Drains").labels


@pytest.mark.parametrize("preset", ["mixed", "score", "weight"])
async def test_an_unlisted_item_takes_up_its_listing_undoably(server, preset):
    game = await server.begin(preset)
    await game.gm.press(await edit(game, "3 x Potion of Zest // Mint"), "Approve")
    await game.bo("item add", item="Potion of Zest")
    before = await game.sheet("Mira")
    listing = {"category": "obscure", "score": 1, "coins": 10, "tags": "consumed"}
    added = await game.gm("catalogue add", name="Potion of Zest", **listing)
    added.shows("Potion of Zest takes up its listing")
    number = await game.entries()
    assert (await only_item(game, "Thorn")).definition.kind == "junk"
    assert (await only_item(game)).note

    (await game.gm("gm undo", entry=str(number))).shows("Potion of Zest is unlisted again")
    assert await game.sheet("Mira") == before
    await game.gm("gm undo", entry=str(number + 1))
    await game.ana("use", item="Potion of Zest")
    dice = {"mixed": [7], "score": [2], "weight": []}[preset]
    (await game.ana("sell", item="Potion of Zest", dice=dice)).shows("Sold")
    assert list((await game.pack("Mira")).values()) == [1]


async def test_an_import_lists_what_is_held_but_a_hidden_listing_waits(game):
    await game.gm.press(await edit(game, "Glass Ring"), "Approve")
    assert "Glass Ring" not in (await game.import_items(RING)).text
    assert (await only_item(game)).definition.is_unlisted
    await game.import_items("name,value,hidden\nGlass Ring,9,no")
    assert (await only_item(game)).economy == "value"


async def test_listed_junk_keeps_its_tags(game):
    await game.import_items("name,kind,tags\nStale Bun,junk,consumed")
    await game.ana("item add", item="Stale Bun", tags="sticky")
    assert (await only_item(game)).definition.tags == ("consumed", "sticky")
    await game.bo("item add", item="Stale Bun")
    await game.bo("use", item="Stale Bun")
    assert await game.pack("Thorn") == {}


async def test_item_info_shows_every_kind_held_and_what_cannot_be_equipped(server):
    game = await server.begin("tiers")
    await game.give("Mira", "Dagger", quantity=2)
    await game.gm("gm damage", character="Mira", item="Dagger", dice=[4])
    (await game.ana("item info", item="Dagger")).tells("has Dagger;", "has Dagger (damaged);")
    assert (
        "hand" not in (await game.ana("item info", item="Anvil")).tells("Too Bulky to equip").text
    )


async def test_a_skill_follows_its_count_of_improvements(game):
    card = await edit(game, "fine_improvements: 2")
    await game.gm.press(card.shows("Fine skill: −1 → +1"), "Approve")
    await game.set("Thorn", fine_improvements=1)
    for name, skill in (("Mira", 0), ("Thorn", -1)):
        await game.gm.press(await game.gm("gm fine", character=name, action="revoke"), "Confirm")
        assert await game.stat(name, "fine_skill") == skill


async def test_revoking_takes_nothing_from_a_skill_that_was_never_raised(game):
    await game.set("Mira", fine_improvements=1, fine_skill=-1)
    await game.gm.press(await game.gm("gm fine", character="Mira", action="revoke"), "Confirm")
    assert await game.stat("Mira", "fine_skill") == -1


async def test_a_fine_warning_can_be_lifted(game):
    (await game.gm("gm fine", character="Mira", action="lift")).tells("no warning to lift")
    for action in ("grant", "warn", "lift"):
        (await game.gm("gm fine", character="Mira", action=action)).shows()
    (await game.gm("gm fine", character="Mira", action="revoke")).tells("no warning")
    await game.gm("gm fine", character="Mira", action="warn")
    await game.set("Mira", fine_improvements=0)
    assert not (await game.sheet("Mira")).fine_warned
