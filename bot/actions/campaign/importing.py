"""Opening an export as a new campaign. Nothing in the file is trusted."""

import re
import unicodedata
from collections.abc import Iterable
from io import BytesIO
from typing import IO

import msgspec

from bot.actions.campaign.configuration import require_channel_manager
from bot.actions.campaign.exporting import figures
from bot.actions.campaign.import_checks import require_sound
from bot.engine.action_context import ActionContext
from bot.engine.registry import action
from bot.formats.export.json_stream import MB, Malformed
from bot.formats.export.reader import ExportReader, Shown
from bot.formats.export.schema import COLLECTIONS
from bot.ledger.references import Referrer
from bot.model import size
from bot.model.campaign import TITLE, Campaign, Text
from bot.model.cards import Request
from bot.model.frozen import replace, with_key
from bot.model.items import ItemDefinition
from bot.model.outcome import Outcome, RuleResult, sentences
from bot.model.refusals import Refusal
from bot.model.text import plural, quoted, text_reference

MAX_FILE_BYTES = 25 * MB
MAX_PIECES = 10

_NUMBER = re.compile(rb"(?<![0-9a-f])[0-9]{1,12}(?![0-9a-f])")  # and not part of a hash


def require_small(file_bytes: int) -> None:
    if file_bytes > MAX_FILE_BYTES:
        raise Refusal(
            f"A file to import can be at most {MAX_FILE_BYTES // MB} MB, and this one is "
            f"{file_bytes / MB:.0f} MB. Send its first part, as it was downloaded."
        )


def read_export(source: IO[bytes] | bytes) -> Campaign:
    """The campaign in the file, with no id or seed yet. Slow on a big one, so use a thread."""
    file = BytesIO(source) if isinstance(source, bytes) else source
    reader = ExportReader(file)
    try:
        campaign = reader.read()
    except (Malformed, msgspec.ValidationError, RecursionError, UnicodeError) as error:
        place = f", at or after {quoted(reader.key)}" if reader.key else ""
        cause = str(error)[:200].rstrip(".") + place
        raise Refusal(f"This is not a whole file from /campaign export: {cause}.") from None
    try:
        require_sound(campaign, len(reader.shown), reader.definitions)
    except Refusal:
        _require_composed(reader.definitions)
        raise
    for shown in reader.shown:
        _require_unedited(campaign, shown)
    if reader.heading["name"] != campaign.name:
        raise Refusal("The campaign's name was edited in the file. Import it as it was exported.")
    return _without_unused(campaign)


def _require_composed(definitions: Iterable[ItemDefinition]) -> None:
    """It only explains a fault, since 1.0.0 itself could store an accent apart from its letter."""
    for definition in definitions:
        if not unicodedata.is_normalized("NFC", msgspec.json.encode(definition).decode()):
            raise Refusal(
                f"The accents in the item {quoted(definition.name)} are stored apart from their "
                "letters (Unicode NFD), as some programs save text, so the file no longer matches "
                "its hashes. Import it as it was downloaded, or save it in the form NFC."
            )


def _require_unedited(campaign: Campaign, shown: Shown) -> None:
    """An older release may have shown fewer figures."""
    sheet = shown.sheet
    true = figures(campaign, sheet)
    if not shown.has_true_items or true | shown.figures != true:
        raise Refusal(
            f"The figures for {quoted(campaign.words(sheet.id))} were edited, and disagree with "
            "its sheet. Import the file as it was exported, then use /character edit."
        )


def _without_unused(campaign: Campaign) -> Campaign:
    """Old versions of homebrew go, and so do the old ledger's texts if room is short."""
    in_force = {number: campaign.definitions[number] for number in campaign.state.homebrew}
    campaign = replace(campaign, definitions=in_force)
    if not size.is_fuller_than(0.5, campaign):
        return campaign
    return replace(campaign, texts=_texts_in_use(campaign))


def _texts_in_use(campaign: Campaign) -> dict[int, Text]:
    """Any number in the state may be a text's id, so a new field cannot lose its text."""
    others = (getattr(campaign, name) for name in COLLECTIONS.keys() - {"texts", "definitions"})
    unused, referrer = campaign.texts.keys() - {TITLE}, Referrer()
    for value in (campaign.state.shared, *campaign.state.characters.values(), *others):
        written = msgspec.json.encode(referrer.refer(value))
        unused.difference_update(map(int, _NUMBER.findall(written)))
    return {number: text for number, text in campaign.texts.items() if number not in unused}


@action
def import_campaign(ctx: ActionContext, old: Campaign) -> RuleResult:
    require_channel_manager(ctx.caller)
    blank, same_server = ctx.state, old.guild_id == ctx.caller.guild_id
    kept = old if same_server else _without_roles(old)
    ctx.campaign = replace(ctx.campaign, **{name: getattr(kept, name) for name in COLLECTIONS})
    ctx.person = ctx.register_person(ctx.caller.user_id, ctx.caller.name)
    state = replace(
        kept.state,
        gms=with_key(old.state.gms, ctx.person, True),
        channels=blank.channels,
        log_channel=None,
        expeditions={
            number: replace(each, channel=None) for number, each in old.state.expeditions.items()
        },
        shops={number: replace(each, channel=None) for number, each in old.state.shops.items()},
        seed=blank.seed,
        commitment=blank.commitment,
    )
    notes = sentences(
        f"Its old ledger ended at #{old.head.number}, with hash {old.head.hash}.",
        bool(old.state.gm_roles)
        and not same_server
        and "GM roles belong to the old server. Appoint new ones with /campaign gm.",
        (len(old.state.channels) > 1 or bool(old.state.log_channel))
        and "Add other channels again with /campaign channel.",
        bool(old.state.expeditions) and "Give each expedition a thread with /expedition move.",
        any(shop.channel for shop in old.state.shops.values())
        and "Every shop now trades everywhere. Tie one to a channel again with /shop edit.",
    )
    verdict = f"Imported, with {plural(len(state.people), 'character')}"
    return RuleResult(
        state,
        Outcome("import", f"{text_reference(TITLE)} continues here", verdict, "good", notes=notes),
    )


def _without_roles(campaign: Campaign) -> Campaign:
    """A person's id is the same on every server, but a role's means nothing on another."""
    return replace(
        campaign,
        state=replace(campaign.state, gm_roles={}),
        people={number: replace(person, roles=()) for number, person in campaign.people.items()},
        cards={
            key: replace(card, roles=()) if isinstance(card, Request) else card
            for key, card in campaign.cards.items()
        },
    )
