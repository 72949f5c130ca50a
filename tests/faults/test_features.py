"""What depends on more of Discord than a reply, against the real process."""

import asyncio

from benchmarks.standin.client import Role, context_menu
from benchmarks.standin.exchange import PATIENCE
from benchmarks.standin.payloads import Member
from benchmarks.venues import MAX_CAMPAIGNS_PER_SERVER, Venue, hero
from bot.model.frozen import replace
from tests.support.live import eventually

HOME, AWAY = Venue(0), Venue(MAX_CAMPAIGNS_PER_SERVER)
GM_ROLE = HOME.guild + 1
DM_CHANNEL = 7_000


async def test_a_log_channel_gets_each_receipt_until_it_refuses(live, bot):
    discord, log = live.discord, HOME.spare_channel

    async def copy():
        return await asyncio.wait_for(discord.posts.get(), PATIENCE)

    chosen = await live.run(HOME.gm, "campaign channel", action="log", channel=log)
    assert (await copy()).entry == chosen.entry
    receipt, copied = await live.ask(), await copy()
    assert (copied.entry, copied.message["channel_id"]) == (receipt.entry, str(log))
    assert not copied.controls

    discord.guilds.hidden.add(log)
    exchange = await live.search(2)
    await eventually(lambda: len(exchange.replies) == 2)
    assert exchange.replies[0].entry
    assert "not copied to the log channel" in exchange.replies[1].text
    discord.guilds.hidden.clear()
    assert (await live.ask(3)).entry
    await live.run(HOME.gm, "party")
    assert discord.posts.empty()  # it has stopped trying for a while


async def test_the_apps_menu_verifies_and_undoes_a_receipt(live, bot):
    discord, receipt = live.discord, await live.ask()
    verified = await discord.ask(HOME.player(2), context_menu("Verify", receipt))
    assert f"#{receipt.entry[0]}" in verified.text
    assert "✅" in verified.text

    assert "Only a GM" in (await discord.ask(HOME.player(2), context_menu("Undo", receipt))).text
    undone = await discord.ask(HOME.gm, context_menu("Undo", receipt))
    assert undone.entry[0] == receipt.entry[0] + 1
    assert f"Undone: #{receipt.entry[0]}" in undone.text
    await eventually(lambda: discord.edits)
    (void,) = discord.edits
    assert (void.message["id"], void.controls) == (receipt.message["id"], [])
    assert f"Void: undone by #{undone.entry[0]}" in void.text


async def test_a_card_pings_those_known_to_hold_the_gm_role(live, bot):
    known = replace(HOME.player(2), roles=(GM_ROLE,))
    assert (await live.run(HOME.gm, "campaign gm", action="add", who=Role(GM_ROLE))).entry
    assert (await live.run(known, "search", item="Knife")).entry
    card = await live.run(HOME.player(1), "character create", name="Second")
    assert card.pinged == {HOME.gm.user, known.user}


async def move_away(live):
    """Carry the first campaign to another server, where the same people play it."""
    ((name, data),) = (await live.run(HOME.gm, "campaign export")).files.items()
    gm = replace(AWAY.gm, user=HOME.gm.user)
    request = live.discord.commands.run("campaign import", file=live.discord.upload(name, data))
    importing = await live.discord.send(gm, request)
    await eventually(lambda: any(reply.entry for reply in importing.replies))
    return gm, replace(AWAY.player(1), user=HOME.player(1).user)


async def test_a_campaign_is_imported_on_another_server_without_its_roles_or_log(live):
    discord = live.discord
    discord.guilds.channels[AWAY.guild] = [AWAY.channel]
    async with live.start():
        await live.run(HOME.gm, "campaign gm", action="add", who=Role(GM_ROLE))
        await live.run(HOME.gm, "campaign channel", action="log", channel=HOME.spare_channel)
        await asyncio.wait_for(discord.posts.get(), PATIENCE)
        gm, player = await move_away(live)
        receipt = await live.run(player, "search", item="Knife")
        assert receipt.entry
        assert hero(1) in receipt.text
        assert str(GM_ROLE) not in (await live.run(gm, "campaign rules")).text
        assert "✅" in (await live.run(gm, "audit verify")).text
        assert discord.posts.empty()


async def test_forgetting_from_a_dm_reaches_every_server(live):
    discord = live.discord
    discord.guilds.channels[AWAY.guild] = [AWAY.channel]
    async with live.start():
        gm, player = await move_away(live)
        await discord.remove_bot(HOME.guild)
        assert discord.commands.is_offered_in_dms("privacy")
        in_dm = Member(0, DM_CHANNEL, player.user)
        assert (await live.run(in_dm, "privacy show")).text.count(f"You play {hero(1)}") == 2
        question = await live.run(in_dm, "privacy forget")
        assert "forgotten" in (await live.press(in_dm, question, "forget")).text
        assert "Nothing is stored" in (await live.run(in_dm, "privacy show")).text
        party = (await live.run(gm, "party")).text
        assert hero(2) in party
        assert hero(1) not in party
    assert not live.query("SELECT 1 FROM people WHERE user_id = ?", player.user)
