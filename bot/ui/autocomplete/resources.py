"""Suggestions for a `resource` option: only what this campaign has."""

from discord import app_commands

from bot.actions.items.sharing import CREDITS
from bot.catalogue import matching
from bot.engine.read_context import ReadContext
from bot.model.counters import is_counter
from bot.model.money import shown_coins
from bot.model.text import name_key
from bot.ui.autocomplete.completers import Completer, Suggestions, completer, labelled


def _resources(*, to_hand_over: bool = False, with_credits: bool = False) -> Completer:
    @completer
    def suggest(ctx: ReadContext, typed: str, _: app_commands.Namespace) -> Suggestions:
        rules, labels = ctx.state.rules, {}
        for name, stat in rules.resources.items():
            coins = shown_coins(stat.denominations) if stat.form == "coins" else ()
            if stat.is_tradable or not to_hand_over:
                value = stat.label if is_counter(name) else name
                largest = f"in {coins[0].name}" if coins else ""
                smaller = (labelled(coin.name, "") for coin in coins[1:])
                for label in (labelled(value, largest), *smaller):
                    labels[name_key(label[0])] = label
        if with_credits and rules.uses("score"):
            labels[CREDITS] = labelled(CREDITS, "")
        return [labels[key] for key in matching.suggestions(typed, list(labels))]

    return suggest


any_resource = _resources()
tradable = _resources(to_hand_over=True)
giveable = _resources(to_hand_over=True, with_credits=True)
