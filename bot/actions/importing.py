"""Opening an export as a new campaign. Nothing in the file is trusted."""

import gzip
import zlib
from io import BytesIO
from typing import Any

import msgspec

from bot.actions.campaigns import require_channel_manager
from bot.actions.exporting import FORMAT, summary
from bot.actions.import_checks import require_sound
from bot.actions.turn import Turn
from bot.catalogue.encoding import decode
from bot.model.campaign import TITLE, Campaign, Head, Person, Seed, Text
from bot.model.cards import Card
from bot.model.character import Character
from bot.model.frozen import replace, with_key
from bot.model.items import Spec
from bot.model.outcome import Outcome, Ruling, sentences
from bot.model.refusals import Refusal
from bot.model.table import Table
from bot.model.text import plural, quoted, text_reference

MOST_BYTES = 25 * 2**20
MOST_UNPACKED_BYTES = 100 * 2**20


class _Version(msgspec.Struct):
    format: int
    part: int = 1


class _Contents(msgspec.Struct):
    name: str
    server: int
    head: Head
    stash: msgspec.Raw
    characters: list[msgspec.Raw]
    table: Table
    people: dict[int, Person]
    texts: dict[int, Text]
    definitions: dict[int, Spec]
    cards: dict[str, Card]


def require_small(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(
            f"An export can be at most 25 MB, and this file is {size / 2**20:.0f} MB. Send only "
            "its first part."
        )


def read_export(data: bytes) -> Campaign:
    """The campaign in the file, with no id or seed yet. Slow on a big one, so use a thread."""
    text = decode(_unpacked(data))
    try:
        version = msgspec.json.decode(text, type=_Version)
        if version.format > FORMAT:
            raise Refusal(
                f"This export has format {version.format}, from a newer Lootledger. This one "
                f"reads up to format {FORMAT}."
            )
        if version.part != 1:
            raise Refusal(
                f"This is part {version.part}, which holds only old ledger entries. Send "
                "the first part."
            )
        contents = msgspec.json.decode(text, type=_Contents, strict=False)
        sheets, written = zip(*map(_split, (contents.stash, *contents.characters)), strict=True)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(
            f"This is not a whole file from /campaign export: {str(error)[:200]}."
        ) from None
    table = replace(contents.table, characters={sheet.id: sheet for sheet in sheets})
    campaign = Campaign(
        0,
        contents.server,
        table,
        Seed(b""),
        contents.head,
        contents.people,
        contents.texts,
        contents.definitions,
        contents.cards,
    )
    require_sound(campaign, len(sheets))
    for sheet, plain in zip(sheets, written, strict=True):
        if summary(campaign, sheet) != plain:
            raise Refusal(
                f"The figures for {quoted(campaign.words(sheet.id))} were edited, and disagree "
                "with its sheet. "
                "Import the file as it was exported, then use /character edit."
            )
    if contents.name != campaign.name:
        raise Refusal("The campaign's name was edited in the file. Import it as it was exported.")
    return campaign


def import_campaign(turn: Turn, old: Campaign) -> Ruling:
    require_channel_manager(turn.caller)
    blank, same_server = turn.table, old.guild_id == turn.caller.guild_id
    turn.campaign = replace(
        turn.campaign,
        people=old.people,
        texts=old.texts,
        definitions=old.definitions,
        cards=old.cards,
    )
    turn.person = turn.enrol(turn.caller.user_id, turn.caller.name)
    table = replace(
        old.table,
        gms=with_key(old.table.gms, turn.person, True),
        gm_roles=old.table.gm_roles if same_server else {},
        channels=blank.channels,
        log_channel=None,
        seed=blank.seed,
        commitment=blank.commitment,
    )
    notes = sentences(
        f"Its old ledger ended at #{old.head.number}, with hash {old.head.hash}.",
        bool(old.table.gm_roles)
        and not same_server
        and "GM roles belong to the old server. Appoint new ones with /campaign gm.",
        (len(old.table.channels) > 1 or bool(old.table.log_channel))
        and "Add other channels again with /campaign channel.",
    )
    verdict = f"Imported, with {plural(len(table.characters) - 1, 'character')}"
    return Ruling(
        table,
        Outcome("import", f"{text_reference(TITLE)} continues here", verdict, "good", notes=notes),
    )


def _split(raw: msgspec.Raw) -> tuple[Character, dict[str, Any]]:
    """A character as stored, and the plain figures beside it."""
    fields = msgspec.json.decode(raw, type=dict[str, msgspec.Raw])
    sheet = msgspec.json.decode(fields.pop("sheet", b"null"), type=Character)
    return sheet, {name: msgspec.json.decode(field) for name, field in fields.items()}


def _unpacked(data: bytes) -> bytes:
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        unpacked = gzip.GzipFile(fileobj=BytesIO(data)).read(MOST_UNPACKED_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise Refusal("The file is damaged: it could not be unpacked.") from None
    if len(unpacked) > MOST_UNPACKED_BYTES:
        raise Refusal("An export can be at most 100 MB once it is unpacked.")
    return unpacked
