import gzip

from tests.support.game import text_of
from tests.support.hauls import card_after, claim


def in_public(game):
    return "\n".join(text_of(message) for message in game.channel.history())


async def public_ledger(game):
    files = await (await game.gm("audit reveal")).files()
    return b"".join(
        gzip.decompress(data) if name.endswith(".gz") else data for name, data in files.items()
    )


async def test_a_secret_is_kept_by_every_route_until_it_is_identified(game):
    for command, options in (
        ("catalogue add", {"name": "Plain Ring", "value": 5, "secret": "Cursed: hunger"}),
        ("gm give", {"character": "Thorn", "item": "Bell", "secret": "Cursed: noise"}),
        ("gm table", {"name": "Kit", "lines": "Candle // tall, secret: Cursed: cold"}),
        ("gm haul", {"contents": "Mira: Bell // secret: Cursed: rust"}),
    ):
        # Anyone can read the options of a command whose own reply is public.
        assert (await game.gm(command, **options)).private
    card = card_after(await game.gm("gm haul", contents="Plain Ring, roll Kit")).shows("tall")
    await claim(game.ana, card, "Plain Ring")

    seen = [
        await game.ana("item info", item="Plain Ring"),
        await game.bo("item info", item="Plain Ring"),
        await game.ana("sheet"),
        await game.ana("history"),
        await game.ana("catalogue browse", search="ring"),
    ]
    suggested = [
        await game.ana.suggestions("item info", "item"),
        await game.gm.suggestions("gm identify", "item"),
    ]
    assert "Plain Ring" in suggested[1]
    assert await game.ana.suggestions("gm identify", "item") == {}
    assert "Cursed" not in str([[each.text for each in seen], suggested, in_public(game)])
    ledger = await public_ledger(game)
    assert (b"Plain Ring" in ledger, b"Cursed" in ledger) == (True, False)
    assert "Share" not in (await game.gm("item info", item="Plain Ring")).tells("hunger").labels

    (await game.ana("gm identify", item="Plain Ring")).tells("Only a GM")
    (await game.gm("gm identify", item="Bell")).tells("different secrets")
    (await game.gm("gm identify", item="Bell", character="Mira")).shows("Cursed: rust")
    (await game.gm("gm identify", item="Plain Ring")).shows("Cursed: hunger", "Held by Mira")
    (await game.gm("gm identify", item="Plain Ring")).tells("has a secret left")
    (await game.ana("item info", item="Plain Ring")).tells("Cursed: hunger")
    await game.ana("search", item="Knife", dice=[5])  # or the last file would do
    ledger = await public_ledger(game)
    assert [word for word in (b"hunger", b"noise", b"cold") if word in ledger] == [b"hunger"]
