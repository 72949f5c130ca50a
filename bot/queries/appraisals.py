"""What a designed item would cost, and what the reader could do with it."""

from collections.abc import Mapping
from typing import Any

from bot.actions.economies.appraising import Design, appraised, buy_appraised, list_appraised
from bot.engine.action_context import action_call
from bot.engine.read_context import ReadContext
from bot.engine.remedies import Remedy, only_workable
from bot.model.frozen import Frozen
from bot.model.outcome import Step
from bot.rules.economy import Purchase
from bot.rules.value.economy import asking_value


class Appraisal(Frozen):
    purchase: Purchase
    value: int
    steps: list[Step]
    offers: list[Remedy]


def appraisal_of(ctx: ReadContext, design: Mapping[str, Any]) -> Appraisal:
    purchase, steps = appraised(ctx, Design(**design))
    final = asking_value(purchase)
    if len(final.terms) > 1:
        steps.append(final)
    offers = [
        Remedy(
            "Buy it" if ctx.is_gm else "Ask to buy it", action_call(buy_appraised, design=design)
        )
    ]
    if ctx.is_gm:
        offers.append(Remedy("Add to the catalogue", action_call(list_appraised, design=design)))
    return Appraisal(purchase, final.total or 0, steps, only_workable(ctx, offers))
