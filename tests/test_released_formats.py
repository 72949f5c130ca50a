"""What a release stored must open, whole, in every later one. The fixtures are never remade."""

import gzip
import json
import shutil
from pathlib import Path

import pytest

from bot.actions.campaign.exporting import export
from bot.actions.campaign.importing import import_campaign, read_export
from bot.actions.cards import answers
from bot.actions.gm import passing_time
from bot.engine.action_context import ActionCall
from bot.engine.execution import Unconfirmed
from bot.engine.runner import ActionRunner
from bot.formats.catalogue.shipped import shipped_catalogue
from bot.ledger.references import substitute
from bot.model.frozen import replace
from bot.queries.verification import check_ledger
from bot.store.store import open_store
from tests.support.direct_game import GM, caller
from tests.support.ledger_check import assert_ledger_adds_up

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
    definitions = {
        reference: document["definitions"][str(definition)]
        if isinstance(definition, int)
        else definition
        for reference, definition in document["specs"].items()
    }
    return substitute(document, definitions)


async def assert_whole_and_playable(runner, saved, kept):
    ctx = await runner.read_context(caller(GM, 1))
    (upload,) = [upload async for upload in export(ctx, 2**25)]
    assert_holds(in_full(json.loads(upload.data)), {key: saved[key] for key in kept})
    requests = [
        card.id
        for card in ctx.campaign.cards.values()
        if hasattr(card, "need") and card.need.kind != "price"
    ]
    assert requests
    for number, card_id in enumerate(requests, 2):
        assert (
            await runner.perform(
                caller(GM, number), ActionCall(answers.agree, {"card_id": card_id})
            )
        ).sealed
    with pytest.raises(Unconfirmed) as question:
        await runner.perform(caller(GM, 98), ActionCall(passing_time.advance_time, {"days": 400}))
    done = await runner.perform(caller(GM, 99), question.value.remedies[0].call)
    assert any("arrives" in note for note in done.sealed.entry.outcome.notes)
    await check_ledger(done.campaign, runner.store.records)


@pytest.mark.parametrize("version", RELEASED)
async def test_a_released_database_opens_whole(tmp_path, version):
    database = Path(shutil.copy(FIXTURES / f"format-{version}.db", tmp_path))
    saved = json.loads((FIXTURES / f"format-{version}.json").read_bytes())
    async with open_store(database) as store:
        await assert_whole_and_playable(
            ActionRunner(store, shipped_catalogue()), saved, (*KEPT, "table", "head", "ledger")
        )
    await assert_ledger_adds_up(database)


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
        runner = ActionRunner(store, shipped_catalogue())
        await runner.found(caller(GM, 100), ActionCall(import_campaign, {"old": read_export(data)}))
        await assert_whole_and_playable(runner, saved, (*KEPT, "table"))
    await assert_ledger_adds_up(tmp_path / "new.db")


@pytest.mark.parametrize(
    "path", sorted(FIXTURES.glob("once-refused/*")), ids=lambda path: path.name
)
async def test_an_export_that_its_own_release_refused_opens_whole(direct, path):
    data = path.read_bytes()
    saved = json.loads(gzip.decompress(data) if path.suffix == ".gz" else data)
    call = ActionCall(import_campaign, {"old": read_export(data)})
    await direct.runner.found(caller(GM, channel=11), call)
    ctx = await direct.runner.read_context(caller(GM, channel=11))
    (upload,) = [upload async for upload in export(ctx, 2**25)]
    assert_holds(in_full(json.loads(upload.data)), {key: saved[key] for key in KEPT})
    assert read_export(upload.data).state == replace(ctx.state, stamp="")
