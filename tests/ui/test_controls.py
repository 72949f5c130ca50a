"""Controls outlast a restart, and an upgrade."""

import discord
import pytest

from bot.actions.economies import goods
from bot.engine.action_context import action_call
from bot.engine.calls import ViewCall
from bot.engine.registry import ACTIONS, Registry, view
from bot.ui.core.links import Link, LinkMenu
from bot.ui.core.paging import Page
from bot.ui.panels.catalogue import browse
from bot.ui.render.controls import Button, ControlRows, Menu
from bot.ui.render.messages import OutgoingMessage, embed
from tests.support.game import Seen, text_of

FORMAT_1_CARD_ACTIONS = (
    "buy buy_appraised create_character edit_sheet give grouppurchase join offer_more onhand "
    "search sell wealthroll"
)


@view
def linking(ctx, page: int, padding: str = ""):
    browsing = [Link(word, ViewCall(browse, {"search": word + padding})) for word in ("rope", "ax")]
    search = Link("Search", action_call(goods.search, item=f"Candle{padding}"))
    return Page("Links", ["Pick"], controls=[search, LinkMenu("Browse", browsing)])


async def press_id(game, custom_id):
    """Press a button with that id, as on a message that the bot posted at some other time."""
    post = OutgoingMessage(embed("Old", []), [Button("Press", custom_id)])
    await game.env.bot.get_partial_messageable(game.channel.id).send(**post.fields())
    return Seen(await game.ana.actor.click(game.channel.last_message, label="Press"))


@pytest.mark.parametrize("search", ["", " " * 150], ids=["in the id", "in the pending table"])
async def test_paging_and_share_outlast_a_restart(game, search):
    first = await game.ana("catalogue browse", search=search)
    assert await game.env.bot.runner.store.pending.count(game.ana.actor.id) == bool(search)
    await game.restart()
    second = (await game.ana.press(first, "Next")).tells("Page 2")
    (await game.ana.press(second, "Share")).shows("Page 2")


@pytest.mark.parametrize("padding", ["", " " * 100], ids=["in the id", "in the pending table"])
async def test_links_run_actions_and_open_views(game, padding):
    await game.env.bot.runner.store.pending.put(
        game.ana.actor.id, f'[["view","linking",{{"padding":"{padding}"}}]]'.encode(), "start"
    )
    panel = (await press_id(game, "link:0:start:0")).tells("Links")
    await game.restart()
    (receipt,) = (await game.ana.press(panel, "Search", dice=[7])).tells("Links").result.followups
    assert "Found: Candle" in text_of(receipt)
    assert not receipt.ephemeral
    (menu,) = [each for each in panel.controls if "options" in each]
    (await game.ana.choose(panel, menu["options"][0]["value"])).tells("Catalogue", "Rope")


async def test_private_controls_of_release_1_say_that_they_have_expired(game):
    token = "0123456789abcdef"
    for stem in ("page:{}:1:on", "share:{}:0", "remedy:{}:0", "sheet_again:2:{}"):
        (await press_id(game, stem.format(token))).tells("has expired")


async def test_public_controls_of_release_1_still_work(game):
    offer = await game.bo("give", to="Mira", resource="grey", amount=1)
    (card_id,) = (await game.campaign()).cards
    assert not offer.private
    (await press_id(game, f"agree:{card_id}")).shows("Thorn gives 1 Grey to Mira")
    assert all(map(ACTIONS.is_resumable, FORMAT_1_CARD_ACTIONS.split()))


def test_a_name_is_registered_once():
    registry = Registry("action")
    registry.register(name="buy")(lambda: 1)
    with pytest.raises(TypeError, match="two actions are named buy"):
        registry.register(name="buy")(lambda: 2)


@pytest.mark.parametrize("kinds", ["b", "m", "bbbbbb", "bmb", "mbbbbbbm", "bbbbbmbmb"])
async def test_controls_fall_into_the_rows_that_discord_py_would_give_them(kinds):
    ours, theirs = [], discord.ui.View()
    for number, kind in enumerate(kinds):
        name = str(number)
        ours.append(Button(name, name) if kind == "b" else Menu(name, name, [("A", "a")]))
        theirs.add_item((discord.ui.Button if kind == "b" else discord.ui.Select)(custom_id=name))

    def ids(view):
        return [[each["custom_id"] for each in row["components"]] for row in view.to_components()]

    assert ids(ControlRows(ours)) == ids(theirs)
