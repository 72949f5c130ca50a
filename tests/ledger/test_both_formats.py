"""Play that goes on from a ledger of format 1."""

import gzip

import pytest

from bot.actions.campaign.reveals import reveal
from bot.actions.economies import goods
from bot.actions.gm import undo
from bot.engine.action_context import ActionCall
from bot.engine.runner import ActionRunner
from bot.formats.catalogue.shipped import shipped_catalogue
from bot.ledger.entry_checks import BadEntry
from bot.queries import history
from bot.queries.ledger_files import ledger_files
from bot.queries.verification import check_entry, check_ledger
from bot.rules.games.goods.search import boost_options
from bot.store.store import open_store
from bot.ui.panels import history as history_view
from bot.ui.panels.staff import staff
from bot.verifier import verify_files
from tests.ledger import second_verifier
from tests.support.direct_game import GM, DirectGame, caller
from tests.support.format_1 import ENTRIES, FIXTURES, LAST_SEARCH, lengthen, released_database
from tests.support.ledger_check import assert_ledger_adds_up

RELEASED_HEAD = "9af7d5ba5cd9354c16676485c92243e293d6249b0c7ce1f3928b1553e15ef6b3"
MANY = [{"key": f"supply/item{n}", "before": None, "after": "rare"} for n in range(3_000)]


class OldClub(DirectGame):
    async def do(self, user, act, /, **options):
        """The fixture has used the small interaction ids."""
        interaction = 10**17 + (await self.campaign()).head.number
        return await self.runner.perform(caller(user, interaction), ActionCall(act, options))


@pytest.fixture
async def old(tmp_path, request):
    database = released_database(tmp_path)
    if changes := getattr(request, "param", None):
        lengthen(database, 1, changes)
    async with open_store(database) as store:
        yield OldClub(ActionRunner(store, shipped_catalogue()), database)
        campaign = await store.load(1)
        await check_ledger(campaign, store.records)
    await assert_ledger_adds_up(database)


def test_a_file_that_release_1_revealed_still_verifies(tmp_path, capsys):
    released = FIXTURES / "format-1-ledger.txt.gz"
    verify_files([released])
    assert f"Head hash: {RELEASED_HEAD}" in capsys.readouterr().out
    text = gzip.decompress(released.read_bytes()).decode()
    assert second_verifier.verify(text) == RELEASED_HEAD

    (tmp_path / "edited.txt").write_text(text.replace('/coins":860', '/coins":861'), "utf-8")
    with pytest.raises(BadEntry, match="closing balance is 861"):
        verify_files([tmp_path / "edited.txt"])


async def test_a_ledger_of_both_formats_passes_both_verifiers(old, tmp_path, capsys):
    await old.do(2, goods.search, item="Crowbar")
    campaign = (await old.do(GM, reveal)).campaign
    (file,) = [each async for each in ledger_files(campaign, old.runner.store.records, 2**22)]
    (tmp_path / file.name).write_bytes(file.data)
    verify_files([tmp_path / file.name])
    assert campaign.head.hash in capsys.readouterr().out
    assert second_verifier.verify(file.data.decode()) == campaign.head.hash


async def test_each_entry_is_checked_alone(old):
    campaign = (await old.do(2, goods.search, item="Crowbar")).campaign
    for number in range(1, campaign.head.number + 1):
        await check_entry(campaign, old.runner.store.records, number)
    assert campaign.head.number == ENTRIES + 1


async def test_the_boost_on_an_old_receipt_is_taken_and_undone(old):
    before = await old.sheet(2)
    option = boost_options(before)[0]
    done = await old.do(2, goods.boost, who=2, stamp=before.boost.stamp, halves=option.halves)
    assert done.campaign.state[2].pack != before.pack
    await old.do(GM, undo.undo, entry=str(done.campaign.head.number))
    assert await old.sheet(2) == before


async def test_old_entries_are_undone(old):
    before = await old.sheet(2)
    await old.do(GM, undo.undo, entry=str(LAST_SEARCH))
    after = await old.sheet(2)
    assert (after.has("general"), after.boost) == (before.has("general") + 2, None)
    assert len(after.pack) == len(before.pack) - 1

    state = (await old.do(GM, undo.undo, entry="44")).campaign.state  # an NPC was made
    assert 11 not in state.characters
    state = (await old.do(GM, undo.undo, entry="20")).campaign.state  # a flag left its default
    assert (before.fine_warned, state[2].fine_warned) == (True, False)


async def test_old_entries_are_in_history_with_their_times(old):
    await old.do(2, goods.search, item="Crowbar")
    ctx = await old.runner.read_context(caller(GM))
    page = await history_view.history(ctx, 0, history.Query(item="Crowbar"))
    assert f"#{LAST_SEARCH}" in page.lines[1]
    assert "+1 Crowbar" in page.lines[1]
    assert "<t:1420070400:d>" in page.lines[1]  # the fixture's ids are from Discord's first second
    early = await history.look_back(ctx, history.Query(until="2015-01-01"), 0)
    assert early.lines[0].entry.number == ENTRIES
    assert not (await history.look_back(ctx, history.Query(until="2014-12-31"), 0)).lines
    audit_page = await staff(ctx, 0)
    assert any(line.startswith("__Handed out") for line in audit_page.lines)


@pytest.mark.parametrize("old", [MANY], indirect=True, ids=["huge"])
async def test_a_huge_old_entry_is_listed_in_outline_and_undone_in_full(old):
    ctx = await old.runner.read_context(caller(GM))
    newest, *_ = await undo.undoable(ctx, "")
    assert (newest.number, newest.changes, newest.is_abridged) == (ENTRIES + 2, (), True)
    await check_entry(ctx.campaign, ctx.records, newest.number)
    done = await old.do(GM, undo.undo, entry=str(newest.number))
    assert len(done.campaign.state.supply) == len(ctx.state.supply) + len(MANY)
