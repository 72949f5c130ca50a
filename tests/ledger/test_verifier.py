"""Published ledgers, as posted and after every kind of tampering."""

import asyncio
import json
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import pytest

from bot import verifier
from bot.actions.campaign.reveals import retire_seed, reveal
from bot.actions.economies import goods, score
from bot.actions.gm import adjustments
from bot.engine.commit import append
from bot.ledger.entry_checks import BadEntry
from bot.model.refusals import Refusal
from bot.queries.ledger_files import ledger_files
from tests.ledger import second_verifier
from tests.support.direct_game import GM

SEARCH, GIFT, LOOT, FIRST_REVEAL, ROLL, LAST = 8, 9, 10, 11, 12, 13


async def publish(direct, campaign=None, limit=2**20):
    campaign = campaign or (await direct.do(2, reveal)).campaign
    return [part async for part in ledger_files(campaign, direct.runner.store.records, limit)]


@pytest.fixture
async def reveals(direct):
    """The campaign at each of two reveals."""
    await direct.do(2, goods.search, item="candle")
    await direct.do(GM, adjustments.give_item, character="C3", item="Crowbar")
    await direct.do(GM, adjustments.give_loot, resource="general", amount=1, character="C2")
    first = await direct.do(2, reveal)
    await direct.do(3, score.wealthroll, event="gain")
    return first.campaign, (await direct.do(3, reveal)).campaign


@pytest.fixture
async def text(direct, reveals):
    (whole,) = await publish(direct, reveals[1])
    return whole.data.decode()


@pytest.fixture
def verify(tmp_path, capsys):
    def run(*files):
        paths = []
        for index, file in enumerate(files):
            paths.append(tmp_path / getattr(file, "name", f"{index}.txt"))
            paths[-1].write_bytes(file.encode() if isinstance(file, str) else file.data)
        verifier.verify_files(paths)
        return capsys.readouterr().out

    return run


class Forgery:
    """A file taken apart, so that it can be changed and put together again."""

    def __init__(self, text):
        lines = text.splitlines()
        self.opening = [line for line in lines if not line.startswith("entry ")]
        self.lines = dict(enumerate((line for line in lines if line.startswith("entry ")), 1))
        self.entries = {n: json.loads(line.split(" ", 3)[3]) for n, line in self.lines.items()}

    def in_order(self, *numbers):
        return "\n".join([*self.opening, *(self.lines[number] for number in numbers)])

    def rehashed(self):
        lines, previous = [], "0" * 64
        for number, entry in enumerate(self.entries.values(), 1):
            entry |= {"number": number, "previous": previous}
            body = json.dumps(entry, separators=(",", ":"), ensure_ascii=False)
            previous = sha256(body.encode()).hexdigest()
            lines.append(f"entry {number} {previous} {body}")
        return "\n".join([self.opening[0], f"head {number} {previous}", *self.opening[2:], *lines])


def die_of(entry):
    return entry["outcome"]["steps"][0]["dice"][0]


def turn_die(entry):
    die = die_of(entry)
    die["face"] = die["face"] % die["sides"] + 1


def change_in(entry, part):
    return next(change for change in entry["changes"] if part in change["key"])


def assert_caught(verify, text, number, fault):
    with pytest.raises(BadEntry, match=rf"^Entry {number} .*{fault}"):
        verify(text)
    with pytest.raises(AssertionError):
        second_verifier.verify(text)


async def test_an_honest_file_passes_both_verifiers(verify, text, reveals):
    head = reveals[1].head.hash
    report = verify(text)
    assert f"Head hash: {head}" in report
    assert "Entries: 13\nDice recomputed: 2\nSeeds revealed: 2" in report
    assert second_verifier.verify(text) == head
    assert verify(Forgery(text).rehashed()) == report  # so forgeries fail for their edits alone
    assert verify("\ufeff" + text.replace("\n", " \r\n\r\n")) == report


async def test_edits_are_caught_by_the_hash(verify, text):
    forgery = Forgery(text)
    edits = {
        SEARCH: ('"face":', '"face":1'),
        GIFT: ("Crowbar", "Crown"),
        LOOT: ('"after":', '"after":1'),
    }
    for number, (old, new) in edits.items():
        line = forgery.lines[number]
        assert_caught(verify, text.replace(line, line.replace(old, new)), number, "was edited")


