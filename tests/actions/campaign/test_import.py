"""Whatever play accepts, import accepts; and what is larger than any campaign is refused."""

import asyncio
import gzip
import json
import tempfile
import unicodedata
from contextlib import suppress
from pathlib import Path
from unittest.mock import Mock

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.actions.campaign import configuration, resources
from bot.actions.campaign.exporting import COLLECTIONS, export
from bot.actions.campaign.importing import import_campaign, read_export
from bot.actions.characters import creation
from bot.actions.economies import market
from bot.actions.gm import adjustments
from bot.actions.gm.undo import undo
from bot.actions.items import gear, homebrew
from bot.engine.action_context import ActionCall
from bot.engine.runner import ActionRunner
from bot.formats.catalogue.shipped import shipped_catalogue
from bot.formats.export import allowance, json_stream, reader
from bot.model import size
from bot.model.refusals import Refusal
from bot.store.store import open_store
from tests.support.direct_game import GM, DirectGame, caller

# Letters that change length or compose when cleaned, cased or cut, and what may stand between.
AWKWARD = "aeI İıßǅΣ\u0301\u0307\u0344\u1100\u1161\u200b\u200d\u00ad\u202e\u2028\n\0⟦,;/_-~🗡"
typed = st.text(AWKWARD, min_size=1, max_size=24) | st.text(min_size=1, max_size=70)


async def exported(direct):
    (upload,) = [each async for each in export(await direct.runner.read_context(caller(GM)), 2**25)]
    return upload.data


async def type_everywhere(direct, text):
    cells = {"name": "Silk", "value": "3"}
    await direct.do(GM, adjustments.give_item, character="C2", item="Crowbar")
    for user, action, options in (
        (2, gear.write_note, {"item": "Crowbar", "note": text}),
        (GM, configuration.set_gm, {"action": "add", "who": configuration.Member(9, text * 3)}),
        (2, market.spend, {"resource": "general", "amount": 0.5, "reason": text}),
        *(
            (GM, homebrew.add_item, {"cells": cells | {"name": f"Silk {column}", column: text}})
            for column in ("name", "about", "aliases", "tags", "test", "passing")
        ),
        (GM, adjustments.give_item, {"character": "C2", "item": "Silk tags"}),
        (2, gear.add, {"item": text}),
        (3, creation.create_character, {"name": text}),
    ):
        with suppress(Refusal):
            await direct.do(user, action, **options)


@given(typed)
@example("cafe\u200b\u0301")
@example("Rene\u00ad\u0301")
@example("İstanbul yapımı İpek")
@settings(max_examples=60)
def test_whatever_text_play_accepts_import_accepts(text):
    async def run_action(database):
        async with open_store(database) as store:
            direct = await DirectGame(ActionRunner(store, shipped_catalogue()), database).begin(
                players=1
            )
            await type_everywhere(direct, text)
            before, after = await direct.campaign(), read_export(await exported(direct))
        assert after.state.characters == before.state.characters
        assert all(getattr(after, name) == getattr(before, name) for name in COLLECTIONS)

    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(run_action(Path(folder) / "play.db"))


async def test_what_an_undo_takes_past_a_limit_still_moves(direct, monkeypatch):
    monkeypatch.setattr(homebrew, "MAX_ITEMS", 1)
    await direct.do(GM, homebrew.add_item, cells={"name": "Pole", "value": "1"})
    removal = await direct.do(GM, homebrew.remove_item, item="Pole")
    await direct.do(GM, homebrew.add_item, cells={"name": "Rod", "value": "1"})
    await direct.do(GM, undo, entry=str(removal.sealed.entry.number))
    assert len(read_export(await exported(direct)).state.homebrew) == 2


async def test_an_export_that_a_tool_sorted_and_indented_is_the_same(direct):
    await direct.do(GM, adjustments.give_item, character="C2", item="Crowbar")
    data = await exported(direct)
    tidied = json.dumps(json.loads(data), indent=4, sort_keys=True).encode()
    assert read_export(tidied) == read_export(data)


async def test_an_export_saved_with_decomposed_accents_is_told_so(direct):
    await direct.do(GM, homebrew.add_item, cells={"name": "Épée", "value": "3"})
    await direct.do(GM, adjustments.give_item, character="C2", item="Épée")
    decomposed = unicodedata.normalize("NFD", (await exported(direct)).decode())
    with pytest.raises(Refusal, match=r"accents.*NFC"):
        read_export(decomposed.encode())
    assert read_export(unicodedata.normalize("NFC", decomposed).encode())


