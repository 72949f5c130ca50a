"""Views of the rules in force: the settings, and the kinds of licence."""

from bot.engine.read_context import ReadContext
from bot.model.text import plural, titled
from bot.rules.economies import in_use
from bot.rules.value.licences import KINDS
from bot.ui.core.paging import Page, paged
from bot.ui.panels.party import gm_line
from bot.ui.panels.sheet import licence_lines
from bot.ui.render.escaping import escape, render_text
from bot.ui.render.receipts import paragraphs

# Each house rule, and the module that it bears on.
HOUSE_RULES = {
    "carrying": None,
    "oversight": None,
    "criticals": "goods",
    "pool_limit": "score",
    "sell_percent": "coins",
    "accessory_slots": "weight",
}


def settings(ctx: ReadContext, page: int) -> Page:
    state, rules = ctx.state, ctx.state.rules
    lines = paragraphs(
        [f"**{economy.name}**: {economy.game}" for economy in in_use(rules)],
        [
            f"{escape(name)}: **{getattr(rules, name)}**"
            for name, module in HOUSE_RULES.items()
            if rules.uses(module)
        ],
        [
            gm_line(ctx.campaign),
            "Channels: " + ", ".join(f"<#{channel}>" for channel in state.channels),
            f"Log channel: {f'<#{state.log_channel}>' if state.log_channel else 'none'}",
            f"Seed {state.seed} has SHA-256 `{state.commitment}`",
        ],
    )
    return paged(f"Rules of {escape(ctx.campaign.name)}", lines, page)


def licences(ctx: ReadContext, page: int, character: str | None) -> Page:
    ctx.state.rules.require("value")
    holder = ctx.active_character() if character is None else ctx.find_character(character)
    held = list(licence_lines(ctx.state, holder)) if holder else []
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
