"""The manual's test vectors, and the fairness of the dice that it specifies."""

import hmac
import json
import re
from collections import Counter
from pathlib import Path

import msgspec
import pytest

from bot.ledger import dice
from bot.ledger.references import reference
from bot.model.campaign import Seed
from bot.model.items import Item
from bot.verifier import verify_files
from tests.ledger import second_verifier

PAGE = (Path(__file__).parents[2] / "docs" / "checking-rolls.md").read_text("utf-8")
VECTORS = dict(line.split() for line in re.search(r"```text\n(.*?)```", PAGE, re.S)[1].splitlines())
SEED = Seed(bytes.fromhex(VECTORS["seed"]))

# Chi-squared values that fair dice pass 999 times in 1,000, by the number of sides.
CRITICAL = {
    2: 10.83,
    3: 13.82,
    4: 16.27,
    6: 20.52,
    7: 22.46,
    8: 24.32,
    10: 27.88,
    12: 31.26,
    20: 43.82,
    100: 148.23,
}


def test_the_dice_vectors():
    interaction = re.search(r"the interaction `(\d+)`", PAGE)[1]
    rows = re.findall(r"^\| (\d+) \| (\d+) \| `(\w+)` \| (\d+) \|$", PAGE, re.M)
    assert len(rows) == 5
    roll = dice.fair_dice(SEED, interaction)
    for index, sides, mac, face in rows:
        assert hmac.digest(SEED.secret, f"{interaction}:{index}:0".encode(), "sha256").hex() == mac
        assert roll(int(sides)) == int(face)
        assert second_verifier.face(SEED.secret, interaction, index, int(sides)) == int(face)


def test_the_hash_vectors():
    assert dice.commitment(SEED) == VECTORS["commitment"]
    assert msgspec.json.decode(VECTORS["item"], type=Item).key == VECTORS["fingerprint"]
    assert second_verifier.fingerprint(json.loads(VECTORS["item"])) == VECTORS["fingerprint"]


def test_the_reference_vector():
    item = msgspec.json.decode(VECTORS["item"], type=Item)
    assert reference(item.definition) == VECTORS["reference"]
    assert second_verifier.reference(b'{"name":"Rope"}') == VECTORS["reference"]


def test_the_page_lists_each_default_of_format_1():
    rows = re.findall(r"^\| (`.*`) \| `(.*)` \|$", PAGE.partition("### Format 1")[2], re.M)
    listed = {key: json.loads(value) for keys, value in rows for key in re.findall("`(.*?)`", keys)}
    assert listed == second_verifier.DEFAULTS


def test_the_sample_file_passes_both_verifiers(tmp_path, capsys):
    text = re.search(r"```ledger\n(.*?)```", PAGE, re.S)[1]
    (tmp_path / "sample.txt").write_text(text, "utf-8")
    verify_files([tmp_path / "sample.txt"])
    assert f"Head hash: {second_verifier.verify(text)}" in capsys.readouterr().out


def test_both_reject_the_same_biased_numbers():
    sides = 2**255 + 1  # so that nearly half of all attempts are thrown away
    for index in range(20):
        expected = second_verifier.face(SEED.secret, "1", index, sides)
        assert dice.derive(SEED, "1", index, sides) == expected


@pytest.mark.parametrize("sides", CRITICAL)
def test_each_die_size_is_uniform(sides):
    rolls = 12_000
    faces = Counter(dice.derive(SEED, str(n // 3), n % 3, sides) for n in range(rolls))
    assert sorted(faces) == list(range(1, sides + 1))
    expected = rolls / sides
    assert sum((seen - expected) ** 2 / expected for seen in faces.values()) < CRITICAL[sides]
