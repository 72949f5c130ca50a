"""Checks that walk every command, so that a new one is covered without being listed."""

import re

import pytest
import simcord
from discord import AppCommandOptionType as Type

from bot import app
from tests.support.command_tree import leaves, required_options

GM_ONLY = {
    "campaign channel",
    "campaign gm",
    "campaign export",
    "campaign delete",
    "campaign counter",
    "campaign money",
    "campaign rename",
    "catalogue add",
    "catalogue remove",
    "catalogue import",
    "character import",
    "character delete",
    "catalogue export",
    "shop open",
    "shop edit",
    "shop close",
    "expedition start",
    "expedition move",
    "expedition end",
}


def characters_in(node):
    own = len(node["name"]) + len(node.get("description", "")) + len(str(node.get("value", "")))
    return own + sum(map(characters_in, node.get("options", []) + node.get("choices", [])))


def assert_within_limits(node):
    assert re.fullmatch(r"[a-z0-9_-]{1,32}", node["name"])
    assert 1 < len(node["description"]) <= 100
    assert not node["description"].endswith("…"), f"{node['name']} has a missing or cut description"
    options = node.get("options", [])
    assert max(len(options), len(node.get("choices", []))) <= 25
    required = [option.get("required", False) for option in options]
    assert required == sorted(required, reverse=True)
    for option in options:
        assert_within_limits(option)


async def test_the_tree_is_within_discords_limits(server):
    tree = server.env.bot.tree
    payloads = [command.to_dict(tree) for command in tree.get_commands()]
    assert 6 <= len(payloads) <= 100
    for payload in payloads:
        contexts = [0, 1] if payload["name"] == "privacy" else [0]  # servers, and the bot's DMs
        assert (payload["contexts"], payload["integration_types"]) == (contexts, [0])
        assert characters_in(payload) <= 8000
        if payload["type"] == 1:
            assert_within_limits(payload)
    assert server.env.bot.intents.value == 1


async def test_every_name_has_autocomplete(game):
    for command in leaves(game):
        for option in command.parameters:
            if option.name in ("character", "to", "carrier", "item") and option.type is Type.string:
                assert option.autocomplete, f"/{command.qualified_name} {option.name}"


async def test_every_gm_command_refuses_all_but_this_campaigns_gms(game):
    rival = game.person("Rival", game.hosts)
    await rival("campaign create", name="Elsewhere", at=game.guild.create_text_channel("other"))
    await game.gm("campaign gm", action="add", who=game.cy.actor)
    await game.gm("campaign gm", action="remove", who=game.cy.actor)
    await game.gm("campaign rules", carrying="bulk", turn_on="coins")
    before = await game.entries()
    commands = [
        each
        for each in leaves(game)
        if each.qualified_name.startswith("gm ") or each.qualified_name in GM_ONLY
    ]
    assert len(commands) >= 11
    for person in (game.ana, rival, game.cy):
        (await person("campaign rules", criticals="coin")).tells("Only a GM")
        for command in commands:
            (await person(command.qualified_name, **required_options(game, command))).tells(
                "Only a GM"
            )
    assert await game.entries() == before


@pytest.mark.parametrize("amount", [-1, 0, 0.25, 2**53])
async def test_bad_amounts_are_refused_with_the_range(game, amount):
    (await game.ana("barter", give="general", get="grey", amount=amount)).tells(
        "from ½ to 6, in halves"
    )
    (await game.gm("gm loot", resource="grey", amount=amount)).tells("from ½ to 6, in halves")
    (await game.gm("gm set", character="Mira", stat="wealth_score", value=amount)).tells(
        "from 1 to 8"
    )


def syncs(game):
    return sum(
        request.method == "PUT" and request.path.endswith("/commands")
        for request in game.env.http_requests
    )


async def test_commands_sync_only_when_they_changed(game, monkeypatch):
    await game.restart()
    assert syncs(game) == 1
    monkeypatch.setattr(app, "COGS", app.COGS[1:])
    await game.restart()
    assert syncs(game) == 2


async def test_a_cog_that_fails_stops_the_start_before_any_sync(tmp_path, monkeypatch):
    monkeypatch.setattr(app, "COGS", (*app.COGS, "missing"))
    env = simcord.Env(app.create_bot(tmp_path / "x.db"), shard_count=1)
    with pytest.raises(ModuleNotFoundError):
        await env.start()
    assert not [request for request in env.http_requests if request.method == "PUT"]
