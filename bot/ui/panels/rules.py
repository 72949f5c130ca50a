"""Views of the rules in force: the settings, and the kinds of licence."""

from collections.abc import Iterator

from bot.engine.read_context import ReadContext
from bot.engine.registry import view
from bot.model.text import plural, titled
from bot.queries.rules import Settings, licences_of, settings_of
from bot.ui.core.paging import Page, paged
from bot.ui.panels.party import gm_line
from bot.ui.render.escaping import escape, render_text
from bot.ui.render.receipts import paragraphs


@view
def settings(ctx: ReadContext, page: int) -> Page:
    found = settings_of(ctx)
    lines = paragraphs(
        [f"**{name}**: {game}" for name, game in found.games.items()],
        [f"{escape(name)}: **{setting}**" for name, setting in found.house_rules.items()],
        list(map(escape, _resource_lines(found))),
        [
            gm_line(ctx.campaign),
            "Channels: " + ", ".join(f"<#{channel}>" for channel in found.channels),
            f"Log channel: {f'<#{found.log_channel}>' if found.log_channel else 'none'}",
            f"Seed {found.seed} has SHA-256 `{found.commitment}`",
        ],
    )
    return paged(f"Rules of {escape(ctx.campaign.name)}", lines, page)


@view(rule_set="value")
def licences(ctx: ReadContext, page: int, character: str | None) -> Page:
    found = licences_of(ctx, character)
    holder, held = found.holder, list(map(escape, found.held))
    kinds = [
        f"**{titled(kind)}**: Value {licence_terms.value}, {plural(licence_terms.days, 'day')}; "
        f"black market +{licence_terms.black_market}. For {licence_terms.holders}."
        for kind, licence_terms in found.kinds.items()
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


def _resource_lines(found: Settings) -> Iterator[str]:
    if found.money:
        yield f"Money: {found.money}"
    for counter in found.counters:
        yield f"Counter: {counter.name}" + (" (tradable)" if counter.tradable else "")
