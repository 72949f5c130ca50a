"""A card shows every term that will be charged, and follows the table as it changes."""

import pytest


async def role_gm(game):
    role = game.guild.create_role("Narrators")
    await game.gm("campaign gm", action="add", who=role)
    return game.person("Nia", role), role


async def test_an_appraised_purchase_is_approved_at_the_value_that_is_charged(game):
    await game.set("Mira", wealth=10)
    seen = await game.ana("appraise", item="Longsword", size="large", quantity=3)
    card = (await game.ana.press(seen, "Ask to buy")).shows("Longsword ×3 (large), at Value 21")
    (await game.gm.press(card, "Approve", dice=[20, 1])).shows("needs 21")


async def test_a_request_names_every_option_that_changes_the_charge(game):
    options = {"quantity": 3, "size": "large", "portion": "half", "market": "black", "rush": 1}
    (await game.ana("buy", item="Zorbline", **options)).shows(
        "Zorbline ×3 (large, one half, on the black market, rushed by 1 day)"
    )
    await game.gm("campaign rules", turn_on="coins")
    await game.gm("catalogue add", name="Gong", value=3, coins=7)
    await game.set("Mira", coins=50)
    (await game.ana("buy", item="Gong", quantity=2, using="coins")).shows(
        "at 14 ¤, instead of Value 4"
    )


async def test_each_card_for_one_unlisted_item_keeps_its_own_terms(game):
    first, second = [await each("search", item="Zither") for each in (game.ana, game.bo)]
    form = await game.gm.press(first, "Set terms")
    await game.gm.submit(form, category=["general"], target="10", keep=["yes"], dice=[5])
    form = await game.gm.press(second, "Set terms")
    receipt = (await game.gm.submit(form, category=["grey"], dice=[5])).shows("Grey 2 → 1")
    assert "target" not in receipt.text


@pytest.mark.parametrize("way", ["black market", "licence"])
async def test_a_licensed_item_that_is_not_kept_stays_out_of_the_catalogue(game, way):
    await game.set("Mira", wealth=20)
    form = await game.gm.press(await game.ana("buy", item="Zorbline"), "Set terms")
    card = await game.gm.submit(form, value="12", licence=["restricted"], keep=["no"])
    card.shows("prices it at Value 12 (Restricted)", "Mira has none")
    assert card.offered == ["Black market: Value +2, 2 days", "Decline", "Withdraw"]
    if way == "licence":
        await game.ana("licence", kind="restricted")
        await game.gm("gm time", days=2)
        (await game.ana.press(card, "Accept")).shows("Mira buys Zorbline", "needs 12")
    else:
        (await game.ana.press(card, "Black market")).shows("needs 14", "arrives in 2 days")
    assert (await game.campaign()).state.homebrew == {}


@pytest.mark.parametrize(
    ("command", "options"),
    [("equip", {}), ("equip", {"action": "store"}), ("item note", {"note": "Mine"})],
)
async def test_an_offer_follows_its_item(game, command, options):
    await game.give("Mira", "Dagger", quantity=2)
    if options.get("action"):
        await game.ana("equip", item="Dagger", quantity=2)
    offer = await game.ana("give", to="Thorn", item="Dagger", quantity=2)
    await game.ana(command, item="Dagger", quantity=2, **options)
    assert options.get("note", "") in offer.text
    (await game.bo.press(offer, "Accept")).shows("Mira gives Dagger (C) ×2")
    assert await game.pack("Thorn") == {"Dagger (C)": 2}


async def test_an_offer_loses_its_button_while_it_cannot_go_through(game):
    offer = await game.ana("give", to="Thorn", resource="general", amount=1)
    await game.restart()
    await game.set("Thorn", general_goods=6)
    assert offer.shows("Not possible now", "will not fit").offered == ["Decline", "Withdraw"]
    await game.bo("spend", resource="general", amount=1)
    assert "Not possible" not in offer.text
    (await game.bo.press(offer, "Accept")).shows("Mira gives 1 General")


async def test_a_card_settled_from_its_copy_is_settled_in_the_channel_too(game):
    offer = await game.ana("give", to="Thorn", resource="grey", amount=1)
    (card_id,) = (await game.campaign()).cards
    await game.bo.press(await game.bo.choose(await game.bo("party"), card_id), "Accept")
    assert offer.shows("Agreed by Bo").labels == []


async def test_a_group_purchase_is_redrawn_whenever_it_goes_stale(game):
    card = await game.ana("grouppurchase", item="Pistol")
    assert "Confirm" not in card.offered
    (card_id,) = (await game.campaign()).cards
    await game.bo.press(await game.bo.choose(await game.bo("party"), card_id), "Join")
    assert "Confirm" in card.shows("Thorn: score 2", "Enough").offered
    await game.bo("wealthroll", event="spend", dice=[1])
    assert "Confirm" not in card.shows("Thorn: score 1", "Not enough").offered


