"""What a release stored must open, whole, in every later one.

`scripts/fixtures.py` makes a format's fixtures, which are never remade once it is released.
"""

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
from bot.engine.read_context import Caller
from bot.engine.runner import ActionRunner
from bot.formats.catalogue.shipped import shipped_catalogue
from bot.ledger.references import substitute
from bot.model.frozen import replace
from bot.queries.verification import check_ledger
from bot.store.store import open_store
from bot.verifier import verify_files
from tests.ledger import second_verifier
from tests.support.direct_game import GM, caller
from tests.support.ledger_check import assert_ledger_adds_up

FIXTURES = Path(__file__).parent / "fixtures"
RELEASED = [int(path.stem.removeprefix("format-")) for path in FIXTURES.glob("format-*.db")]
KEPT = ("name", "characters", "stash", "people", "texts", "definitions", "cards")
AS_HASHED = ("ledger", "fragments")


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
    """An export with its state's references swapped for their definitions, as in format 1."""
    definitions = {
        reference: document["definitions"][str(definition)]
        if isinstance(definition, int)
        else definition
        for reference, definition in document.get("specs", {}).items()
    }
    return {
        key: part if key in AS_HASHED else substitute(part, definitions)
        for key, part in document.items()
    }


def gm_of(saved, interaction_id):
    """The campaign's first GM, in its first channel."""
    person, channel = (next(iter(saved["table"][key])) for key in ("gms", "channels"))
    user_id, name = (saved["people"][person][key] for key in ("user_id", "name"))
    return Caller(
        interaction_id, int(saved["server"]), (int(channel),), user_id, name, manages_channel=True
    )


async def assert_whole_and_playable(runner, saved, kept):
    ctx = await runner.read_context(gm_of(saved, 1))
    (upload,) = [upload async for upload in export(ctx, 2**25)]
    assert_holds(in_full(json.loads(upload.data)), {key: saved[key] for key in saved.keys() & kept})
    requests = [
        card.id
        for card in ctx.campaign.cards.values()
        if hasattr(card, "need") and card.need.kind != "price"
    ]
    assert requests
    for number, card_id in enumerate(requests, 2):
        assert (
            await runner.perform(
                gm_of(saved, number), ActionCall(answers.agree, {"card_id": card_id})
            )
        ).sealed
    with pytest.raises(Unconfirmed) as question:
        await runner.perform(gm_of(saved, 98), ActionCall(passing_time.advance_time, {"days": 400}))
    done = await runner.perform(gm_of(saved, 99), question.value.remedies[0].call)
    assert any("arrives" in note for note in done.sealed.entry.outcome.notes)
    await check_ledger(done.campaign, runner.store.records)


@pytest.mark.parametrize("version", RELEASED)
async def test_a_released_database_opens_whole(tmp_path, version):
    database = Path(shutil.copy(FIXTURES / f"format-{version}.db", tmp_path))
    saved = in_full(json.loads((FIXTURES / f"format-{version}.json").read_bytes()))
    async with open_store(database) as store:
        await assert_whole_and_playable(
            ActionRunner(store, shipped_catalogue()),
            saved,
            {*KEPT, *AS_HASHED, "holders", "table", "head"},
        )
    await assert_ledger_adds_up(database)


@pytest.mark.parametrize("version", RELEASED)
async def test_a_released_export_opens_whole(tmp_path, version):
    data = (FIXTURES / f"format-{version}.json").read_bytes()
    saved = in_full(json.loads(data))
    table = saved["table"]
    for anew in ("seed", "commitment", "log_channel"):
        table.pop(anew, None)
    for place in (*table.get("expeditions", {}).values(), *table.get("shops", {}).values()):
        del place["channel"]
    for sheet in (character["sheet"] for character in saved["characters"]):
        if "owner" in sheet and saved["people"][str(sheet["owner"])]["user_id"] is None:
            del sheet["owner"]  # a forgotten player's character arrives unclaimed
            sheet["unclaimed"] = True
    async with open_store(tmp_path / "new.db") as store:
        runner = ActionRunner(store, shipped_catalogue())
        await runner.create_campaign(
            gm_of(saved, 100), ActionCall(import_campaign, {"old": read_export(data)})
        )
        await assert_whole_and_playable(runner, saved, {*KEPT, "holders", "table"})
    await assert_ledger_adds_up(tmp_path / "new.db")


@pytest.mark.parametrize("version", RELEASED)
def test_a_released_ledger_file_passes_both_verifiers(capsys, version):
    path = FIXTURES / f"format-{version}-ledger.txt.gz"
    verify_files([path])
    head = second_verifier.verify(gzip.decompress(path.read_bytes()).decode())
    assert f"Head hash: {head}" in capsys.readouterr().out


@pytest.mark.parametrize(
    "path", sorted(FIXTURES.glob("once-refused/*")), ids=lambda path: path.name
)
async def test_an_export_that_its_own_release_refused_opens_whole(direct, path):
    data = path.read_bytes()
    saved = json.loads(gzip.decompress(data) if path.suffix == ".gz" else data)
    call = ActionCall(import_campaign, {"old": read_export(data)})
    await direct.runner.create_campaign(caller(GM, channel=11), call)
    ctx = await direct.runner.read_context(caller(GM, channel=11))
    (upload,) = [upload async for upload in export(ctx, 2**25)]
    assert_holds(in_full(json.loads(upload.data)), {key: saved[key] for key in KEPT})
    assert read_export(upload.data).state == replace(ctx.state, stamp="")
