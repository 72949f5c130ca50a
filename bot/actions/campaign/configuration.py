"""Setting a campaign up: its rules, its channels and its GMs."""

from collections.abc import Collection, Mapping
from typing import Literal

from bot.engine.action_context import Turn
from bot.engine.read_context import Caller
from bot.model import limits
from bot.model.campaign import TITLE, Text
from bot.model.frozen import Frozen, replace, with_key, without
from bot.model.outcome import Outcome, Ruling, sentences
from bot.model.refusals import NoCampaign, Refusal, within
from bot.model.state import PRESETS, Preset, Table
from bot.model.text import clean_name, listed, person_reference, text_reference
from bot.rules.economies import ECONOMIES, games_of

MOST_CHANNELS = 50
MOST_GMS = 25
RANGES = {"pool_limit": (6, 7), "sell_percent": (0, 100), "accessory_slots": (0, 10)}
ROLE_PINGS = (
    "Unless a GM role is mentionable, cards ping only the people known to hold it: those who "
    "have used the bot in this campaign."
)

ChannelAction = Literal["add", "remove", "log", "stop_log"]


class Member(Frozen):
    id: int
    name: str


class Role(Frozen):
    id: int
    is_mentionable: bool = False


class Channel(Frozen):
    id: int
    may_manage: bool
    takes_messages: bool


def campaign_name(typed: str) -> str:
    return clean_name(typed, "A campaign's name", limits.CAMPAIGN_NAME_LENGTH)


def require_channel_manager(caller: Caller) -> None:
    if not caller.manages_channel:
        raise Refusal("That is for someone with Manage Channels here.")


def create_campaign(
    turn: Turn,
    name: str,
    preset: Preset = "mixed",
    gm: Member | Role | None = None,
    founder: Member | None = None,
) -> Ruling:
    """`founder` is who asked for it, where the caller only approves."""
    require_channel_manager(turn.caller)
    first_gm = turn.enrol(founder.id, founder.name) if founder else turn.person
    turn.write(campaign_name(name), author=first_gm)  # the first text, so it is the title
    table = replace(turn.table, rules=PRESETS[preset], gms={first_gm: True})
    if gm:
        table = _with_gm(turn, table, gm, True)
    notes = sentences(
        f"Rules: {preset}, from {games_of(table.rules)}.",
        f"GM: {listed(map(person_reference, table.gms))}{' and a role' if table.gm_roles else ''}.",
        _ping_warning(gm),
    )
    verdict = "Press Join to play"
    return Ruling(
        table, Outcome("campaign", f"{text_reference(TITLE)} begins", verdict, "good", notes=notes)
    )


def rename_campaign(turn: Turn, name: str) -> Ruling:
    turn.require_gm(or_server_manager=True)
    old, new = turn.campaign.texts[TITLE], campaign_name(name)
    if new == old.words:
        raise Refusal("That is already the campaign's name.")
    was, now = turn.write(old.words, author=old.author), turn.write(new)
    texts = with_key(turn.campaign.texts, TITLE, Text(new, turn.person))
    turn.campaign = replace(turn.campaign, texts=texts)
    headline = f"{text_reference(was)} is now called {text_reference(now)}"
    return Ruling(turn.table, Outcome("rules", headline))


def set_rules(
    turn: Turn,
    preset: Preset | None,
    economies: Mapping[str, bool],
    settings: Mapping[str, str | int],
) -> Ruling:
    turn.require_gm()
    rules = turn.table.rules
    if preset:
        chosen = PRESETS[preset]
        rules = replace(
            rules, economies=chosen.economies, carrying=chosen.carrying, criticals=chosen.criticals
        )
    on = tuple(name for name in ECONOMIES if economies.get(name, name in rules.economies))
    if not on:
        raise Refusal(f"A campaign needs at least one economy: {listed(ECONOMIES, 'or')}.")
    for name, (low, high) in RANGES.items():
        if name in settings:
            within(name, int(settings[name]), low, high)
    rules = replace(rules, economies=on, **settings)
    if rules == turn.table.rules:
        raise Refusal("Those are already the rules. /campaign rules, with no options, shows them.")
    hidden = [name for name in turn.table.rules.economies if name not in on]
    notes = sentences(
        bool(hidden) and f"What characters have under {listed(hidden)} is hidden, not lost."
    )
    return Ruling(
        replace(turn.table, rules=rules), Outcome("rules", "The rules change", notes=notes)
    )


