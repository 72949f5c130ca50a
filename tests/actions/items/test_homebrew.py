from tests.support.game import text_of


async def test_homebrew_belongs_to_one_campaign(game):
    other = game.guild.create_text_channel("other")
    await game.gm("campaign create", name="Elsewhere", at=other)
    (await game.gm("catalogue add", name="Pole", credits=1500)).shows(
        "Pole joins the catalogue", "score 2"
    )
    (await game.gm("item info", item="Pole", at=other)).tells("has no")
    (await game.gm("catalogue add", name="Priceless")).tells("It needs a category")


async def test_an_item_outlives_its_listing(game):
    await game.gm("catalogue add", name="Pole", category="general", about="Ten feet of ash.")
    await game.ana("search", item="Pole", dice=[7])
    await game.gm.press(await game.gm("catalogue add", name="Pole", category="grey"), "Confirm")
    await game.gm("catalogue remove", item="Pole")
    (await game.ana("use", item="Pole")).shows("Ten feet of ash")
    (await game.ana("sell", item="Pole", dice=[9])).shows("Sold for 1 General")


async def test_a_shipped_item_is_withdrawn_and_brought_back(game):
    await game.gm("catalogue remove", item="Crowbar")
    assert "Crowbar" not in (await game.ana.suggestions("search", "item", "crowbar")).values()
    await game.gm("catalogue remove", item="Crowbar")
    (await game.ana("search", item="Crowbar", dice=[7])).shows("Found")


async def test_a_hidden_item_leaks_by_no_route(game):
    added = await game.gm(
        "catalogue add", name="Zorblax Idol", category="general", value=5, score=1, hidden=True
    )
    assert added.private
    assert "A hidden item joins" in text_of(added.result.followups[0])
    assert (
        "Share"
        not in (await game.gm("catalogue browse", search="zorb")).tells("Zorblax Idol").labels
    )
    seen = [
        *[
            str(await game.ana.suggestions(command, "item", "zorb"))
            for command in (
                "search",
                "buy",
                "grouppurchase",
                "item info",
                "history",
                "gm give",
                "catalogue remove",
                "odds",
            )
        ],
        *[
            (await game.ana(command, item="Zorblax Ido")).text
            + str(game.channel.last_message.components)
            for command in ("item info", "odds", "licence")
        ],
        (await game.ana("catalogue browse", search="zorb")).text,
        (await game.ana("history")).text,
        str(await (await game.ana("audit reveal")).files()),
        *map(text_of, game.channel.history(viewer=game.bo.actor)),
    ]
    assert not [text for text in seen if "Idol" in text]
    await game.give("Mira", "Zorblax Idol")
    (await game.ana("item info", item="Zorblax Idol")).tells("Value 5")


async def test_a_hidden_name_does_not_shadow_an_alias(game):
    await game.gm("catalogue add", name="Sword", hidden=True)
    (await game.ana("item info", item="Sword")).tells("Longsword")


async def test_more_takes_the_columns_that_have_no_option(game):
    await game.gm(
        "catalogue add", name="Hawser", value=4, more="Aliases: Cable, Warp; about: Thick"
    )
    (await game.ana("item info", item="warp")).tells("Hawser", "Thick")
    for more, cause in (("aliass: Line", "Did you mean aliases?"), ("value: 5", "given twice")):
        (await game.gm("catalogue add", name="Sheet", value=4, more=more)).tells(cause)
