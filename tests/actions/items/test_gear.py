import pytest

from bot.actions.items.gear import add
from bot.engine.action_context import ActionCall
from bot.engine.read_context import Caller


async def test_a_scroll_keeps_its_spell_and_teaches_multipack(game):
    await game.give("Mira", "Spell Scroll", quantity=3)
    await game.ana("item note", item="scroll", note="Fireball")
    await game.ana("item note", item="scroll", note="Fireball")
    labels = await game.ana.suggestions("use", "item", "scroll")
    (fireball,) = [label for label in labels if "×2" in label and "Fireball" in label]
    (await game.ana("use", item=fireball, target="the troll")).shows(
        "on the troll", "two Upgrades", "Note: Fireball"
    )
    (await game.ana("search", item="Spell Scroll", dice=[2, 9])).shows("Advantage: Multipack")


async def test_a_jealous_special_item(game):
    await game.gm("gm fine", character="Mira", action="grant")
    await game.set("Mira", level=7)
    (await game.gm("gm rewards")).tells("due SS (level 5) and Consumed SS (level 7)")
    assert "Share" not in (await game.gm("item info", item="Magpie's Due")).labels
    (await game.ana("item info", item="Magpie's Due")).tells("catalogue has no")
    await game.give("Mira", "Magpie's Due", previous_points=1)
    (await game.ana("item info", item="Magpie's Due")).tells(
        "previous owner's Friendship 1", "cannot be sold"
    )
    (await game.ana("use", item="Magpie's Due", modifier=2, dice=[9, 5, 8])).shows(
        "2 Disadvantages: Jealous", "leaving 0"
    )
    (await game.ana("use", item="Magpie's Due", dice=[9, 9, 9])).shows("takes a Friendship Point")
    (await game.gm("gm disarm", character="Mira")).shows("Dropped: Magpie's Due")
    (await game.ana("use", item="Magpie's Due")).tells("/item fetch")
    await game.ana("item fetch", item="Magpie's Due")
    (await game.ana("use", item="Magpie's Due", dice=[1, 2])).shows("Failing")


async def test_a_fight_under_bulk(server):
    game = await server.begin("tiers")
    (await game.give("Mira", "Halberd")).shows("Burdened")
    (await game.ana("equip", item="Halberd")).shows("It takes an action", "Hands in use: 2 of 2")
    (await game.gm("gm damage", character="Mira", item="Halberd", hits=2, dice=[2, 5])).shows(
        "green", "blue: damaged"
    )
    (await game.ana("use", item="Halberd")).shows("parry at a penalty", "It is damaged")
    (await game.ana("item repair", item="Halberd", skill=11, dice=[3, 3, 3])).shows("Sound again")
    (await game.ana("equip", item="Halberd", action="drop")).shows("one snap", "0 of 2")


async def test_a_fight_under_weight(server):
    game = await server.begin("weight")
    await game.give("Thorn", "Healing Potion")
    await game.gm("gm npc", name="Squire", kind="ally", shares=True)
    await game.give("Squire", "Antidote")
    await game.gm("gm battle", action="start")
    assert list(await game.ana.suggestions("use", "item", carrier="Thorn")) == ["Healing Potion"]
    (await game.ana("use", item="potion", carrier="Thorn", target="Squire")).shows(
        "from the pack of Thorn on Squire"
    )
    (await game.ana("use", item="antidote", carrier="Squire")).shows("Antidote: 1 → 0")
    (await game.ana("item add", item="Dented Urn", weight=10, quantity=2)).shows(
        "▰▰▰▰▰▰▰▰▰▰ 20 of 20"
    )
    (await game.ana("item add", item="Rock")).tells("can carry Weight 20")
    (await game.ana("item add", item="Longsword")).tells("has a price")
    await game.gm("gm battle", action="end")
    (await game.ana("sell", item="Dented Urn")).tells("no price")
    (await game.ana("item discard", item="Dented Urn")).shows("10 of 20")


async def test_an_items_card_shows_this_characters_weapon_bonus(game):
    (await game.ana("item info", item="greatsword")).tells(
        "Value 17", "+2 to Aim or Melee checks (military, untrained)", "+2 to damage"
    )


@pytest.mark.parametrize("size", [0, 25, 26, 300])
async def test_every_item_of_a_full_pack_is_reachable(game, size):
    names = [f"{number:03}" + "_*" * 28 + "x" for number in range(size)]
    for number, name in enumerate(names, 1):
        caller = Caller(number, game.guild.id, (game.channel.id,), game.ana.actor.id, "Ana")
        await game.env.bot.runner.perform(
            caller, ActionCall(add, {"item": name, "note": "*" * 200, "quantity": 10_000})
        )
    page = await game.ana("sheet")
    text = page.text
    while any(
        control.get("label") == "Next" and not control.get("disabled") for control in page.controls
    ):
        await game.ana.press(page, "Next")
        text += page.text
    assert all(name[:7] in text for name in names)
    for name in names[-1:]:
        label, *_ = await game.ana.suggestions("item discard", "item", name[:4])
        (await game.ana("item discard", item=label)).shows(name[:7])


async def test_the_spare_of_an_equipped_item_can_be_picked(server):
    game = await server.begin("tiers")
    await game.give("Mira", "Dagger", quantity=2)
    await game.ana("equip", item="Dagger")
    spare, _ = await game.ana.suggestions("equip", "item")
    await game.ana("equip", item=spare, action="drop")
    assert await game.pack("Mira") == {"Dagger (dropped)": 1, "Dagger (equipped)": 1}
