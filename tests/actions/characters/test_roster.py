import json

import pytest

from bot.actions.campaign.importing import read_export
from bot.ledger.changes import changes_between
from bot.model import limits


async def delete(game, name):
    question = await game.gm("character delete", character=name)
    return (await game.gm.press(question, "Confirm")).shows(f"{name} is deleted")


async def test_a_second_character_waits_to_be_switched_to(game):
    request = await game.ana("character create", name="Spare {0}")
    (await game.gm.press(request, "Approve")).shows("Ana still plays Mira", "/character switch")
    (await game.ana("search", item="Candle", dice=[7])).shows("Mira searches")
    await game.ana("character switch", character="Spare {0}")
    (await game.ana("search", item="Candle", dice=[7])).shows("Spare {0} searches")


@pytest.mark.parametrize("command", ["character retire", "character lend"])
async def test_putting_a_character_aside_earns_no_fresh_one(game, command):
    await game.ana(command, **({"to": game.cy.actor} if command == "character lend" else {}))
    (await game.ana("character create", name="Again")).shows("A request for a GM")


async def test_only_a_gm_deletes_and_only_after_seeing_what_goes(game):
    await game.give("Mira", "Crowbar", quantity=3)
    await game.ana("give", to="Thorn", resource="grey", amount=1)
    (await game.ana("character delete", character="Mira")).tells("Only a GM", "/character retire")
    (await game.gm("character delete", character="stash")).tells("no character")
    question = await game.gm("character delete", character="Mira")
    question.tells("played by Ana", "2 Grey", "Wealth +5", "Crowbar (C) ×3", "closes 1 open card")
    assert (await game.campaign()).cards

    await game.give("Mira", "Diamond")
    again = (await game.gm.press(question, "Confirm")).tells("Diamond")
    (await game.gm.press(again, "Confirm")).shows("Mira is deleted")
    (await game.ana("sheet")).tells("You have no character")


async def test_deleting_is_undone_whole(game):
    await game.ana("character rename", name="Mirabel")
    await game.ana("buy", item="Longsword", dice=[20])
    await game.ana("item add", item="Pebble", note="lucky")
    await game.ana("character lend", to=game.cy.actor)
    before = (await game.campaign()).state
    assert before.lots
    await delete(game, "Mirabel")
    assert not (await game.campaign()).state.lots
    (await game.gm("gm undo", entry=str(await game.entries()))).shows("Undone")
    assert changes_between(before, (await game.campaign()).state) == ()


async def test_deleting_frees_a_seat_that_undo_cannot_overfill(game, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CHARACTERS", 2)
    (await game.cy("character create", name="Pike")).tells("at most 2", "/character delete")
    await delete(game, "Mira")
    deletion = await game.entries()
    (await game.cy("character create", name="Pike")).shows("joins the party")
    (await game.gm("gm undo", entry=str(deletion))).tells("Pike joins", "Undo them together")
    assert len((await game.campaign()).state.party) == 2


async def test_nothing_trips_over_a_deleted_character(game):
    await game.cy("character create", name="Pike")
    await game.give("Mira", "Sulking Rapier")
    await game.ana("stash put", item="Sulking Rapier")
    offer = await game.bo("give", to="Mira", resource="grey", amount=1)
    await game.ana.press(await game.bo("grouppurchase", item="Pistol"), "Join")
    await game.ana("grouppurchase", item="Pistol")
    search = await game.ana("search", item="Crowbar", dice=[5])
    await delete(game, "Mira")

    (purchase,) = (await game.campaign()).cards.values()
    assert purchase.members == ((await game.sheet("Thorn")).id,)
    assert not offer.labels
    (await game.ana.press(search, "Boost to C")).tells("no longer exists")
    (await game.bo("history")).tells("Mira is deleted", "Mira searches")
    (await game.bo("stash take", item="Sulking Rapier")).shows("Thorn takes")
    assert "Mira" not in (await game.bo("party")).text
    saved = json.dumps(await game.export()).encode()
    assert len(read_export(saved).state.party) == 2


async def test_deleting_the_active_character_moves_its_player_to_their_other(game):
    await game.gm.press(await game.ana("character create", name="Spare"), "Approve")
    await delete(game, "Mira")
    (await game.ana("sheet")).tells("Spare")


async def test_requests_for_characters_that_wait_together_can_each_be_approved(game):
    await game.gm("campaign rules", oversight="strict")
    askers = {"Axel": game.ana, "Cyd": game.cy, "Dag": game.person("Di")}
    first, *others = [await asker("character create", name=name) for name, asker in askers.items()]
    (await game.gm.press(first, "Approve")).shows("Axel is ready")
    (await game.ana.press(others[0], "Decline")).tells("GM")
    await game.gm.press(await game.gm("character delete", character="Axel"), "Confirm")
    for card, name in zip(others, ("Cyd", "Dag"), strict=True):
        (await game.gm.press(card, "Approve")).shows(f"{name} joins the party")
