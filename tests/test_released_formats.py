"""What a release stored must open, whole, in every later one. The fixtures are never remade."""

import gzip
import json
import shutil
from pathlib import Path

import pytest

from bot.actions.campaign.audit import check_ledger
from bot.actions.campaign.exporting import export
from bot.actions.campaign.importing import import_campaign, read_export
from bot.actions.cards import answers
from bot.actions.gm import adjustments
from bot.catalogue.shipped import shipped_catalogue
from bot.engine.action_context import Intent
from bot.engine.execution import Unconfirmed
from bot.engine.runner import Desk
from bot.ledger.references import substitute
from bot.model.frozen import replace
from bot.store.store import open_store
from tests.support.direct_game import GM, caller
from tests.support.ledger_check import assert_books_balance

FIXTURES = Path(__file__).parent / "fixtures"
RELEASED = [int(path.stem.removeprefix("format-")) for path in FIXTURES.glob("format-*.db")]
KEPT = ("name", "characters", "stash", "people", "texts", "definitions", "cards")


def assert_holds(now, then, path=""):
    """A later release may add keys, but must lose nothing."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert_holds(now[key], value, f"{path}/{key}")
    elif isinstance(then, list):
        for index, (one, other) in enumerate(zip(now, then, strict=True)):
            assert_holds(one, other, f"{path}/{index}")
    else:
        assert now == then, path


def in_full(document):
    """An export with each reference swapped for its definition, as format 1 had them."""
    specs = {
        reference: document["definitions"][str(spec)] if isinstance(spec, int) else spec
        for reference, spec in document["specs"].items()
    }
    return substitute(document, specs)


async def assert_whole_and_playable(desk, saved, kept):
    seat = await desk.seat(caller(GM, 1))
    (upload,) = [upload async for upload in export(seat, 2**25)]
    assert_holds(in_full(json.loads(upload.data)), {key: saved[key] for key in kept})
    requests = [
        card.id
        for card in seat.campaign.cards.values()
        if hasattr(card, "need") and card.need.kind != "price"
    ]
    assert requests
    for number, card_id in enumerate(requests, 2):
        assert (
            await desk.perform(caller(GM, number), Intent(answers.agree, {"card_id": card_id}))
        ).sealed
    with pytest.raises(Unconfirmed) as question:
        await desk.perform(caller(GM, 98), Intent(adjustments.advance_time, {"days": 400}))
    done = await desk.perform(caller(GM, 99), question.value.remedies[0].intent)
    assert any("arrives" in note for note in done.sealed.entry.outcome.notes)
    await check_ledger(done.campaign, desk.store.records)


@pytest.mark.parametrize("version", RELEASED)
async def test_a_released_database_opens_whole(tmp_path, version):
    database = Path(shutil.copy(FIXTURES / f"format-{version}.db", tmp_path))
    saved = json.loads((FIXTURES / f"format-{version}.json").read_bytes())
    async with open_store(database) as store:
        await assert_whole_and_playable(
            Desk(store, shipped_catalogue()), saved, (*KEPT, "table", "head", "ledger")
        )
    await assert_books_balance(database)


@pytest.mark.parametrize("version", RELEASED)
async def test_a_released_export_opens_whole(tmp_path, version):
    data = (FIXTURES / f"format-{version}.json").read_bytes()
    saved = json.loads(data)
    for anew in ("seed", "commitment", "log_channel"):
        del saved["table"][anew]
    for sheet in (character["sheet"] for character in saved["characters"]):
        if "owner" in sheet and saved["people"][str(sheet["owner"])]["user_id"] is None:
            del sheet["owner"]  # a forgotten player's character arrives unclaimed
            sheet["unclaimed"] = True
    async with open_store(tmp_path / "new.db") as store:
        desk = Desk(store, shipped_catalogue())
        await desk.found(caller(GM, 100), Intent(import_campaign, {"old": read_export(data)}))
        await assert_whole_and_playable(desk, saved, (*KEPT, "table"))
    await assert_books_balance(tmp_path / "new.db")


@pytest.mark.parametrize(
    "path", sorted(FIXTURES.glob("once-refused/*")), ids=lambda path: path.name
)
async def test_an_export_that_its_own_release_refused_opens_whole(club, path):
    data = path.read_bytes()
    saved = json.loads(gzip.decompress(data) if path.suffix == ".gz" else data)
    intent = Intent(import_campaign, {"old": read_export(data)})
    await club.desk.found(caller(GM, channel=11), intent)
    seat = await club.desk.seat(caller(GM, channel=11))
    (upload,) = [upload async for upload in export(seat, 2**25)]
    assert_holds(in_full(json.loads(upload.data)), {key: saved[key] for key in KEPT})
    assert read_export(upload.data).table == replace(seat.table, stamp="")