async def test_an_edit_with_its_own_hash_mended_breaks_the_chain(verify, text):
    forgery = Forgery(text)
    forgery.entries[GIFT]["outcome"]["headline"] = "Nothing to see"
    forgery.lines[GIFT] = Forgery(forgery.rehashed()).lines[GIFT]
    assert_caught(verify, forgery.in_order(*forgery.lines), GIFT, "breaks the chain")


async def test_entries_dropped_added_or_moved(verify, text):
    forgery, numbers = Forgery(text), list(range(1, LAST + 1))
    for at in range(LAST):
        before, after = numbers[:at], numbers[at + 1 :]
        assert_caught(verify, forgery.in_order(*before, *after), at + 1, "missing")
        assert_caught(verify, forgery.in_order(*before, at + 1, at + 1, *after), at + 2, "place")
        if after:
            swapped = forgery.in_order(*before, after[0], at + 1, *after[1:])
            assert_caught(verify, swapped, at + 1, "moved")


FORGERIES = {
    "a die": (SEARCH, "its seed gives", turn_die),
    "a die under a later seed": (ROLL, "its seed gives", turn_die),
    "a time": (SEARCH, "time", lambda e: e.update(time=e["time"] + 1)),
    "an older format": (GIFT, "format 1", lambda e: e.pop("format")),
    "a newer format": (GIFT, "newer Lootledger", lambda e: e.update(format=3)),
    "a definition": (
        GIFT,
        "missing",
        lambda e: change_in(e, "pack")["item"].update(spec="0" * 32),
    ),
    "a die of no sides": (ROLL, "d0", lambda e: die_of(e).update(sides=0)),
    "dice with no interaction": (ROLL, "no interaction", lambda e: e.update(interaction=None)),
    "a retired seed": (ROLL, "not in force", lambda e: e.update(seed=1)),
    "a balance before": (LOOT, "starts", lambda e: change_in(e, "goods").update(before=9)),
    "a balance after": (LOOT, "closing", lambda e: change_in(e, "goods").update(after=12)),
    "a quantity": (GIFT, "closing", lambda e: change_in(e, "pack").update(after=5)),
    "an item": (GIFT, "an item", lambda e: change_in(e, "pack")["item"].update(grade="SSS")),
    "an item left out": (GIFT, "an item", lambda e: change_in(e, "pack").pop("item")),
    "a commitment": (1, "commits", lambda e: change_in(e, "commitment").update(after="0" * 64)),
    "a skipped seed": (FIRST_REVEAL, "next seed", lambda e: change_in(e, "seed").update(after=3)),
}


@pytest.mark.parametrize("what", FORGERIES)
async def test_forgeries_with_every_hash_recomputed(verify, text, what):
    number, fault, edit = FORGERIES[what]
    forgery = Forgery(text)
    edit(forgery.entries[number])
    assert_caught(verify, forgery.rehashed(), number, fault)


async def test_a_rehashed_ledger_cannot_replay_a_roll_or_lose_an_entry(verify, text):
    replayed = Forgery(text)
    replayed.entries[GIFT] |= {
        key: replayed.entries[SEARCH][key] for key in ("interaction", "outcome")
    }
    assert_caught(verify, replayed.rehashed(), GIFT, "reuses the interaction id")
    for dropped, number, fault in ((SEARCH, LOOT - 1, "starts"), (LAST, LAST, "missing")):
        forgery = Forgery(text)
        del forgery.entries[dropped]
        assert_caught(verify, forgery.rehashed(), number, fault)


async def test_the_lines_before_the_entries_are_checked_too(verify, text):
    forgery = Forgery(text)
    _, head, seed, _, balances, *fragments = forgery.opening
    fragment = next(line for line in fragments if "Candle" in line)
    assert_caught(verify, text.replace(fragment, ""), SEARCH, "missing")
    assert_caught(verify, text.replace('"name":"Crowbar"', '"name":"Crown"'), GIFT, "edited")
    assert_caught(verify, text.replace(seed, ""), 1, "not given")
    assert_caught(verify, text.replace(seed, f"seed 1 {'0' * 64}"), 1, "commits")
    assert_caught(verify, text.replace(head, f"head {LAST} {'0' * 64}"), LAST, "end with")
    early = f"head {FIRST_REVEAL} {forgery.lines[FIRST_REVEAL].split()[2]}"
    with pytest.raises(BadEntry):
        verify(text.replace(head, early))
    with pytest.raises(Refusal, match="closing balances are missing"):
        verify(text.replace(balances, ""))
    with pytest.raises(Refusal, match="no entry commits"):
        verify(text.replace(seed, f"{seed}\nseed 9 {'0' * 64}"))


