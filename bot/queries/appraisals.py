"""What a designed item would cost, and what the reader could do with it."""

from collections.abc import Mapping
from typing import Any, get_args

from bot.actions.economies.appraising import Design, appraised, buy_appraised, list_appraised
from bot.engine.action_context import action_call
from bot.engine.dry_run import dry_run
from bot.engine.read_context import ReadContext
from bot.engine.remedies import Remedy, only_workable
from bot.model.frozen import Frozen
from bot.model.outcome import Step
from bot.rules.economy import Purchase, Take
from bot.rules.games.value.economy import asking_value


class Appraisal(Frozen):
    purchase: Purchase
    value: int
    steps: list[Step]
    offers: list[Remedy]
    obstacle: str  # why it cannot be bought now, if it cannot


def appraisal_of(ctx: ReadContext, design: Mapping[str, Any]) -> Appraisal:
    purchase, steps = appraised(ctx, Design(**design))
    final = asking_value(purchase)
    if len(final.terms) > 1:
        steps.append(final)
    verb, buyer = "Buy it" if ctx.is_gm else "Ask to buy it", ctx.active_character()
    buying = action_call(buy_appraised, design=design)
    offers = [Remedy(verb, buying)]
    if buyer is None or buyer["wealth"] < (final.total or 0):  # or else there is no roll to skip
        offers += (
            Remedy(f"Take {take}", action_call(buy_appraised, design=design, take=take))
            for take in get_args(Take)
        )
    if ctx.is_gm:
        offers.append(Remedy("Add to the catalogue", action_call(list_appraised, design=design)))
    workable = only_workable(ctx, offers)
    refusal = None if offers[0] in workable else dry_run(ctx, buying).refusal
    return Appraisal(
        purchase, final.total or 0, steps, workable, refusal.message if refusal else ""
    )
