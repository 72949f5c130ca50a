async def test_an_offer_waits_for_its_receiver_and_outlasts_a_restart(game):
    await game.give("Mira", "Crowbar", quantity=3)
    offer = (await game.ana("give", to="Thorn", item="crowbar", quantity=2)).shows(
        "Mira offers Crowbar (C) ×2 to Thorn"
    )
    assert offer.response.content == game.bo.actor.mention
    for label in offer.labels:
        (await game.cy.press(offer, label)).tells("to answer")
    (await game.ana.press(offer, "Accept")).tells("to answer")
    await game.restart()
    (await game.bo("sheet")).tells("Waiting on you", "Mira offers Crowbar")
    game.env.inject_error("PATCH", "/channels/*/messages/*", status=403)  # so the button stays
    (await game.bo.press(offer, "Accept")).shows("Mira gives Crowbar (C) ×2 to Thorn")
    (await game.bo.press(offer, "Accept")).tells("already settled")
    assert (await game.pack("Mira"), await game.pack("Thorn")) == (
        {"Crowbar (C)": 1},
        {"Crowbar (C)": 2},
    )


async def test_half_a_transfer_never_happens(game):
    await game.set("Mira", general_goods=3)
    offer = await game.ana("give", to="Thorn", resource="general", amount=1)
    game.refuse_edits()
    await game.set("Thorn", general_goods=5.5)
    (await game.bo.press(offer, "Accept")).tells("will not fit")
    (await game.ana("give", to="Thorn", resource="general", amount=1)).tells("will not fit")
    assert (
        await game.stat("Mira", "general_goods"),
        await game.stat("Thorn", "general_goods"),
    ) == (3, 5.5)


async def test_an_offer_locks_nothing_and_survives_losing_its_message(game):
    await game.give("Mira", "Longsword")
    offer = await game.ana("give", to="Thorn", item="Longsword")
    game.env.backend.delete_message(game.channel.id, offer.response.id)
    await game.restart()
    (await game.ana("use", item="Longsword")).shows()
    (await game.ana("sell", item="Longsword", dice=[2])).shows()
    party = await game.bo("party")
    (card_id,) = [option["value"] for option in party.controls[-1]["options"]]
    assert (
        "Accept" not in (await game.bo.choose(party, card_id)).tells("Mira no longer has").offered
    )
    (
        await game.ana.press(await game.ana.choose(await game.ana("sheet"), card_id), "Withdraw")
    ).tells("Withdrawn by Ana")


async def test_a_change_of_terms_clears_consent(game):
    await game.give("Mira", "Wand of Unlocking")
    offer = (await game.ana("give", to="Thorn", item="Wand of Unlocking")).shows("5 of 5 uses")
    game.refuse_edits()
    await game.ana("use", item="Wand of Unlocking")
    again = (await game.bo.press(offer, "Accept")).shows("4 of 5 uses")
    assert await game.pack("Thorn") == {}
    (await game.bo.press(again, "Accept")).shows("Mira gives")


async def test_two_offers_both_stand(game):
    await game.cy("character create", name="Pike")
    offers = [
        await giver("give", to="Thorn", resource="grey", amount=0.5)
        for giver in (game.ana, game.cy)
    ]
    for offer in offers:
        (await game.bo.press(offer, "Accept")).shows()
    assert await game.stat("Thorn", "grey_goods") == 3


async def test_sharing_credits_twice_in_a_day_needs_a_gm(game):
    offer = await game.ana("give", to="Thorn", resource="credits")
    (await game.bo.press(offer, "Accept", dice=[1, 4])).shows(
        "Wealth Score 2 → 1", "Wealth Score 2 → 3"
    )
    request = await game.ana.press(await game.bo("give", to="Mira", resource="credits"), "Accept")
    (await game.gm.press(request.shows("already shared today"), "Approve", dice=[2, 2])).shows(
        "coin (heads)"
    )
    await game.gm("gm time", days=1)
    (
        await game.ana.press(
            await game.bo("give", to="Mira", resource="credits"), "Accept", dice=[2, 2]
        )
    ).shows("shares")


