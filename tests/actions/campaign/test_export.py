import gzip
import json

import discord
import pytest

from bot.formats import file_parts
from tests.support.hauls import card_after
from tests.support.shops import pick


async def export_file(game):
    return next(iter((await (await game.gm("campaign export")).files()).items()))


@pytest.mark.both_engines
async def test_a_campaign_moves_to_another_server(game):
    await game.gm("catalogue add", name="Pole", value=3, hidden=True)
    await game.give("Mira", "Spell Scroll")
    await game.ana("item note", item="Spell Scroll", note="Fireball")
    await game.ana("give", to="Thorn", item="Spell Scroll")
    before, old_head = await game.export(), (await game.campaign()).head.hash
    name, data = await export_file(game)

    game.guild = game.env.create_guild("Elsewhere")
    game.channel = game.guild.create_text_channel("new")
    hosts = game.guild.create_role("Hosts", permissions=discord.Permissions(manage_channels=True))
    game.gm = game.person("Newcomer", hosts)
    game.bo.actor = game.guild.add_member(game.bo.actor.user)
    (await game.bo("campaign import", file=(name, data))).tells("Manage Channels")
    imported = await game.gm(
        "campaign import", file=(name, gzip.compress(data.decode().encode("utf-16")))
    )
    assert old_head in imported.result.followups[0].embeds[0].description
    after = await game.export()
    assert [after[key] for key in ("characters", "stash", "definitions")] == [
        before[key] for key in ("characters", "stash", "definitions")
    ]
    assert len(after["ledger"]) == 1
    sheet = await game.bo("sheet")
    offer = await pick(game.bo, sheet, "Mira offers")
    card_after(await game.bo.press(offer.tells("Fireball"), "Accept")).shows("Mira gives")
    (await game.gm("campaign import", file=(name, data))).tells("already has a campaign")


def first_sheet(document):
    return document["characters"][0]["sheet"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda document: document.update(format=99), "newer Lootledger"),
        (lambda document: document.update(part=2), "first part"),
        (lambda document: document.pop("texts"), "texts"),
        (lambda document: document["characters"][0].update(wealth=50), "were edited"),
        (lambda document: document["characters"].pop(), "its party"),
        (
            lambda document: document["characters"].append(document["characters"][0]),
            "list of characters",
        ),
        (lambda document: first_sheet(document)["stats"].update(grey_goods=13), "numbers of Mira"),
        (lambda document: first_sheet(document).update(owner=77), "fault in"),
        (
            lambda document: next(iter(first_sheet(document)["pack"].values()))["item"].update(
                grade="S"
            ),
            "pack of Mira",
        ),
        (lambda document: document["texts"]["2"].update(words="a\nb"), "its texts"),
        (lambda document: document["table"]["rules"].update(sell_percent=900), "house rules"),
    ],
)
async def test_a_spoiled_export_is_refused(game, spoil, cause):
    await game.give("Mira", "Crowbar")
    document = await game.export()
    spoil(document)
    other = game.guild.create_text_channel("other")
    (
        await game.gm("campaign import", file=("x.json", json.dumps(document).encode()), at=other)
    ).tells(cause)
    (await game.gm("party", at=other)).tells("no campaign")


async def test_a_long_export_is_split_and_its_first_part_is_enough(game, monkeypatch):
    monkeypatch.setattr(file_parts, "LARGEST_PART", 6_000)
    for _ in range(30):
        await game.gm("gm time", hours=1)
    parts = await (await game.gm("campaign export")).files()
    assert len(parts) > 2
    assert max(map(len, parts.values())) <= 6_000
    assert [
        entry["number"] for part in parts.values() for entry in json.loads(part)["ledger"]
    ] == list(range(1, 34))
    other = game.guild.create_text_channel("other")
    await game.gm("campaign import", file=next(iter(parts.items())), at=other)
    (await game.gm("party", at=other)).tells("Day 1, 06:00")


async def test_roles_stay_behind_when_a_campaign_changes_server(game):
    await game.gm("campaign gm", action="add", who=game.hosts)
    await game.give("Mira", "Crowbar")
    await game.gm("give", character="Mira", to="Thorn", item="Crowbar")
    role, file = str(game.hosts.id), await export_file(game)

    other = game.guild.create_text_channel("other")
    await game.gm("campaign import", file=file, at=other)
    here = await game.export(at=other)
    assert all(role in json.dumps(here[key]) for key in ("table", "people", "cards"))

    game.guild = game.env.create_guild("Elsewhere")
    game.channel = game.guild.create_text_channel("new")
    hosts = game.guild.create_role("Hosts", permissions=discord.Permissions(manage_channels=True))
    game.gm = game.person("Newcomer", hosts)
    await game.gm("campaign import", file=file)
    there = await game.export()
    assert role not in json.dumps(there)
    assert there["table"]["channels"] == {str(game.channel.id): True}


async def test_an_export_too_big_for_one_file_moves_in_pieces(game, monkeypatch):
    monkeypatch.setattr(file_parts, "LARGEST_PART", 400)
    await game.give("Mira", "Crowbar")
    sent = await (await game.gm("campaign export")).tells("numbered pieces").files()
    assert max(map(len, sent.values())) <= 400
    pieces = [file for file in sent.items() if "-part" not in file[0]]
    assert len(pieces) > 2
    other = game.guild.create_text_channel("other")

    async def send(chosen):
        form = await game.gm("campaign import", file=pieces[0], at=other)
        return await game.gm.submit(form, pieces=chosen)

    (await send(pieces[1:])).tells("each numbered piece once")
    (await send(pieces[:-1])).tells("send them all")
    await send(pieces[::-1])
    (await game.ana("sheet", at=other)).tells("Crowbar")


async def test_each_definition_is_exported_once_and_unused_ones_not_at_all(game):
    for about in ("First draft.", "Second draft.", "Third draft."):
        answer = await game.gm("catalogue add", name="Pole", value=3, about=about)
        if "Confirm" in answer.labels:
            await game.gm.press(answer, "Confirm")
        if about != "First draft.":
            for name in ("Mira", "Thorn"):
                await game.give(name, "Pole")
    name, data = await export_file(game)
    drafts = (b"First", b"Second", b"Third")
    assert [data.count(b'"about":"' + draft) for draft in drafts] == [0, 1, 1]

    other = game.guild.create_text_channel("other")
    await game.gm("campaign import", file=(name, data), at=other)
    await game.gm("catalogue add", name="Rod", value=2, at=other)
    moved = await game.campaign(other)
    assert [definition.name for definition in moved.definitions.values()] == ["Pole", "Rod"]
