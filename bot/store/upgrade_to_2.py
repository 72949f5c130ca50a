"""Moving a database's rows from format 1 to format 2, as raw JSON. No entry's bytes change."""

import re
import sqlite3
from collections.abc import Iterator
from typing import Any

from msgspec import DecodeError, Raw, json

from bot.ledger.references import extract
from bot.ledger.written import is_top_level, read_change, time_of
from bot.store.packing import pack

HUGE_BYTES = 2**16  # an entry larger than this gets an outline
_ENTRIES_PER_STEP = 1_000
_SHEET_COLLECTIONS = ("licences", "orders", "investments")
_GM_KINDS = re.compile("^ k:(?:loot|set|improve) ")  # only a GM made these, so they get that topic

Progress = tuple[str, int, int]  # what is counted, how many are done, and how many there are


def move_rows(database: sqlite3.Connection) -> Iterator[Progress]:
    """Runs within the transaction that made the new tables."""
    ids = [each for (each,) in database.execute("SELECT id FROM campaigns")]
    for done, campaign_id in enumerate(ids, 1):
        _move_state(database, campaign_id)
        yield "campaigns", done, len(ids)
    yield from _move_entries(database)
    for table in ("old_entries", "packs", "characters"):
        database.execute(f"DROP TABLE {table}")


def _move_state(database: sqlite3.Connection, campaign_id: int) -> None:
    definitions: dict[str, bytes] = {}
    rows = (
        (
            campaign_id,
            collection,
            key,
            position,
            json.encode(extract(own_json, definitions)).decode(),
        )
        for position, (collection, key, own_json) in enumerate(_members(database, campaign_id))
    )
    for row in rows:
        database.execute("INSERT INTO members VALUES (?, ?, ?, ?, ?)", row)
        for reference, body in definitions.items():
            database.execute(
                "INSERT INTO fragments VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                (campaign_id, reference, pack(body)),
            )
        definitions.clear()


def _members(database: sqlite3.Connection, campaign_id: int) -> Iterator[tuple[str, str, Any]]:
    """Each one's collection, id and state. They are taken out of the campaign's own row."""
    ((own,),) = database.execute("SELECT state FROM campaigns WHERE id = ?", (campaign_id,))
    state = json.decode(own)
    yield from (("lots", key, lot) for key, lot in state.pop("lots", {}).items())
    database.execute(
        "UPDATE campaigns SET state = ? WHERE id = ?", (json.encode(state), campaign_id)
    )
    for who, own_json, stacks in database.execute(
        "SELECT id, characters.state, packs.state FROM characters JOIN packs "
        "USING (campaign_id, id) WHERE campaign_id = ? ORDER BY id",
        (campaign_id,),
    ):
        sheet = json.decode(own_json)
        collections = {name: sheet.pop(name, {}) for name in _SHEET_COLLECTIONS}
        yield "characters", str(who), sheet
        for name, members in (collections | {"pack": json.decode(stacks)}).items():
            yield from ((f"characters/{who}/{name}", key, each) for key, each in members.items())


def _move_entries(database: sqlite3.Connection) -> Iterator[Progress]:
    ((total,),) = database.execute("SELECT count(*) FROM old_entries")
    time = time_of(0)
    old = database.execute(
        "SELECT rowid, campaign_id, number, interaction_id, topics, receipt, hash FROM old_entries "
        "ORDER BY campaign_id, number"
    )
    for done, (rowid, campaign_id, number, interaction, topics, receipt, stated) in enumerate(
        old, 1
    ):
        time = time if interaction is None else time_of(interaction)  # a restore has no time
        with database.blobopen("old_entries", "body", rowid, readonly=True) as blob:
            body = blob.read()
        columns = _GM_KINDS.sub(r"\g<0>gm ", topics), receipt, bytes.fromhex(stated)
        short = _outline(body) if len(body) > HUGE_BYTES else None
        database.execute(
            "INSERT INTO entries (campaign_id, number, interaction_id, time, topics, receipt, "
            "hash, outline, body) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (campaign_id, number, interaction, time, *columns, short and pack(short), pack(body)),
        )
        if b'{"key":"commitment"' in (short or body):
            _note_commitment(database, campaign_id, number)
        if done % _ENTRIES_PER_STEP == 0 or done == total:
            yield "entries", done, total


def _outline(body: bytes) -> bytes | None:
    """None for a damaged entry, which is moved as it is, for `lootledger doctor` to name."""
    try:
        entry: dict[str, Any] = json.decode(body, type=dict[str, Raw])
        changes = json.decode(entry.get("changes", b""), type=list[Raw])
        kept = [change for change in changes if is_top_level(read_change(change).key)]
    except DecodeError:
        return None
    return json.encode(entry | {"changes": kept})


def _note_commitment(database: sqlite3.Connection, campaign_id: int, number: int) -> None:
    """Entries come in order, and each that commits after the first commits to the next seed."""
    if number > 1:
        database.execute(
            "UPDATE seeds SET entry = :number WHERE campaign_id = :campaign AND id = "
            "(SELECT min(id) FROM seeds WHERE campaign_id = :campaign AND id > 1 AND entry = 1)",
            {"number": number, "campaign": campaign_id},
        )