def set_channel(
    turn: Turn, action: ChannelAction, channel: Channel, deleted: Collection[int] = ()
) -> Ruling:
    """The same entry drops `deleted`, the channels and roles that the server no longer has."""
    turn.require_gm(or_server_manager=True)
    if not turn.table.channels:
        raise NoCampaign
    table = without_deleted(turn.table, deleted)
    if not table.gms and not table.gm_roles:  # the last stays until /campaign gm names another
        table = replace(table, gm_roles=turn.table.gm_roles)
    if action in ("add", "log") and not channel.may_manage:
        raise Refusal("That needs Manage Channels in the channel that you named.")
    if action == "log" and not channel.takes_messages:
        raise Refusal("The log needs a channel that takes messages, not a category or a forum.")
    match action:
        case "add":
            if len(table.channels) >= MOST_CHANNELS:
                raise Refusal(
                    f"A campaign has at most {MOST_CHANNELS} channels. Add their category instead."
                )
            table = replace(table, channels=with_key(table.channels, channel.id, True))
        case "remove":
            table = replace(table, channels=without(table.channels, channel.id))
            if not table.channels:
                raise Refusal(
                    "That is the campaign's only channel. Add another first, or use "
                    "/campaign delete."
                )
        case "log" | "stop_log":
            table = replace(table, log_channel=str(channel.id) if action == "log" else None)
    if table == turn.table:
        raise Refusal("That would change nothing. /campaign rules shows the campaign's channels.")
    return Ruling(table, Outcome("rules", "The campaign's channels change"))


def set_gm(
    turn: Turn, action: Literal["add", "remove"], who: Member | Role, deleted: Collection[int] = ()
) -> Ruling:
    """The same entry drops the roles in `deleted`."""
    turn.require_gm(or_server_manager=True)
    table = _with_gm(turn, turn.table, who, action == "add")
    table = replace(table, gm_roles=without_deleted(table, deleted).gm_roles)
    if table == turn.table:
        raise Refusal(
            "They are already a GM." if action == "add" else "They are not a GM of this campaign."
        )
    table = replace(table, gms=dict.fromkeys(turn.campaign.remembered(table.gms), True))
    if not 0 < len(table.gms) + len(table.gm_roles) <= MOST_GMS:
        remedy = "Remove one first" if action == "add" else "Appoint another first"
        raise Refusal(
            f"A campaign has from 1 to {MOST_GMS} GMs, counting each role as one. {remedy}."
        )
    notes = sentences(action == "add" and _ping_warning(who))
    return Ruling(table, Outcome("rules", "The campaign's GMs change", notes=notes))


def _ping_warning(gm: Member | Role | None) -> str:
    return ROLE_PINGS if isinstance(gm, Role) and not gm.is_mentionable else ""


def without_deleted(table: Table, deleted: Collection[int]) -> Table:
    return replace(
        table,
        channels={channel: True for channel in table.channels if channel not in deleted},
        gm_roles={role: True for role in table.gm_roles if role not in deleted},
        log_channel=None if int(table.log_channel or 0) in deleted else table.log_channel,
    )


def _with_gm(turn: Turn, table: Table, who: Member | Role, is_gm: bool) -> Table:
    field, key = (
        ("gm_roles", who.id) if isinstance(who, Role) else ("gms", turn.enrol(who.id, who.name))
    )
    held = getattr(table, field)
    return replace(table, **{field: with_key(held, key, True) if is_gm else without(held, key)})
