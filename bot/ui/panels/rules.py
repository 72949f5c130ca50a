"""Views of the rules in force: the settings, and the kinds of licence."""

from collections.abc import Iterator

from bot.engine.read_context import ReadContext
from bot.engine.registry import view
from bot.formats.denominations import write_denominations
from bot.model.state import Rules
from bot.model.text import plural, titled
from bot.rules.rule_set import rule_sets_on
from bot.rules.value.licences import KINDS, held_lines
from bot.ui.core.paging import Page, paged
from bot.ui.panels.party import gm_line
from bot.ui.render.escaping import escape, render_text
from bot.ui.render.receipts import paragraphs

SHARED_HOUSE_RULES = ("carrying", "oversight", "buying", "catalogue")


@view
def settings(ctx: ReadContext, page: int) -> Page:
    state, rules = ctx.state, ctx.state.rules
    rule_sets = rule_sets_on(rules)
    house_rules = [*SHARED_HOUSE_RULES, *(name for each in rule_sets for name in each.house_rules)]
    house_rules += ["clock", "pace"] * (rules.clock == "real")
    lines = paragraphs(
        [f"**{each.name}**: {each.game}" for each in rule_sets if each.game],
        [f"{escape(name)}: **{getattr(rules, name)}**" for name in house_rules],
        list(map(escape, _resource_lines(rules))),
        [
            gm_line(ctx.campaign),
            "Channels: " + ", ".join(f"<#{channel}>" for channel in state.channels),
            f"Log channel: {f'<#{state.log_channel}>' if state.log_channel else 'none'}",
            f"Seed {state.seed} has SHA-256 `{state.commitment}`",
        ],
    )
    return paged(f"Rules of {escape(ctx.campaign.name)}", lines, page)


@view(rule_set="value")
def licences(ctx: ReadContext, page: int, character: str | None) -> Page:
    holder = ctx.active_character() if character is None else ctx.find_character(character)
    held = list(map(escape, held_lines(ctx.state, holder))) if holder else []
    kinds = [
        f"**{titled(kind)}**: Value {licence_terms.value}, {plural(licence_terms.days, 'day')}; "
        f"black market +{licence_terms.black_market}. For {licence_terms.holders}."
        for kind, licence_terms in KINDS.items()
    ]
    lines = paragraphs(
        [f"**Held by {render_text(ctx.campaign, holder)}**", *(held or ["None yet."])]
        if holder
        else [],
        kinds,
        [
            "To apply, give /licence an item or a kind. With expedite, a High Society check may "
            "turn the days into hours."
        ],
    )
    return paged("Licences", lines, page)


def _resource_lines(rules: Rules) -> Iterator[str]:
    if rules.uses("coins"):
        yield f"Money: {write_denominations(rules.denominations)}"
    for counter in rules.counters:
        yield f"Counter: {counter.name}" + (" (tradable)" if counter.tradable else "")
