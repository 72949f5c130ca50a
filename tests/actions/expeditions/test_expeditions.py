import json

import discord
import pytest

from bot.actions.expeditions import expeditions
from bot.model import limits
from bot.model.refusals import Refusal
from tests.support.direct_game import GM
from tests.support.game import text_of

PRIVATE = discord.ChannelType.private_thread


async def set_out(game, name="Barrow", *players, **thread):
    """A thread in which these players, or else Ana, have joined a new expedition."""
    place = game.thread(**thread)
    for person in (game.gm, game.bo, game.cy):
        game.env.backend.add_thread_member(place.id, person.actor.id)
    card = (await game.gm("expedition start", name=name, at=place)).shows(f"{name} sets out")
    for player in players or [game.ana]:
        (await player.press(card, "Join")).shows(f"joins {name}")
    return place, card


async def add_character(game, player, name):
    await game.gm("gm npc", name=name)
    await game.gm("gm assign", character=name, player=player.actor)


async def undo_last(game, back=0):
    return await game.gm("gm undo", entry=str(await game.entries() - back))


async def stashed(game, stat):
    return (await game.campaign()).state.stash[stat]


async def test_the_party_the_stash_the_battle_and_the_market_are_the_expeditions_own(server):
    game = await server.begin("tiers")
    barrow, _ = await set_out(game)
    marsh, _ = await set_out(game, "Marsh", game.bo)
    await game.gm("gm loot", resource="currency", amount=3, at=barrow)
    assert [await game.stat(name, "currency") for name in ("Mira", "Thorn")] == [3, 0]

    (await game.ana("stash put", resource="currency", amount=2, at=barrow)).shows()
    assert await stashed(game, "currency") == 0
    (await game.bo("stash take", resource="currency", amount=1, at=barrow)).tells("not on Barrow")
    (await game.bo("stash take", resource="currency", amount=1, at=marsh)).tells("has 0")
    (await game.ana("stash show", at=barrow)).tells("The stash of Barrow")

    await game.gm("gm battle", action="start", at=barrow)
    await game.gm("gm market", item="Candle", supply="rare", at=marsh)
    (await game.ana("buy", item="Candle", at=barrow)).tells("during a battle")
    assert "rare" in (await game.bo("buy", item="Candle", at=marsh, dice=[1, 1, 1])).text.lower()
    assert "rare" not in (await game.bo("buy", item="Candle", dice=[1, 1, 1])).text.lower()
    await game.restart()
    (await game.cy("expedition list")).tells(f"<#{barrow.id}>", "in battle", "Party: Thorn.")
    (await game.cy("party", at=barrow)).tells("Barrow", "in battle")


async def test_a_player_picks_one_character_and_acts_as_it_there(game):
    await add_character(game, game.ana, "Wren")
    barrow, card = await set_out(game, "Barrow", game.bo)
    question = (await game.ana.press(card, "Join")).tells("Which of your characters")
    assert question.labels == ["Mira", "Wren"]
    (await game.ana.press(question, "Wren")).shows("Party: Thorn and Wren.")
    (await game.ana("spend", resource="grey", amount=1, at=barrow)).shows("Wren")
    (await game.ana("spend", resource="grey", amount=1)).shows("Mira")

    second = await game.ana("expedition join", character="Mira", at=barrow)
    (await game.gm.press(second.shows("has another"), "Approve")).shows("Mira joins")
    (await game.ana.press(await game.ana.press(card, "Leave"), "Mira")).shows("Mira leaves")

    marsh = game.thread()
    other = await game.gm("expedition start", name="Marsh", at=marsh)
    (await game.bo.press(other, "Join")).tells("Thorn is out on Barrow")
    (await game.cy.press(other, "Join")).tells("no character")
    (mira,) = [each["value"] for each in other.controls[-1]["options"]]
    (await game.bo.choose(other, mira)).tells("not yours")
    (await game.gm.choose(other, mira)).shows("Mira joins Marsh")


async def test_bad_starts_are_refused(game):
    barrow, _ = await set_out(game)
    before = await game.entries()
    (await game.ana("expedition start", name="Mine", at=game.thread())).tells("Only a GM")
    (await game.ana("expedition end", at=barrow)).tells("Only a GM")
    (await game.ana("expedition move", name="Barrow")).tells("Only a GM")
    (await game.gm("expedition start", name="Again", at=barrow)).tells("already under way here")
    (await game.gm("expedition start", name="barrow!")).tells("/expedition move")
    (await game.gm("expedition start", name="…")).tells("letter or digit")
    (await game.gm("expedition end")).tells("No expedition is under way here")
    assert (await game.gm("expedition end", name="Barow")).tells().labels == ["Barrow"]
    assert await game.entries() == before


