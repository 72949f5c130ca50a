"""The working for an appraised item."""

from collections.abc import Mapping
from typing import Any

from bot.actions.economies.appraising import Design, appraised, buy_appraised, list_appraised
from bot.engine.action_context import action_call
from bot.engine.read_context import ReadContext
from bot.engine.registry import view
from bot.engine.remedies import Remedy, only_workable
from bot.model.text import plural, titled
from bot.rules.value.economy import asking_value
from bot.rules.value.licences import KINDS
from bot.ui.core.paging import Page
from bot.ui.render.escaping import escape
from bot.ui.render.figures import step_line


@view(rule_set="value")
def appraisal(ctx: ReadContext, page: int, design: Mapping[str, Any]) -> Page:
    purchase, steps = appraised(ctx, Design(**design))
    final, kind = asking_value(purchase), purchase.definition.licence
    if len(final.terms) > 1:
        steps.append(final)
    licence = "It needs no licence."
    if kind:
        licence_terms = KINDS[kind]
        licence = (
            f"Licence: **{titled(kind)}** (Value {licence_terms.value}, "
            f"{plural(licence_terms.days, 'day')}), "
            f"or +{licence_terms.black_market} on the black market."
        )
    lines = [
        f"**Value {final.total}**",
        licence,
        escape(purchase.definition.about),
        "",
        *(step_line(ctx.campaign, step) for step in steps),
    ]
    offers = [
        Remedy(
            "Buy it" if ctx.is_gm else "Ask to buy it", action_call(buy_appraised, design=design)
        )
    ]
    if ctx.is_gm:
        offers.append(Remedy("Add to the catalogue", action_call(list_appraised, design=design)))
    return Page(escape(purchase.wares), lines, offers=only_workable(ctx, offers))