async def test_parts_and_earlier_files_in_any_order(direct, verify, reveals, text):
    earlier = await publish(direct, reveals[0], limit=5_000)
    parts = await publish(direct, reveals[1], limit=700)
    assert {".gz", ".002"} <= {Path(part.name).suffix for part in parts}
    assert min(len(earlier), len(parts)) > 2
    assert reveals[0].head.hash in verify(*earlier)
    assert verify(*reversed(parts)) == verify(*parts[::2], *earlier, *parts) == verify(text)
    with pytest.raises(BadEntry, match="name them all"):
        verify(*(part for part in parts if b"\nentry 10 " not in part.data))
    with pytest.raises(BadEntry, match="missing"):
        verify(*earlier, *parts[:-1])


async def test_an_earlier_file_exposes_a_rewritten_history(direct, verify, reveals, text):
    (earlier,) = await publish(direct, reveals[0])
    forgery = Forgery(text)
    forgery.entries[GIFT]["outcome"]["headline"] = "Nothing to see"
    assert reveals[1].head.hash not in verify(forgery.rehashed())
    with pytest.raises(BadEntry, match=f"Entry {GIFT} .* differs"):
        verify(earlier, forgery.rehashed())
    with pytest.raises(Refusal, match="different campaigns"):
        verify(earlier, text.replace(forgery.opening[2], f"seed 1 {'0' * 64}"))


async def test_a_seed_retired_with_no_interaction_is_in_the_next_file(direct, verify):
    before = (await direct.do(2, goods.search, item="candle")).campaign
    draft, result = retire_seed(before, "restore", "Restored")
    await direct.runner.store.save(before, *append(draft, before, result))
    assert "Dice recomputed: 1\nSeeds revealed: 2" in verify(*await publish(direct))


async def test_a_reveal_racing_rolls_publishes_no_seed_that_is_still_used(direct, verify):
    acts = [direct.do(user, score.wealthroll, event="spend") for user in (2, 3, 4, 5, 6, 7) * 2]
    acts.insert(6, direct.do(2, reveal))
    done = await asyncio.gather(*acts)
    revealed = done.pop(6).campaign
    for entry in (each.sealed.entry for each in done):
        assert entry.seed == (1 if entry.number < revealed.head.number else 2)
    (file,) = await publish(direct, revealed)
    dice = [len(each.sealed.entry.outcome.dice) for each in done]
    assert f"Dice recomputed: {sum(dice[:6])}\n" in verify(file)
    assert revealed.seed.secret.hex() not in file.data.decode()
    assert f"Dice recomputed: {sum(dice)}\n" in verify(*await publish(direct))


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.txt", b"", "does not start with"),
        ("a.json", b'{"format": 1, "ledger": []}', "does not start with"),
        ("a.png", b"\x89PNG\r\n", "not UTF-8"),
        ("a.txt.gz", b"lootledger ledger 1", "cannot be read"),
        ("a.txt", b"lootledger ledger 1\n", "one head line"),
        ("a.txt", b"lootledger ledger 1\nhead 1 xyz", "line 2, before any entry"),
        ("a.txt", b"lootledger ledger 1\nbalances [", "line 2"),
        ("a.txt", None, "cannot be read"),
    ],
)
def test_a_malformed_file_is_named_with_its_fault(tmp_path, name, data, message):
    if data is not None:
        (tmp_path / name).write_bytes(data)
    with pytest.raises(Refusal, match=f"{name}.*{message}"):
        verifier.verify_files([tmp_path / name])


async def test_a_broken_entry_is_named(verify, text):
    forgery = Forgery(text)
    with pytest.raises(Refusal, match=f"where entry {GIFT} would be"):
        verify(text.replace(forgery.lines[GIFT], forgery.lines[GIFT][:30]))
    forgery.entries[GIFT]["changes"] = 7
    with pytest.raises(BadEntry, match=f"Entry {GIFT} cannot be read"):
        verify(forgery.rehashed())


async def test_long_files_show_progress(tmp_path, text, monkeypatch, capsys):
    monkeypatch.setattr(verifier, "PROGRESS_EVERY", 5)
    (tmp_path / "long.txt").write_text(text, "utf-8")
    verifier.verify_files([tmp_path / "long.txt"])
    assert capsys.readouterr().err == "Checked 5 of 13 entries\nChecked 10 of 13 entries\n"


def test_the_verifier_loads_neither_discord_nor_the_database():
    script = "import sys, bot.verifier; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"discord", "aiosqlite", "matplotlib"} & set(loaded)
