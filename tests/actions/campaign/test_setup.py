import discord
import pytest

from bot.actions.campaign import configuration
from tests.support.command_tree import leaves, required_options
from tests.support.game import Seen, text_of


async def test_from_nothing_to_a_roll_in_three_actions(server):
    created = (await server.gm("campaign create", name="Ashfall")).shows(
        "Ashfall begins", "SHA-256"
    )
    (await server.ana.press(created, "Join")).shows("Ana joins the party")
    (await server.ana("search", item="rope", dice=[8])).shows("Found: Rope (50 ft), grade C")
    (await server.ana.press(created, "Join")).tells("already play")


async def test_any_command_offers_a_campaign(server):
    offer = (await server.gm("sheet")).tells("no campaign", "Kleptonomicon", "Immortal Freedom")
    (await server.gm.press(offer, "Goods")).shows("Table begins", "Rules: goods")
    (await server.gm("campaign create", name="Second")).tells("already has a campaign")


async def test_without_manage_channels_it_becomes_a_card(server):
    card = (await server.ana("campaign create", name="Ana: the return", gm=server.bo.actor)).shows(
        "must approve"
    )
    for label in card.labels:
        (await server.cy.press(card, label)).tells("Manage Channels")
    await server.restart()
    (await server.gm.press(card, "Approve")).shows("Ana: the return begins", "GM: Ana and Bo")
    (await server.ana("gm time", hours=1)).shows()
    (await server.bo("gm time", hours=1)).shows()
    (await server.gm("gm time", hours=1)).tells("Only a GM")


async def test_campaigns_on_one_server_never_touch(game):
    other = game.guild.create_text_channel("other")
    rival = game.person("Rival", game.hosts)
    await rival("campaign create", name="Elsewhere", at=other)
    (await game.ana("search", item="rope", at=other)).tells("no character")
    (await rival("gm set", character="Mira", stat="wealth", value=9, at=other)).tells(
        "no character called"
    )
    (await rival("gm set", character="Mira", stat="wealth", value=9)).tells("Only a GM")
    (await rival("campaign channel", action="add", channel=game.channel, at=other)).tells(
        "already belongs"
    )


async def test_threads_forum_posts_and_categories_follow(game):
    category = game.guild.create_category("Game")
    inside = game.guild.create_text_channel("inside", category=category)
    forum = game.guild.create_forum_channel("posts")
    for channel in (category, forum):
        (await game.gm("campaign channel", action="add", channel=channel)).shows("now part of")
    places = [game.thread(), game.thread(forum, broadcast=False), inside, game.thread(inside)]
    guild = game.env.bot.get_guild(game.guild.id)
    guild._remove_channel(guild.get_channel(forum.id))
    await game.set("Mira", general_goods=4)
    for place in places:
        (await game.ana("search", item="candle", at=place, dice=[7])).shows("Mira searches")
    (await game.gm("campaign channel", action="remove", channel=category)).shows()
    (await game.ana("sheet", at=inside)).tells("no campaign")


async def test_no_roll_is_made_in_a_private_thread(game):
    hideout = game.thread(kind=discord.ChannelType.private_thread)
    (await game.ana("search", item="candle", at=hideout)).tells("private thread")
    (await game.ana("campaign delete", at=hideout)).tells("private thread")
    (await game.ana("sheet", at=hideout)).tells("Mira")


async def test_a_dm_is_explained_by_every_command_but_privacy(game):
    for command in game.env.backend.commands[None].values():
        command["contexts"] = [0, 1]  # as from a client that has a stale list
    user, before = game.gm.actor.user, await game.entries()
    for command in leaves(game):
        name, options = command.qualified_name, required_options(game, command)
        if not name.startswith("privacy"):
            Seen(await user.slash(name, **options)).tells("not in DMs")
    for name, option in (("search", "item"), ("campaign restore", "campaign")):
        assert not await user.autocomplete(name, option, "")
    assert await game.entries() == before


async def test_gm_roles_and_the_last_gm(game):
    crew = game.guild.create_role("Crew")
    deputy = game.person("Deputy", crew)
    (await game.gm("campaign gm", action="add", who=crew)).shows("mentionable", "known to hold it")
    (await deputy("gm time", hours=1)).shows()
    await game.gm("campaign gm", action="remove", who=crew)
    (await deputy("gm time", hours=1)).tells("Only a GM")
    (await game.gm("campaign gm", action="remove", who=game.gm.actor)).tells("from 1 to")
    admin = game.person(
        "Admin",
        game.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True)),
    )
    (await admin("campaign gm", action="add", who=game.cy.actor)).shows("Cy is now a GM")


async def test_every_house_rule_turns_off_again(game):
    before = (await game.campaign()).state.rules
    for name, on, off in [
        ("criticals", "coin", "natural"),
        ("oversight", "strict", "open"),
        ("pool_limit", 6, 7),
        ("sell_percent", 0, 50),
        ("accessory_slots", 0, 2),
        ("carrying", "bulk", "none"),
        ("buying", "shops", "anywhere"),
        ("catalogue", "own", "shipped"),
        ("clock", "real", "gm"),
    ]:
        (await game.gm("campaign rules", **{name: on})).shows("The rules change")
        await game.gm("campaign rules", **{name: off})
        await game.restart()
        assert (await game.campaign()).state.rules == before


async def test_a_module_that_is_off_is_hidden_and_kept(game):
    await game.set("Mira", grey_goods=5.5)
    await game.gm("campaign rules", turn_off="goods")
    assert "Grey" not in (await game.ana("sheet")).text
    assert "/search" not in (await game.ana("help")).text
    (await game.ana("search", item="rope")).tells("does not use")
    await game.gm("campaign rules", turn_on="goods")
    (await game.ana("sheet")).tells("●●●●●◐ 5½ Grey")


