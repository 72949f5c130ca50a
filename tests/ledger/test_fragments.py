"""Definitions and large entries, which are stored by their hashes."""

import pytest

from benchmarks import disk
from bot.actions.campaign import reveals
from bot.actions.economies import goods
from bot.actions.gm import adjustments, undo
from bot.actions.items.homebrew import add_homebrew
from bot.engine.runner import ActionRunner
from bot.formats.catalogue.shipped import shipped_catalogue
from bot.ledger import entries
from bot.ledger.entry_checks import BadEntry
from bot.ledger.references import reference
from bot.model.items import ItemDefinition
from bot.model.outcome import Outcome, RuleResult, Step, roll
from bot.model.refusals import Refusal
from bot.queries.ledger_files import ledger_files
from bot.queries.verification import check_entry, check_ledger
from bot.store.packing import unpack
from bot.store.store import open_store
from bot.verifier import verify_files
from tests.ledger import second_verifier
from tests.support.direct_game import GM, DirectGame
from tests.support.raw import edit_entries, sql

ITEMS = 1_000


def brew(ctx, definitions):
    add_homebrew(ctx, definitions)
    return RuleResult(ctx.state, Outcome("catalogue", "The catalogue grows"))


async def brew_many(direct):
    done = await direct.do(
        GM, brew, definitions=[ItemDefinition(f"Trinket {n}") for n in range(ITEMS)]
    )
    return done.campaign.head.number


@pytest.fixture
async def doomed(tmp_path):
    """A club whose books need not balance afterwards."""
    async with open_store(tmp_path / "doomed.db") as store:
        yield await DirectGame(
            ActionRunner(store, shipped_catalogue()), tmp_path / "doomed.db"
        ).begin()


@pytest.fixture
def reveal(direct, tmp_path, capsys):
    async def run():
        """The file's text and the verifier's report, once both verifiers have passed it."""
        campaign = (await direct.do(GM, reveals.reveal)).campaign
        records = direct.runner.store.records
        await check_ledger(campaign, records)
        (file,) = [each async for each in ledger_files(campaign, records, 2**23)]
        (tmp_path / file.name).write_bytes(file.data)
        verify_files([tmp_path / file.name])
        assert second_verifier.verify(file.data.decode()) == campaign.head.hash
        return file.data.decode(), capsys.readouterr().out

    return run


async def test_a_definition_is_stored_once(direct):
    for user in (2, 3, 2):
        await direct.do(user, goods.search, item="Crowbar")
        await direct.do(GM, adjustments.give_item, character=f"C{user}", item="Crowbar")
    packed = sql(direct.database, "SELECT body FROM entries UNION ALL SELECT body FROM fragments")
    stored = [unpack(body).decode() for (body,) in packed]
    stored += [state for (state,) in sql(direct.database, "SELECT state FROM members")]
    assert "".join(stored).count('"about":"Two feet of iron') == 1


async def test_an_entry_of_ordinary_play_fits_its_budget(tmp_path):
    assert await disk.bytes_per_entry(tmp_path) <= 700


async def test_a_large_entry_is_split_and_can_be_undone_and_redone(direct, reveal):
    number = await brew_many(direct)
    record = await direct.runner.store.records.entry(1, number)
    assert (record.sealed.entry.changes, record.sealed.entry.is_abridged) == ((), True)
    assert not (await direct.do(GM, undo.undo, entry=str(number))).campaign.state.homebrew
    redone = await direct.do(GM, undo.undo, entry=str(number + 1))
    assert len(redone.campaign.state.homebrew) == ITEMS
    text, _ = await reveal()
    most = max(line.count('"key"') for line in text.splitlines())
    assert most == entries.MAX_CHANGES_IN_ONE_PLACE


async def test_an_undo_past_too_many_changes_is_refused(direct, monkeypatch):
    monkeypatch.setattr(undo, "MAX_CHANGES_IN_REACH", ITEMS)
    await direct.do(2, goods.search, item="Crowbar")
    number = await brew_many(direct)
    with pytest.raises(Refusal, match="too many to undo past"):
        await direct.do(GM, undo.undo, entry=str(number - 1))


async def test_a_lost_fragment_is_named(doomed):
    number = await brew_many(doomed)
    sql(doomed.database, "DELETE FROM fragments WHERE rowid = 2")
    with pytest.raises(BadEntry, match=f"Entry {number} needs the fragment .* missing"):
        await check_ledger(await doomed.campaign(), doomed.runner.store.records)


async def test_a_secret_definition_is_withheld_from_the_file(direct, reveal):
    secret = ItemDefinition(
        "Moon Key", about="It opens the vault", common="The door sings", hidden=True
    )
    await direct.do(GM, brew, definitions=[secret])
    await direct.do(GM, adjustments.give_item, character="C2", item="Moon Key")
    text, report = await reveal()
    assert f"fragment {reference(secret)} null" in text
    assert "vault" not in text
    assert "sings" not in text
    assert "withheld: 1" in report


async def test_dice_of_any_size_verify(direct, reveal):
    def odd_dice(ctx):
        steps = tuple(Step("Roll", roll(ctx.dice, sides)) for sides in (1, 3, 37, 10**6))
        return RuleResult(ctx.state, Outcome("search", "Odd dice", steps=steps))

    await direct.do(GM, odd_dice)
    assert "Dice recomputed: 4" in (await reveal())[1]


@pytest.mark.parametrize(
    ("mishap", "fault"),
    [
        (lambda path: edit_entries(path, "Crowbar", "Crown", "number = 9"), "was edited"),
        (lambda path: edit_entries(path, '"previous":"', '"previous":"0', "number = 10"), "chain"),
        (lambda path: sql(path, "UPDATE entries SET hash = x'00' WHERE number = 8"), "chain"),
        (lambda path: sql(path, "UPDATE seeds SET secret = zeroblob(32)"), "commits to a seed"),
    ],
)
async def test_one_entry_is_checked_without_the_rest(doomed, mishap, fault):
    for user in (2, 3, 4):
        campaign = (await doomed.do(user, goods.search, item="Crowbar")).campaign
    sql(doomed.database, "DELETE FROM entries WHERE number BETWEEN 2 AND 7")
    await check_entry(campaign, doomed.runner.store.records, 9)
    mishap(doomed.database)
    with pytest.raises(BadEntry, match=fault):
        await check_entry(campaign, doomed.runner.store.records, 9)
