"""A change to a campaign, as the rows that store it."""

from collections.abc import Iterator, Mapping

from msgspec import json

from bot.ledger.entries import Sealed
from bot.ledger.topics import topics_of
from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.frozen import replace
from bot.store.writer import Statement

# Each of these tables holds one of a campaign's mappings, as (campaign_id, id, state).
_MAPPINGS = ("people", "texts", "definitions", "cards")
_KEYED = ("characters", "packs", *_MAPPINGS)
_PUT = {
    name: f"INSERT INTO {name} (campaign_id, id, state) VALUES (?, ?, ?) "
    "ON CONFLICT DO UPDATE SET state = excluded.state"
    for name in _KEYED
}
_DROP = {name: f"DELETE FROM {name} WHERE campaign_id = ? AND id = ?" for name in _KEYED}
_PUT_CAMPAIGN = (
    "INSERT INTO campaigns VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET state = excluded.state"
)
_APPEND = "INSERT INTO entries VALUES (?, ?, ?, ?, NULL, ?, ?)"


def statements(before: Campaign | None, after: Campaign, sealed: Sealed | None) -> list[Statement]:
    """What turns the stored `before` into `after`. Untouched values are the same objects."""
    rows: list[Statement] = []
    if before is None or before.table.shared != after.table.shared:
        rows.append((_PUT_CAMPAIGN, (after.id, after.guild_id, json.encode(after.table.shared))))
        rows += _channels(before.table.channels if before else {}, after)
    if before is None or before.seed is not after.seed:
        rows.append(
            ("INSERT INTO seeds VALUES (?, ?, ?)", (after.id, after.table.seed, after.seed.secret))
        )
    rows += _characters(before.table.characters if before else {}, after)
    for name in _MAPPINGS:
        was, now = getattr(before, name, {}), getattr(after, name)
        if was is not now:
            rows += [
                (_PUT[name], (after.id, key, json.encode(value)))
                for key, value in now.items()
                if was.get(key) is not value
            ]
            rows += [(_DROP[name], (after.id, key)) for key in was.keys() - now.keys()]
    if sealed:
        entry = sealed.entry
        interaction = int(entry.interaction) if entry.interaction else None
        topics = f" {' '.join(topics_of(entry))} "
        rows.append(
            (_APPEND, (after.id, entry.number, interaction, topics, sealed.hash, sealed.body))
        )
    return rows


def _characters(was: Mapping[int, Character], after: Campaign) -> Iterator[Statement]:
    now = after.table.characters
    for who, character in now.items():
        old = was.get(who)
        if old is not character:
            yield _PUT["characters"], (after.id, who, json.encode(replace(character, pack={})))
            if old is None or old.pack is not character.pack:
                yield _PUT["packs"], (after.id, who, json.encode(character.pack))
    for who in was.keys() - now.keys():
        yield from ((_DROP[name], (after.id, who)) for name in ("characters", "packs"))


def _channels(was: Mapping[int, bool], after: Campaign) -> Iterator[Statement]:
    for channel in was.keys() - after.table.channels.keys():
        yield "DELETE FROM channels WHERE id = ?", (channel,)
    for channel in after.table.channels.keys() - was.keys():
        yield "INSERT INTO channels VALUES (?, ?)", (channel, after.id)
