"""Setting a campaign up: its name, its rules and its GMs."""

from collections.abc import Collection, Mapping
from typing import Literal

from bot.actions.campaign.channels import without_deleted
from bot.actions.campaign.resources import confirm_recount
from bot.actions.campaign.rule_change_warnings import with_stranded_noted
from bot.engine.action_context import ActionContext
from bot.engine.read_context import Caller
from bot.engine.registry import action
from bot.model import limits
from bot.model.campaign import TITLE, Text
from bot.model.frozen import replace, with_key, without
from bot.model.members import Member, Role
from bot.model.money import GOLD_SILVER_COPPER
from bot.model.outcome import Outcome, RuleResult, sentences
from bot.model.refusals import Refusal, within
from bot.model.state import PRESETS, GameState, Preset
from bot.model.text import clean_name, listed, person_reference, text_reference
from bot.rules.buying.economies import games_of
from bot.rules.rule_set import ECONOMIES, house_rule_ranges
from bot.rules.time import real_clock

MAX_GMS = 25
ROLE_PINGS = (
    "Unless a GM role is mentionable, cards ping only the people known to hold it: those who "
    "have used the bot in this campaign."
)


def campaign_name(typed: str) -> str:
    return clean_name(typed, "A campaign's name", limits.MAX_CAMPAIGN_NAME_LENGTH)


def require_channel_manager(caller: Caller) -> None:
    if not caller.manages_channel:
        raise Refusal("That is for someone with Manage Channels here. Ask one of them.")


@action
def create_campaign(
    ctx: ActionContext,
    name: str,
    preset: Preset = "mixed",
    gm: Member | Role | None = None,
    founder: Member | None = None,
) -> RuleResult:
    """`founder` is who asked for it, where the caller only approves."""
    require_channel_manager(ctx.caller)
    first_gm = ctx.register_person(founder.id, founder.name) if founder else ctx.person
    ctx.store_text(campaign_name(name), author=first_gm)  # the first text, so it is the title
    state = replace(ctx.state, rules=PRESETS[preset], gms={first_gm: True})
    if gm:
        state = _with_gm(ctx, state, gm, True)
    notes = sentences(
        f"Rules: {preset}, from {games_of(state.rules)}.",
        f"GM: {listed(map(person_reference, state.gms))}{' and a role' if state.gm_roles else ''}.",
        _ping_warning(gm),
    )
    verdict = "Press Join to play"
    return RuleResult(
        state, Outcome("campaign", f"{text_reference(TITLE)} begins", verdict, "good", notes=notes)
    )


@action
def rename_campaign(ctx: ActionContext, name: str) -> RuleResult:
    ctx.require_gm(or_server_manager=True)
    old, new = ctx.campaign.texts[TITLE], campaign_name(name)
    if new == old.words:
        raise Refusal("That is already the campaign's name.")
    was, now = ctx.store_text(old.words, author=old.author), ctx.store_text(new)
    texts = with_key(ctx.campaign.texts, TITLE, Text(new, ctx.person))
    ctx.campaign = replace(ctx.campaign, texts=texts)
    headline = f"{text_reference(was)} is now called {text_reference(now)}"
    return RuleResult(ctx.state, Outcome("rules", headline))


@action
def set_rules(
    ctx: ActionContext,
    preset: Preset | None,
    economies: Mapping[str, bool],
    settings: Mapping[str, str | int],
) -> RuleResult:
    ctx.require_gm()
    rules = ctx.state.rules
    if preset:
        chosen = PRESETS[preset]
        rules = replace(
            rules, economies=chosen.economies, carrying=chosen.carrying, criticals=chosen.criticals
        )
        if chosen.uses("coins") and rules.denominations in ((), GOLD_SILVER_COPPER):
            confirm_recount(ctx, chosen.denominations)  # coins that a GM named are kept
            rules = replace(rules, denominations=chosen.denominations)
    on = tuple(name for name in ECONOMIES if economies.get(name, name in rules.economies))
    if not on:
        raise Refusal(f"A campaign needs at least one economy: {listed(ECONOMIES, 'or')}.")
    for name, (low, high) in house_rule_ranges().items():
        if name in settings:
            within(f"The house rule {name}", int(settings[name]), low, high)
    rules = replace(rules, economies=on, **settings)
    if rules == ctx.state.rules:
        raise Refusal("Those are already the rules. /campaign rules, with no options, shows them.")
    hidden = [name for name in ctx.state.rules.economies if name not in on]
    notes = sentences(
        bool(hidden) and f"What characters have under {listed(hidden)} is hidden, not lost.",
        rules.clock == "real"
        and not settings.keys().isdisjoint(("clock", "pace"))
        and f"The clock runs by itself, at {real_clock.pace_text(rules)}.",
        rules.clock == "gm" and "pace" in settings and "The pace applies only under a real clock.",
    )
    state = real_clock.under(ctx.state, rules, ctx.caller.time)
    outcome = Outcome("rules", "The rules change", notes=notes)
    return with_stranded_noted(ctx, RuleResult(state, outcome))


@action
def set_gm(
    ctx: ActionContext,
    action: Literal["add", "remove"],
    who: Member | Role,
    deleted: Collection[int] = (),
) -> RuleResult:
    """The same entry drops the roles in `deleted`."""
    ctx.require_gm(or_server_manager=True)
    state = _with_gm(ctx, ctx.state, who, action == "add")
    state = replace(state, gm_roles=without_deleted(state, deleted).gm_roles)
    if state == ctx.state:
        raise Refusal(
            "They are already a GM." if action == "add" else "They are not a GM of this campaign."
        )
    state = replace(state, gms=dict.fromkeys(ctx.campaign.remembered(state.gms), True))
    if not 0 < len(state.gms) + len(state.gm_roles) <= MAX_GMS:
        remedy = "Remove one first" if action == "add" else "Appoint another first"
        raise Refusal(
            f"A campaign has from 1 to {MAX_GMS} GMs, counting each role as one. {remedy}."
        )
    notes = sentences(action == "add" and _ping_warning(who))
    return RuleResult(state, Outcome("rules", "The campaign's GMs change", notes=notes))


def _ping_warning(gm: Member | Role | None) -> str:
    return ROLE_PINGS if isinstance(gm, Role) and not gm.is_mentionable else ""


def _with_gm(ctx: ActionContext, state: GameState, who: Member | Role, is_gm: bool) -> GameState:
    field, key = (
        ("gm_roles", who.id)
        if isinstance(who, Role)
        else ("gms", ctx.register_person(who.id, who.name))
    )
    held = getattr(state, field)
    return replace(state, **{field: with_key(held, key, True) if is_gm else without(held, key)})