async def test_lending_and_gifts_between_one_players_characters(game):
    (await game.bo("search", item="candle", character="Mira")).tells("not yours")
    await game.ana("character lend", to=game.bo.actor)
    (await game.bo("search", item="candle", character="Mira", dice=[7])).shows("Bo\nMira searches")
    (await game.bo("give", to="Thorn", item="candle", character="Mira")).shows(
        "A request for a GM", "plays both"
    )
    (await game.bo("character retire", character="Mira")).tells("only lent")
    await game.ana("character lend")
    (await game.bo("search", item="candle", character="Mira")).tells("not yours")


async def test_the_stash(game):
    await game.give("Mira", "Crowbar")
    (await game.ana("stash put", item="crowbar", resource="grey", amount=1.5)).shows(
        "Crowbar (C) and 1½ Grey"
    )
    (await game.bo("stash show")).tells("Crowbar (C)", "1½ Grey")
    assert list(await game.bo.suggestions("stash take", "item")) == ["Crowbar (C)"]
    for command, on, off, why in [
        ("gm battle", "start", "end", "battle"),
        ("gm stash", "lock", "unlock", "locked"),
    ]:
        await game.gm(command, action=on)
        (await game.bo("stash take", item="crowbar")).tells(why)
        await game.gm(command, action=off)
    (await game.bo("stash take", item="crowbar")).shows("Thorn takes")
    (await game.bo("stash take", resource="grey", amount=2)).tells("the stash has 1½")


async def test_party_loot_names_exactly_the_party(game):
    for name in ("Three", "Four", "Five", "Gone"):
        player = game.person(name)
        await player("character create", name=f"Hero {name}")
    await player("character retire")
    await game.gm("gm npc", name="Innkeeper")
    await game.gm.press(await game.ana("character create", name="Spare"), "Approve")
    await game.ana("character switch", character="Mira")
    text = (await game.gm("gm loot", resource="grey", amount=0.5)).text
    assert text.count("Grey 2 → 2½") == 5
    assert not any(name in text for name in ("Gone", "Innkeeper", "Spare"))


async def test_a_leavers_character_is_reassigned_by_name(game):
    await game.bo.press(await game.ana("grouppurchase", item="Pistol"), "Join")
    game.guild.remove_member(game.bo.actor)
    (await game.ana("party")).tells("played by Bo")
    (await game.gm("gm assign", character="Thorn", player=game.cy.actor)).shows("now played by Cy")
    (await game.cy("search", item="candle", dice=[7])).shows("Thorn searches")
    (await game.gm("gm assign", character="Thorn")).shows("run by the GM")
    offer = await game.ana("give", to="Thorn", resource="grey", amount=1)
    (await game.gm.press(offer, "Accept")).shows("Mira gives")


async def test_junk_cannot_stand_in_for_what_was_offered(game):
    await game.give("Mira", "Longsword", grade="S")
    offer = await game.ana("give", to="Thorn", item="Longsword")
    game.refuse_edits()
    await game.ana("stash put", item="Longsword")
    await game.ana("item add", item="Longsword (S)")
    (await game.bo.press(offer, "Accept")).tells("Mira no longer has Longsword (S)")


async def test_the_stash_is_capped_and_gear_stays_put_in_battle(server):
    game = await server.begin("weight", turn_on="goods", accessory_slots=1)
    await game.gm("gm loot", resource="grey", amount=5, character="stash")
    (await game.ana("stash put", resource="grey", amount=1.5)).tells("can hold 6")
    for name in ("Buckler", "Bandolier"):
        await game.give("Mira", name)
        seen = await game.ana("equip", item=name)
    seen.shows("Buckler goes back in the pack")
    await game.gm("gm battle", action="start")
    (await game.ana("give", to="Thorn", item="Buckler")).tells("In battle")


async def test_strict_oversight_covers_shared_credits(server):
    game = await server.begin(oversight="strict")
    offer = await game.ana("give", to="Thorn", resource="credits")
    (await game.bo.press(offer, "Accept")).shows("A request for a GM")
