"""The chances of an action, worked out once for each state of the campaign."""

import asyncio

from cachetools import LRUCache

from bot.engine.read_context import ReadContext
from bot.model.character import Character
from bot.model.frozen import Frozen, fingerprint
from bot.model.items import ItemDefinition
from bot.queries.forecasts import Act, Forecaster, Question
from bot.rules.odds.forecast import Forecast

_forecasts: LRUCache[object, tuple[list[Forecast], list[Act]]] = LRUCache(100)


class Odds(Frozen):
    character: Character
    definition: ItemDefinition | None
    forecasts: list[Forecast]
    acts: list[Act]  # what the question was taken to be about


async def odds_of(ctx: ReadContext, question: Question, character: str | None) -> Odds:
    """Sheets are open to everyone in the campaign, and so are their odds."""
    campaign = ctx.campaign
    who = ctx.find_character(character) if character else ctx.character(None)
    # The head hash stands for the state and the catalogue; cards change without an entry.
    where = ctx.state.here, ctx.caller.places[0], ctx.state.hour  # shops go by the last two
    key = campaign.head.hash, where, fingerprint(campaign.cards), who.id, question
    found = _forecasts.get(key) or await asyncio.to_thread(_work_out, ctx, who.id, question)
    _forecasts[key] = found
    definition = ctx.catalogue.find(question.item, secrets=False) if question.item else None
    return Odds(who, definition, *found)


def _work_out(ctx: ReadContext, who: int, question: Question) -> tuple[list[Forecast], list[Act]]:
    forecaster = Forecaster(ctx, who, question)
    return forecaster.forecasts(), forecaster.acts
