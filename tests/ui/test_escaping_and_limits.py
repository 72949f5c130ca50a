import pytest

from bot.ui.render.escaping import escape
from tests.support.game import text_of

NASTY = "`@everyone <@&1> [a](http://x.y) **b** ⟦t1⟧"


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("[a](u) [b](v)", r"\[a\](u) \[b\](v)"),
        ("*_~|`\\", r"\*\_\~\|\`\\"),
        ("<@1> @here", "\\<@\u200b1> @\u200bhere"),
        ("  # big", r"  \# big"),
        ("1. one", r"1\. one"),
        ("https://x.y discord.gg/z", r"https\://x.y discord\.gg/z"),
        ("Rope (50 ft)", "Rope (50 ft)"),
    ],
)
def test_escaping(text, escaped):
    assert escape(text) == escaped


async def test_typed_text_is_shown_as_text_and_pings_nobody(game):
    created = await game.cy("character create", name=NASTY + "\n\u202e")
    refused = await game.cy("sell", item=NASTY)
    card = await game.cy("search", item=NASTY)
    for seen in (created, refused, card):
        embed = seen.response.embeds[0]
        assert (
            escape(NASTY.replace("⟦", "[").replace("⟧", "]")) in f"{embed.title}{embed.description}"
        )
        message = seen.response.message
        assert (message.mention_everyone, message.role_mentions) == (False, [])
    assert card.response.content == game.gm.actor.mention


async def test_every_label_resolves(game):
    (label,) = [
        label
        for label in await game.ana.suggestions("search", "item", "crwbar")
        if "Crowbar" in label
    ]
    (who,) = await game.ana.suggestions("search", "character")
    (await game.ana("search", item=label, character=who, dice=[7])).shows("Found: Crowbar")
    (stat, *_) = await game.gm.suggestions("gm set", "stat", "grey g")
    (await game.gm("gm set", character=game.bo.actor.mention, stat=stat, value=3)).shows(
        "Thorn", "Grey 2 → 3"
    )


async def test_special_items_are_suggested_only_to_gms(game):
    assert "Magpie's Due" in (await game.gm.suggestions("gm give", "item", "magpie")).values()
    assert "Magpie's Due" not in (await game.ana.suggestions("gm give", "item", "magpie")).values()
    assert "Due" not in str((await game.ana("search", item="Magpies Du")).labels)


async def test_views_are_private_until_shared(game):
    sheet = (await game.ana("sheet")).tells(
        "Mira", "●●○○○○ 2 General", "Wealth Score 2", "Wealth +5"
    )
    (await game.ana.press(sheet, "Share")).shows("●●○○○○ 2 General")
    (await game.cy("party")).tells("Mira", "Thorn", "GM: Gwen", "market open")
    assert "/gm loot" in (await game.gm("help")).text
    assert "/gm loot" not in (await game.ana("help")).tells("/search").text
    await game.restart()
    (await game.ana.press(sheet, "Share")).shows("Mira")


async def test_the_log_channel_mirrors_receipts_and_names_a_missing_permission(game):
    log = game.guild.create_text_channel("log")
    await game.gm("campaign channel", action="log", channel=log)
    await game.ana("search", item="candle", dice=[3])
    assert "Mira searches" in text_of(log.last_message)
    game.env.inject_error(
        "POST", f"/channels/{log.id}/messages", status=403, code=50013, times=None
    )
    seen = (await game.ana("search", item="candle", dice=[3])).shows("Mira searches")
    assert "Send Messages" in text_of(seen.result.followups[0])
    assert not (await game.bo("search", item="candle", dice=[3])).result.followups