async def test_there_is_a_limit(direct, monkeypatch):
    monkeypatch.setattr(limits, "MAX_EXPEDITIONS", 0)
    with pytest.raises(Refusal, match="at most 0 expeditions"):
        await direct.do(GM, expeditions.start_expedition, name="One too many")


async def test_a_private_thread_is_allowed_only_while_it_has_an_expedition(game):
    log = game.guild.create_text_channel("log")
    await game.gm("campaign channel", action="log", channel=log)
    vault, _ = await set_out(game, "Vault", kind=PRIVATE)
    (await game.ana("spend", resource="grey", amount=1, at=vault)).shows()
    assert "Ashfall · Vault" in text_of(log.last_message)
    aside = game.thread(kind=PRIVATE)
    (await game.ana("spend", resource="grey", amount=1, at=aside)).tells("private thread")
    (await game.gm("expedition end", at=vault)).shows("Vault ends")
    (await game.ana("spend", resource="grey", amount=1, at=vault)).tells("private thread")


async def test_ending_splits_money_stashes_the_rest_and_can_be_undone(server):
    game = await server.begin("weight")
    barrow, card = await set_out(game, "Barrow", game.ana, game.bo)
    await game.gm("gm loot", resource="coins", amount=11, character="stash", at=barrow)
    await game.gm("gm give", character="stash", item="Longsword", at=barrow)
    before = (await game.campaign()).state
    question = (await game.gm("expedition end", at=barrow)).tells("11 ¤ and 1 item")
    assert question.labels == ["Split", "Stash"]
    (recap,) = (
        (await game.gm.press(question, "Split")).shows("Barrow ends", "5 ¤ each").result.followups
    )
    assert not recap.ephemeral
    assert "Barrow" in text_of(recap)
    assert "Thorn" in text_of(recap)
    assert [await game.stat(name, "coins") for name in ("Mira", "Thorn")] == [5, 5]
    assert (await stashed(game, "coins"), await game.pack("stash")) == (1, {"Longsword": 1})
    assert "Join" not in card.labels

    await undo_last(game)
    assert (await game.campaign()).state.characters == before.characters
    await game.gm.press(await game.gm("expedition end", name="Barrow"), "Stash")
    assert await stashed(game, "coins") == 11
    (await game.gm("audit verify")).tells()


async def test_goods_that_fit_nowhere_are_lost_only_once_a_gm_confirms(game):
    barrow, _ = await set_out(game)
    for place in (None, barrow):
        await game.gm("gm loot", resource="grey", amount=5, character="stash", at=place)
    question = await game.gm("expedition end", at=barrow)
    warning = (await game.gm.press(question, "Stash")).tells("Left behind", "4 Grey")
    (await game.gm.press(question, "Split")).shows("Barrow ends")
    assert (await game.stat("Mira", "grey_goods"), await game.stat("stash", "grey_goods")) == (6, 6)
    (await game.gm.press(warning, "Confirm")).tells("is over")


async def test_undo_takes_the_end_along_only_with_what_depends_on_it(game):
    barrow, _ = await set_out(game)
    await game.gm("gm battle", action="start", at=barrow)
    await game.gm("gm loot", resource="grey", amount=1, at=barrow)
    await game.gm("expedition end", at=barrow)
    (await undo_last(game, 1)).shows("Undone")
    together = (await undo_last(game, 3)).tells("Barrow ends")
    await game.gm("expedition start", name="Marsh", at=barrow)
    (await game.gm.press(together, "Confirm")).tells("in one channel")
    await game.gm("expedition move", name="Marsh", at=game.thread())
    await game.gm.press(together, "Confirm")
    (await game.cy("expedition list")).tells("Barrow", "Party: Mira.")


async def test_undoing_a_start_takes_its_joins_and_cards_along(game):
    barrow, _ = await set_out(game)
    await game.ana("grouppurchase", item="Medkit", at=barrow)
    together = (await undo_last(game, 1)).tells("Mira joins")
    (await game.gm.press(together, "Confirm")).shows("closes 1 open card")
    assert not (await game.campaign()).cards
    assert (await game.sheet("Mira")).expedition is None
    (await game.cy("expedition list")).tells("Nobody is out")


