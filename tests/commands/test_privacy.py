def on_disk(game):
    return b"".join(
        path.read_bytes() for path in game.database.parent.glob(f"{game.database.name}*")
    )


async def test_a_forget_leaves_no_trace_and_a_playable_character(game):
    zed = game.person("Zedekiah")
    other = game.guild.create_text_channel("other")
    await game.gm.press(await zed("campaign create", name="Zanzibar Nights", at=other), "Approve")
    await zed("character create", name="Quillon")
    await zed("character rename", name="Quorra")
    await zed("item add", item="Pebble", note="from my xylophonist aunt")
    await zed("use", item="Pebble", target="the wyvernling")
    await zed("spend", resource="grey", amount=1, reason="a jabberwock")
    await zed("character create", name="Unborn Twin")
    offer = await game.ana("give", to="Quorra", resource="grey", amount=1)
    await game.gm("gm undo", entry="8")
    words = ["Zedekiah", "Zanzibar", "Quillon", "Quorra", "xylophonist", "wyvernling", "jabberwock"]
    (await zed("privacy show")).tells(*words)
    traces = [*map(str.encode, [*words, "Unborn", str(zed.actor.id)]), zed.actor.id.to_bytes(8)]
    assert all(trace in on_disk(game) for trace in traces)

    (await zed.press(await zed("privacy forget"), "Confirm")).tells("forgotten")
    assert [trace for trace in traces if trace in on_disk(game)] == []
    (await zed("privacy show")).tells("Nothing is stored")
    (await game.ana("history")).tells("Character 1 uses Pebble (junk) on (forgotten) · Someone")
    await game.gm("gm assign", character="Character 1", player=game.cy.actor)
    (await game.cy.press(offer, "Accept")).shows("to Character 1")
    (await game.cy("search", item="Candle", dice=[7])).shows("Character 1 searches")
