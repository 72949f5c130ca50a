"""A verifier written from docs/checking-rolls.md, with only the standard library."""

import hmac
import json
import re
from hashlib import blake2b, sha256

SIZES = {"search": (2, 10), "licence": (6, 20)}
DEFAULTS = {
    "rules/carrying": "none",
    "rules/criticals": "natural",
    "rules/oversight": "open",
    "rules/pool_limit": 7,
    "rules/sell_percent": 50,
    "rules/accessory_slots": 2,
    "clock": 0,
    "seed": 1,
    "market_open": True,
    "battle": False,
    "stash_locked": False,
    "characters/N/role": "hero",
    "characters/N/feats": [],
} | {
    f"characters/N/{flag}": False
    for flag in ("retired", "fine_warned", "has_rolled_wealth", "trained", "strapped", "shares")
}


def face(seed, interaction, index, sides):
    attempt = 0
    while True:
        mac = hmac.digest(seed, f"{interaction}:{index}:{attempt}".encode(), "sha256")
        n = int.from_bytes(mac, "big")
        if n < 2**256 - 2**256 % sides:
            return n % sides + 1
        attempt += 1


def compact(value):
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False).encode()


def fingerprint(item):
    return blake2b(compact(item), digest_size=8).hexdigest()


def reference(fragment):
    return sha256(fragment).hexdigest()[:32]


def with_specs(value, kind, swap):
    """The value with each `spec` member of this kind swapped, at any depth."""
    if isinstance(value, list):
        return [with_specs(each, kind, swap) for each in value]
    if not isinstance(value, dict):
        return value
    return {
        name: swap(each)
        if name == "spec" and isinstance(each, kind)
        else with_specs(each, kind, swap)
        for name, each in value.items()
    }


class Books:
    """The checks that need no seed."""

    def __init__(self, fragments):
        self.fragments, self.state, self.format = fragments, {}, 1
        self.number, self.previous = 0, "0" * 64

    def move_to(self, version):
        assert self.format <= version <= 2
        if version > self.format:
            self.state = {
                key: with_specs(value, dict, lambda definition: reference(compact(definition)))
                for key, value in self.state.items()
                if value != DEFAULTS.get(re.sub(r"^characters/\d+", "characters/N", key))
            }
        self.format = version

    def fragment(self, wanted):
        assert wanted in self.fragments
        body = self.fragments[wanted]
        assert body == b"null" or reference(body) == wanted
        return json.loads(body)

    def in_full(self, value):
        """None if a definition that it needs is withheld."""
        found = []
        full = with_specs(value, str, lambda each: found.append(self.fragment(each)) or found[-1])
        return None if None in found else full

    def enter(self, stated_hash, body):
        """The entry, with all its changes."""
        assert sha256(body).hexdigest() == stated_hash
        entry = json.loads(body)
        assert (entry["number"], entry["previous"]) == (self.number + 1, self.previous)
        self.number, self.previous = entry["number"], stated_hash
        self.move_to(entry.get("format", 1))
        for more in map(self.fragment, entry.get("more", [])):
            assert more is not None
            entry["changes"] += more
        for change in entry["changes"]:
            key, after, item = change["key"], change.get("after"), change.get("item")
            assert self.state.pop(key, None) == change.get("before")
            if after is not None:
                self.in_full(after)
                self.state[key] = after
            assert item is not None or "/pack/" not in key
            if item := self.in_full(item):
                assert key.endswith("/" + fingerprint(item))
        return entry


def check_dice(entry, seed):
    outcome, interaction = entry["outcome"], entry.get("interaction")
    dice = [die for step in outcome.get("steps", []) for die in step.get("dice", [])]
    for index, die in enumerate(dice):
        assert interaction is not None
        assert entry["number"] > 1
        assert 1 <= die["sides"] <= 2**256
        if "format" not in entry:
            assert die["sides"] in SIZES.get(outcome["kind"], (2, 4, 6, 8, 10, 12, 20, 100))
        assert die["face"] == face(seed, interaction, index, die["sides"])


def verify(text):
    """The head hash of a ledger in one part. Raises AssertionError if a check fails."""
    signature, *lines = filter(None, map(str.strip, text.removeprefix("\ufeff").split("\n")))
    assert signature in ("lootledger ledger 1", "lootledger ledger 2")
    fields = {"head": [], "seed": [], "balances": [], "fragment": [], "entry": []}
    for word, rest in (line.split(" ", 1) for line in lines):
        fields[word].append(rest)
    seeds = {int(number): bytes.fromhex(seed) for number, seed in map(str.split, fields["seed"])}
    books = Books({line[:32]: line[33:].encode() for line in fields["fragment"]})

    interactions, committed = set(), set()
    for number, line in enumerate(fields["entry"], 1):
        stated_number, stated_hash, body = line.split(" ", 2)
        assert int(stated_number) == number
        in_force = books.state.get("seed", 1)
        entry = books.enter(stated_hash, body.encode())
        seed = books.state.get("seed", 1)

        commits = any(change["key"] == "commitment" for change in entry["changes"])
        if number == 1:
            assert commits
            assert entry["seed"] == seed
        else:
            assert entry["seed"] == in_force == seed - commits
        assert entry["seed"] in seeds
        if commits and seed in seeds:
            assert sha256(seeds[seed]).hexdigest() == books.state["commitment"]
            committed.add(seed)

        interaction = entry.get("interaction")
        assert interaction is None or interaction not in interactions
        interactions.add(interaction)
        check_dice(entry, seeds[entry["seed"]])
        if "format" in entry:
            assert "time" in entry
            if interaction is not None:
                assert entry["time"] == (int(interaction) // 2**22 + 1420070400000) // 1000

    assert fields["head"] == [f"{books.number} {books.previous}"]
    assert commits
    books.move_to(int(signature[-1]))
    closing = [pair for line in fields["balances"] for pair in json.loads(line).items()]
    assert sorted(closing, key=lambda pair: pair[0]) == sorted(books.state.items())
    assert committed == set(seeds)
    return books.previous
