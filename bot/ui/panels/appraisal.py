"""The working for an appraised item."""

from collections.abc import Mapping
from typing import Any

from bot.engine.read_context import ReadContext
from bot.engine.registry import view
from bot.model.text import plural, titled
from bot.queries.appraisals import appraisal_of
from bot.rules.games.value.licences import KINDS
from bot.ui.core.paging import Page
from bot.ui.render.escaping import escape, render_text
from bot.ui.render.figures import step_line


@view(rule_set="value")
def appraisal(ctx: ReadContext, page: int, design: Mapping[str, Any]) -> Page:
    found = appraisal_of(ctx, design)
    purchase, kind = found.purchase, found.purchase.definition.licence
    licence = "It needs no licence."
    if kind:
        licence_terms = KINDS[kind]
        licence = (
            f"Licence: **{titled(kind)}** (Value {licence_terms.value}, "
            f"{plural(licence_terms.days, 'day')}), "
            f"or +{licence_terms.black_market} on the black market."
        )
    lines = [
        f"**Value {found.value}**",
        licence,
        escape(purchase.definition.about),
        "",
        *(step_line(ctx.campaign, step) for step in found.steps),
    ]
    if found.obstacle:
        lines += ["", f"⚠️ {render_text(ctx.campaign, found.obstacle)}"]
    return Page(escape(purchase.wares), lines, offers=found.offers)
