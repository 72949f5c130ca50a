"""The working for an appraised item."""

from collections.abc import Mapping
from typing import Any

from bot.actions.economies.appraising import Design, appraised, buy_appraised, list_appraised
from bot.actions.remedies import Remedy, workable
from bot.engine.action_context import intend
from bot.engine.read_context import Seat
from bot.model.text import plural, titled
from bot.rules.value.economy import asking_value
from bot.rules.value.licences import KINDS
from bot.ui.core.paging import Page
from bot.ui.render.escaping import escape
from bot.ui.render.figures import step_line


def appraisal(seat: Seat, page: int, design: Mapping[str, Any]) -> Page:
    purchase, steps = appraised(seat, Design(**design))
    final, kind = asking_value(purchase), purchase.spec.licence
    if len(final.terms) > 1:
        steps.append(final)
    licence = "It needs no licence."
    if kind:
        grounds = KINDS[kind]
        licence = (
            f"Licence: **{titled(kind)}** (Value {grounds.value}, {plural(grounds.days, 'day')}), "
            f"or +{grounds.black_market} on the black market."
        )
    lines = [
        f"**Value {final.total}**",
        licence,
        escape(purchase.spec.about),
        "",
        *(step_line(seat.campaign, step) for step in steps),
    ]
    offers = [
        Remedy("Buy it" if seat.is_gm else "Ask to buy it", intend(buy_appraised, design=design))
    ]
    if seat.is_gm:
        offers.append(Remedy("Add to the catalogue", intend(list_appraised, design=design)))
    return Page(escape(purchase.wares), lines, offers=workable(seat, offers))