async def test_a_further_character_or_higher_numbers_need_a_gm(game):
    request = (await game.ana("character create", name="Spare")).shows("another character")
    assert str(game.gm.actor.id) in request.response.content
    (await game.ana.press(request, "Approve")).tells("for a GM")
    (await game.gm.press(request, "Approve")).shows(
        "Spare is ready", "Played by Ana", "Agreed by Gwen"
    )
    (await game.ana("character switch", character="spare")).shows("now plays Spare")
    rich = (await game.cy("character create", name="Rich", wealth=12)).shows("Wealth +12")
    await game.gm.press(rich, "Decline")
    assert "Declined by Gwen" in text_of(game.channel.last_message)
    (await game.cy("character create", name="MIRA")).tells("is taken")


async def test_retiring_gives_no_fresh_purse(game):
    (await game.ana("character retire")).shows("Mira retires")
    refusal = (await game.ana("search", item="rope")).tells("no character")
    (await game.ana.press(refusal, "Join")).shows("A request for a GM")
    (await game.ana("search", item="rope", character="Mira")).tells("retired")


async def test_renaming_keeps_the_character(game):
    (await game.ana("character rename", name="Mirabel")).shows("Mira is now called Mirabel")
    (await game.bo("character rename", name="Stolen", character="Mirabel")).tells("not yours")
    (await game.ana("sheet")).tells("Mirabel")


async def test_a_campaign_whose_channel_is_gone_can_be_brought_to_another(game):
    game.env.backend.delete_channel(game.channel.id)
    game.channel = game.guild.create_text_channel("new")
    assert await game.ana.suggestions("campaign channel", "campaign") == {}
    (await game.ana("campaign channel", action="add", campaign="Ashfall")).tells("Only a GM")
    (name,) = await game.gm.suggestions("campaign channel", "campaign")
    (await game.gm("campaign channel", action="add", campaign=name)).shows("now part of")
    (await game.ana("sheet")).tells("Mira")


async def test_a_campaign_can_be_renamed_by_its_gm(game):
    (await game.ana("campaign rename", name="Mine")).tells("Only a GM")
    (await game.gm("campaign rename", name="Ashfall")).tells("already")
    (await game.gm("campaign rename", name="Embers")).shows("Ashfall is now called Embers")
    await game.restart()
    (await game.ana("campaign rules")).tells("Rules of Embers")


async def add_channel(game, channel):
    return await game.gm("campaign channel", action="add", channel=channel)


async def test_deleted_channels_count_for_nothing(game, monkeypatch):
    monkeypatch.setattr("bot.actions.campaign.channels.MAX_CHANNELS", 3)
    first, second, third = map(game.guild.create_text_channel, ("first", "second", "third"))
    for channel in (first, second):
        (await add_channel(game, channel)).shows()
    await game.gm("campaign channel", action="log", channel=first)
    (await add_channel(game, third)).tells("at most 3")
    for channel in (first, second):
        game.env.backend.delete_channel(channel.id)
    assert str(first.id) not in (await game.ana("campaign rules")).text
    (await game.gm("campaign channel", action="remove")).tells("only channel")
    (await add_channel(game, third)).shows()
    state = (await game.campaign()).state
    assert (set(state.channels), state.log_channel) == ({game.channel.id, third.id}, None)


@pytest.mark.parametrize("status", [None, 403, 404])
async def test_a_channel_that_the_bot_cannot_see_is_not_a_deleted_one(game, status):
    unseen, other = map(game.guild.create_text_channel, ("unseen", "other"))
    await add_channel(game, unseen)
    guild = game.env.bot.get_guild(game.guild.id)
    guild._remove_channel(guild.get_channel(unseen.id))
    if status:
        game.env.inject_error("GET", f"/channels/{unseen.id}", status=status)
    (await add_channel(game, other)).shows()
    assert unseen.id in (await game.campaign()).state.channels


async def test_deleted_roles_count_for_nothing(game, monkeypatch):
    monkeypatch.setattr(configuration, "MAX_GMS", 2)
    crew = game.guild.create_role("Crew")
    await game.gm("campaign gm", action="add", who=crew)
    (await game.gm("campaign gm", action="add", who=game.cy.actor)).tells("Remove one first")
    assert str(crew.id) in (await game.ana("party")).text
    game.env.backend.delete_role(game.guild.id, crew.id)
    assert str(crew.id) not in (await game.ana("party")).text
    assert str(crew.id) not in (await game.ana("character create", name="Spare")).response.content
    (await game.gm("campaign gm", action="remove", who=game.gm.actor)).tells("Appoint another")
    (await game.gm("campaign gm", action="add", who=game.cy.actor)).shows("Cy is now a GM")
    assert not (await game.campaign()).state.gm_roles


async def test_the_roles_of_a_server_in_an_outage_are_not_deleted_ones(game):
    crew = game.guild.create_role("Crew")
    await game.gm("campaign gm", action="add", who=crew)
    guild = game.env.bot.get_guild(game.guild.id)
    guild._remove_role(crew.id)
    guild.unavailable = True
    (await game.gm("campaign gm", action="add", who=game.cy.actor)).shows()
    assert crew.id in (await game.campaign()).state.gm_roles


async def test_a_mentionable_gm_role_needs_no_warning(game):
    crew = game.guild.create_role("Crew", mentionable=True)
    appointed = (await game.gm("campaign gm", action="add", who=crew)).shows("now a GM role")
    assert "mentionable" not in appointed.text
