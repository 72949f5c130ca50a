"""Views of the rules in force: the settings, and the kinds of licence."""

from bot.engine.read_context import Seat
from bot.model.text import plural, titled
from bot.rules.economies import in_use
from bot.rules.value.licences import KINDS
from bot.ui.core.paging import Page, paged
from bot.ui.panels.party import gm_line
from bot.ui.panels.sheet import licence_lines
from bot.ui.render.escaping import escape, say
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


def settings(seat: Seat, page: int) -> Page:
    table, rules = seat.table, seat.table.rules
    lines = paragraphs(
        [f"**{economy.name}**: {economy.game}" for economy in in_use(rules)],
        [
            f"{escape(name)}: **{getattr(rules, name)}**"
            for name, module in HOUSE_RULES.items()
            if rules.uses(module)
        ],
        [
            gm_line(seat.campaign),
            "Channels: " + ", ".join(f"<#{channel}>" for channel in table.channels),
            f"Log channel: {f'<#{table.log_channel}>' if table.log_channel else 'none'}",
            f"Seed {table.seed} has SHA-256 `{table.commitment}`",
        ],
    )
    return paged(f"Rules of {escape(seat.campaign.name)}", lines, page)


def licences(seat: Seat, page: int, character: str | None) -> Page:
    seat.table.rules.require("value")
    holder = seat.active_character() if character is None else seat.anyone(character)
    held = list(licence_lines(seat.table, holder)) if holder else []
    kinds = [
        f"**{titled(kind)}**: Value {grounds.value}, {plural(grounds.days, 'day')}; "
        f"black market +{grounds.black_market}. For {grounds.holders}."
        for kind, grounds in KINDS.items()
    ]
    lines = paragraphs(
        [f"**Held by {say(seat.campaign, holder)}**", *(held or ["None yet."])] if holder else [],
        kinds,
        [
            "To apply, give /licence an item or a kind. With expedite, a High Society check may "
            "turn the days into hours."
        ],
    )
    return paged("Licences", lines, page)