async def test_a_group_purchase_shows_a_members_wait_and_its_opener_can_remove_them(game):
    await game.cy("character create", name="Pike")
    card = await game.ana("grouppurchase", item="Greatsword")
    for player in (game.bo, game.cy):
        await player.press(card, "Join")
    await game.cy("buy", item="Greatsword", dice=[1])
    assert "Enough" not in card.shows("Pike failed to buy").text
    (await game.bo.press(card, "Remove")).tells("Only Ana")
    menu = await game.ana.press(card, "Remove")
    members = {each["label"]: each["value"] for each in menu.controls[0]["options"]}
    assert list(members) == ["Thorn", "Pike"]
    await game.ana.choose(menu, members["Pike"])
    assert "Pike" not in card.shows("Enough").text
    (await game.cy.press(card, "Join")).tells("Pike failed to buy")
    (await game.ana.press(card, "Confirm", dice=[2, 2])).shows("The group buys")


async def test_a_refused_confirm_redraws_a_card_whose_redrawing_had_failed(game):
    card = await game.ana("grouppurchase", item="Pistol")
    await game.bo.press(card, "Join")
    game.env.inject_error("PATCH", "/channels/*/messages/*", status=403)
    await game.set("Thorn", wealth_score=1)
    (await game.ana.press(card.shows("Enough"), "Confirm")).tells("The pool is 2")
    card.shows("Not enough")


async def test_an_offer_made_as_a_gm_by_role_needs_that_role_when_it_is_accepted(game):
    nia, role = await role_gm(game)
    gift = {"character": "Mira", "to": "Thorn", "resource": "grey", "amount": 1}
    kept, lost = await nia("give", **gift), await nia("give", **gift)
    (await game.bo.press(kept, "Accept")).shows("Mira gives")
    game.env.backend.remove_member_role(game.guild.id, nia.actor.id, role.id)
    (await game.bo.press(lost, "Accept")).tells("Nia can no longer act for Mira")
    (await game.ana.press(lost, "Decline")).shows("Declined by Ana")
    assert await game.stat("Mira", "grey_goods") == 1


async def test_a_role_that_discord_cannot_confirm_takes_a_gms_word(game):
    nia, _ = await role_gm(game)
    offer = await nia("give", character="Mira", to="Thorn", resource="grey", amount=1)
    game.env.inject_error("GET", "/guilds/*/members/*", status=403, times=None)
    request = (await game.bo.press(offer, "Accept")).shows("A request for a GM", "by role")
    (await game.gm.press(request, "Approve")).shows("Mira gives")


async def test_a_request_pings_those_known_to_hold_a_gm_role(game):
    nia, role = await role_gm(game)
    game.person("Unseen", role)
    await nia("gm time", hours=1)
    request = await game.ana("character create", name="Spare")
    people = [game.gm.actor.mention, nia.actor.mention]
    assert request.response.content.split() == [*people, f"<@&{role.id}>"]


async def edit(player, change):
    form = await player("character edit")
    shown = form.result.modal["components"][0]["component"]["value"]
    return await player.submit(form, sheet=change(shown))


async def test_a_second_sheet_edit_replaces_the_first(game):
    first = await edit(game.ana, lambda sheet: f"{sheet}\nCrowbar\nBell")
    second = await edit(game.ana, lambda sheet: f"{sheet}\nCrowbar")
    assert first.shows("Replaced by a newer edit").labels == []
    await game.gm.press(second, "Approve")
    assert await game.pack("Mira") == {"Crowbar (C)": 1}
    assert (await game.campaign()).cards == {}


@pytest.mark.parametrize("can_redraw", [True, False])
async def test_a_sheet_edit_is_approved_against_the_sheet_as_it_stands(game, can_redraw):
    await game.set("Mira", general_goods=3.5)
    card = await edit(game.ana, lambda sheet: sheet.replace("goods: 3.5", "goods: 4.5"))
    card.shows("General: 3½ → 4½")
    if not can_redraw:
        game.refuse_edits()
    for _ in range(2):
        await game.ana("search", item="Candle", dice=[9])
    if not can_redraw:
        card = await game.gm.press(card, "Approve")
    card.shows("A request for a GM", "General: 1½ → 4½")
    assert await game.stat("Mira", "general_goods") == 1.5
    (await game.gm.press(card, "Approve")).shows("General 1½ → 4½")


async def test_braces_in_a_name_stay_text(game):
    (await game.ana("buy", item="{buyer.stats} {0}")).shows("buy {buyer.stats} {0}.")