async def test_a_card_and_a_remedy_act_where_they_were_opened(server):
    game = await server.begin("score")
    barrow, _ = await set_out(game, "Barrow", game.ana, game.bo)
    purchase = await game.ana("grouppurchase", item="Medkit", at=barrow)
    await game.cy("character create", name="Pip")
    (await game.cy.press(purchase, "Join")).tells("Pip is not on Barrow")
    await game.bo.press(purchase, "Join")
    await game.gm("gm market", state="closed")
    party = await game.ana("party")
    (menu,) = [each for each in party.controls if "reopen" in each["custom_id"]]
    in_town = await game.ana.choose(party, menu["options"][0]["value"])
    (await game.ana.press(in_town, "Confirm", dice=[2, 2])).tells("Confirmed by Ana")
    assert await game.pack("stash") == {}
    (await game.ana("stash show", at=barrow)).tells("Medkit")

    misspelt = await game.ana("stash take", item="Medkitt", at=barrow)
    await game.ana("grouppurchase", item="Medkit", at=barrow)
    (await game.gm.press(await game.gm("expedition end", at=barrow), "Stash")).shows("1 open card")
    (await game.ana.press(misspelt, "Medkit")).tells("is over")


async def test_a_player_cannot_pass_things_to_their_other_character_by_ending(game):
    await add_character(game, game.ana, "Wren")
    barrow = game.thread()
    await game.gm("expedition start", name="Barrow", at=barrow)
    await game.ana("expedition join", character="Wren", at=barrow)
    await game.ana("stash put", resource="grey", amount=1, at=barrow)
    await game.gm.press(await game.gm("expedition end", at=barrow), "Stash")
    (await game.ana("stash take", resource="grey", amount=1)).shows("A request for a GM", "Wren")


async def test_retiring_deleting_and_forgetting_take_a_character_off_the_roster(game):
    await game.cy("character create", name="Pip")
    barrow, _ = await set_out(game, "Barrow", game.ana, game.bo, game.cy)
    await game.gm("expedition start", name="Marsh", at=game.thread())
    await game.ana("character retire", at=barrow)
    await game.gm.press(await game.gm("character delete", character="Thorn"), "Confirm")
    deletion = await game.entries()
    await game.cy.press(await game.cy("privacy forget"), "Confirm")
    (await game.gm("gm loot", resource="grey", amount=1, at=barrow)).tells("Nobody is on Barrow")
    (await game.gm("gm undo", entry=str(deletion))).shows()
    await game.gm.press(await game.gm("privacy forget"), "Confirm")
    listing = (await game.bo("expedition list")).tells("Expedition 1", "Expedition 2", "Thorn")
    assert "Barrow" not in listing.text


async def test_it_moves_with_an_export_and_then_to_a_new_thread(game):
    barrow, _ = await set_out(game)
    await game.gm("gm give", character="stash", item="Crowbar", at=barrow)
    await game.gm("gm time", days=2, at=barrow)
    exported = await game.export()
    assert [each["name"] for each in exported["characters"]] == ["Mira", "Thorn"]
    elsewhere = game.guild.create_text_channel("elsewhere")

    def upload():
        return game.gm(
            "campaign import", file=("a.json", json.dumps(exported).encode()), at=elsewhere
        )

    (expedition,) = exported["table"]["expeditions"].values()
    expedition["stash"] += 1
    (await upload()).tells("an expedition's stash")
    expedition["stash"] -= 1
    await upload()
    (await game.ana("expedition list", at=elsewhere)).tells("no channel", "day 2", "1 item")
    thread = game.thread(elsewhere)
    (await game.gm("expedition move", name="Barrow", at=thread)).shows("continues here")
    (await game.ana("stash take", item="Crowbar", at=thread)).shows()


async def test_only_members_share_in_battle_and_an_ally_only_if_it_shares(server):
    game = await server.begin("weight")
    barrow, _ = await set_out(game)
    await game.gm("gm npc", name="Mule", kind="ally")
    await game.gm("expedition join", character="Mule", name="Barrow")
    await game.gm("gm battle", action="start", at=barrow)
    for carrier in ("Mule", "Thorn"):
        await game.give(carrier, "Healing Potion")
        use = await game.ana("use", item="Healing Potion", carrier=carrier, at=barrow)
        use.tells("does not share")
    await game.gm("expedition join", character="Thorn", at=barrow)
    (await game.ana("use", item="Healing Potion", carrier="Thorn", at=barrow)).shows()


async def test_a_sale_stays_in_the_market_where_it_began(server):
    game = await server.begin("tiers")
    barrow, _ = await set_out(game)
    await game.give("Mira", "Bell", quantity=20)
    await game.ana("sell", item="Bell", quantity=20, at=barrow, dice=[2, 2, 2])
    in_town = await game.ana("sheet")
    await game.gm("gm battle", action="start", at=barrow)
    (await game.ana.press(in_town, "Roll again")).tells("during a battle")


async def test_leave_is_not_offered_while_no_player_has_anyone_on_it(game):
    await game.gm("gm npc", name="Guide")
    await game.gm("expedition start", name="Barrow")
    assert "Leave" not in (await game.gm("expedition join", character="Guide")).shows().labels
    assert "Leave" in (await game.ana("expedition join")).shows().labels
