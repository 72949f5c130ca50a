"""A verifier written from docs/checking-rolls.md, with only the standard library."""

import hmac
import json
from hashlib import blake2b, sha256

SIZES = {"search": (2, 10), "licence": (6, 20)}


def face(seed, interaction, index, sides):
    attempt = 0
    while True:
        mac = hmac.digest(seed, f"{interaction}:{index}:{attempt}".encode(), "sha256")
        n = int.from_bytes(mac, "big")
        if n < 2**256 - 2**256 % sides:
            return n % sides + 1
        attempt += 1


def fingerprint(item):
    text = json.dumps(item, separators=(",", ":"), ensure_ascii=False)
    return blake2b(text.encode(), digest_size=8).hexdigest()


def verify(text):
    """The head hash of a ledger in one part. Raises AssertionError if a check fails."""
    signature, *lines = filter(None, map(str.strip, text.removeprefix("\ufeff").split("\n")))
    assert signature == "lootledger ledger 1"
    fields = {"head": [], "seed": [], "balances": [], "entry": []}
    for word, rest in (line.split(" ", 1) for line in lines):
        fields[word].append(rest)
    seeds = {int(number): bytes.fromhex(seed) for number, seed in map(str.split, fields["seed"])}

    state, previous, interactions, committed = {}, "0" * 64, set(), set()
    for number, line in enumerate(fields["entry"], 1):
        stated_number, stated_hash, body = line.split(" ", 2)
        assert sha256(body.encode()).hexdigest() == stated_hash
        entry = json.loads(body)
        assert int(stated_number) == entry["number"] == number
        assert entry["previous"] == previous
        previous, in_force = stated_hash, state.get("seed")

        for change in entry["changes"]:
            assert state.pop(change["key"], None) == change["before"]
            if change["after"] is not None:
                state[change["key"]] = change["after"]
            if "/pack/" in change["key"]:
                assert change["key"].endswith("/" + fingerprint(change.get("item")))

        commits = any(change["key"] == "commitment" for change in entry["changes"])
        if number == 1:
            assert commits
            assert entry["seed"] == state["seed"]
        else:
            assert entry["seed"] == in_force == state["seed"] - commits
        assert entry["seed"] in seeds
        if commits and state["seed"] in seeds:
            assert sha256(seeds[state["seed"]]).hexdigest() == state["commitment"]
            committed.add(state["seed"])

        interaction, outcome = entry["interaction"], entry["outcome"]
        assert interaction is None or interaction not in interactions
        interactions.add(interaction)
        dice = [die for step in outcome.get("steps", []) for die in step.get("dice", [])]
        for index, die in enumerate(dice):
            assert interaction is not None
            assert number > 1
            assert die["sides"] in SIZES.get(outcome["kind"], (2, 4, 6, 8, 10, 12, 20, 100))
            assert die["face"] == face(seeds[entry["seed"]], interaction, index, die["sides"])

    assert fields["head"] == [f"{number} {previous}"]
    assert commits
    assert [state] == list(map(json.loads, fields["balances"]))
    assert committed == set(seeds)
    return previous