async def test_neither_play_nor_undo_passes_the_limit_on_stacks(direct, monkeypatch):
    monkeypatch.setattr(size, "MAX_STACKS", 1)
    await direct.do(GM, adjustments.give_item, character="C2", item="Crowbar")
    with pytest.raises(Refusal, match="between them"):
        await direct.do(GM, adjustments.give_item, character="C3", item="Knife")
    await direct.do(GM, adjustments.give_item, character="C2", item="Crowbar")
    taken = await direct.do(GM, adjustments.take, character="C2", item="Crowbar", quantity=2)
    await direct.do(GM, adjustments.give_item, character="C3", item="Knife")
    with pytest.raises(Refusal, match="too many different items"):
        await direct.do(GM, undo, entry=str(taken.sealed.entry.number))


async def test_a_campaign_full_of_old_texts_has_room_again_once_moved(direct, monkeypatch):
    monkeypatch.setattr(size, "MAX_WORDINGS", 60)
    await direct.do(GM, adjustments.give_item, character="C2", item="Crowbar")
    with pytest.raises(Refusal, match="/campaign export and then"):  # noqa: PT012
        for number in range(99):
            await direct.do(2, gear.write_note, item="Crowbar", note=f"Draft {number}")
    old = read_export(await exported(direct))
    await direct.runner.create_campaign(
        caller(GM, channel=11), ActionCall(import_campaign, {"old": old})
    )
    renaming = ActionCall(creation.create_character, {"name": "Newcomer"})
    moved = (await direct.runner.perform(caller(9, channel=11), renaming)).campaign
    (stack,) = moved.state[2].pack.values()
    assert moved.words(stack.item.note) == f"Draft {number - 1}"
    assert [moved.words(each.id) for each in moved.state.party][-2:] == ["C7", "Newcomer"]


@pytest.mark.parametrize(
    ("setting", "filler", "cause"),
    [
        ("MAX_UNPACKED_BYTES", b'"x":"",' * 400_000, "once it is unpacked"),
        ("MAX_TOKEN_BYTES", b" " * 2**21, "one run of spaces"),
        ("MAX_VALUE_BYTES", b'"table":[' + b'"abcdefg",' * 200_000 + b"0],", "MB in one character"),
        ("MAX_VALUE_EVENTS", b'"table":[' + b"[]," * 600_000 + b"0],", "values in one character"),
        ("MAX_VALUE_BYTES", b'"table":' + b"[" * 101 + b"]" * 101 + b",", "within one another"),
        ("MAX_EVENTS", b'"x":[' + b"[]," * 600_000 + b"0],", "keys and values, and"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
async def test_a_swollen_file_is_refused_at_a_named_limit(
    direct, monkeypatch, setting, filler, cause
):
    monkeypatch.setattr(json_stream, setting, 2**20)
    with pytest.raises(Refusal, match=cause):
        read_export(gzip.compress(b"{" + filler + (await exported(direct))[1:], 1))


@pytest.mark.parametrize("what", allowance.LIMITS)
async def test_a_file_with_more_than_a_campaign_can_hold_is_refused(direct, monkeypatch, what):
    await direct.do(GM, adjustments.give_item, character="C2", item="Crowbar")
    monkeypatch.setitem(allowance.LIMITS, what, 0)
    with pytest.raises(Refusal, match=f"at most 0 {what}"):
        read_export(await exported(direct))


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"[]",
        b"{",
        b"{}",
        b"\x1f\x8b",
        b"\0\1\2" * 9,
        b'{"name":' + b"[" * 5_000,
        b'{"a":1e999}',
    ],
    ids=range(8),
)
def test_what_is_not_an_export_is_refused(data):
    with pytest.raises(Refusal):
        read_export(data)


async def test_an_export_that_is_cut_short_is_refused(direct):
    data = await exported(direct)
    for length in range(1, len(data) - 2, 199):
        with pytest.raises(Refusal, match="not a whole file"):
            read_export(data[:length])


async def test_a_name_that_is_also_a_key_of_the_format_still_moves(direct):
    await direct.do(GM, resources.set_counter, action="add", name="spec")
    data = await exported(direct)
    assert b'"counters":{"spec":0}' in data
    assert read_export(data).state.shared == (await direct.campaign()).state.shared


async def test_a_file_as_it_was_exported_is_parsed_once(direct, monkeypatch):
    await direct.do(GM, adjustments.give_item, character="C2", item="Crowbar")
    opened = Mock(wraps=json_stream.JsonStream)
    monkeypatch.setattr(reader, "JsonStream", opened)
    read_export(await exported(direct))
    assert opened.call_count == 1


async def test_a_declared_column_cannot_stand_in_for_a_field(direct):
    forged = b'"specs":{"a":{"name":"X","declared":[["name",1]]}'
    with pytest.raises(Refusal, match="an item's definition"):
        read_export((await exported(direct)).replace(b'"specs":{', forged))
