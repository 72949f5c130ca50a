"""What one press could do about a refusal."""

from collections.abc import Iterator
from inspect import signature

from bot.actions import characters, goods, market, value, wealth
from bot.actions.turn import Intent, Turn, intend
from bot.actions.verdict import Unconfirmed
from bot.model.frozen import Frozen, replace
from bot.model.refusals import (
    BeyondOneScore,
    NeedsCategory,
    NeedsChoice,
    NoCharacter,
    NotListed,
    Refusal,
    ShortOf,
    Unlicensed,
)
from bot.model.stats import GOOD, ORDINARY, resource_stat
from bot.model.text import plural, quoted
from bot.rules.value import licences as licence_rules
from bot.rules.value.economy import FENCED

MOST_CHOICES = 10


class Remedy(Frozen):
    label: str
    intent: Intent


def for_refusal(refusal: Refusal, turn: Turn) -> list[Remedy]:
    if turn.answered_by:
        return []  # whoever pressed the card cannot act for the person who asked
    intent = turn.intent
    match refusal:
        case Unconfirmed(need=need):
            return [Remedy("Confirm", replace(intent, granted=(*intent.granted, need)))]
        case NeedsCategory(categories=categories):
            return [Remedy(name.title(), _changed(intent, category=name)) for name in categories]
        case NeedsChoice():
            return list(_choices(refusal, intent))
        case ShortOf():
            return list(_barters(refusal, turn))
        case BeyondOneScore() if "item" in intent.options:
            same = {name: intent.options.get(name) for name in ("item", "character")}
            return [Remedy("Open a group purchase", Intent(wealth.grouppurchase, same))]
        case Unlicensed():
            return list(_ways_round_a_licence(refusal, turn))
    return for_looking(refusal)


def for_looking(refusal: Refusal) -> list[Remedy]:
    """The remedies that need no action to try again."""
    return [Remedy("Join", intend(characters.join))] if isinstance(refusal, NoCharacter) else []


def _changed(intent: Intent, **options: object) -> Intent:
    return replace(intent, options=intent.options | options)


def _takes(intent: Intent, option: str) -> bool:
    return option in signature(intent.action).parameters


def _choices(refusal: NeedsChoice, intent: Intent) -> Iterator[Remedy]:
    option = next((name for name, given in intent.options.items() if given is refusal.typed), None)
    if option is None:
        return
    for choice in refusal.choices[:MOST_CHOICES]:
        yield Remedy(choice, _changed(intent, **{option: choice}))
    if isinstance(refusal, NotListed) and _takes(intent, "unlisted"):
        yield Remedy(f"No, {quoted(refusal.typed)} is new", _changed(intent, unlisted=True))


def _barters(refusal: ShortOf, turn: Turn) -> Iterator[Remedy]:
    if turn.acting is None or refusal.resource not in ORDINARY or not turn.table.market_open:
        return
    character, wanted = turn.table[turn.acting], resource_stat(refusal.resource)
    if (
        turn.intent.action is goods.barter
        or character.has(refusal.resource) + refusal.missing > wanted.high
    ):
        return
    for source in ORDINARY:
        if source != refusal.resource and character.has(source) >= refusal.missing:
            yield Remedy(
                f"Barter {resource_stat(source).spell(refusal.missing)} for {wanted.label}",
                Intent(
                    goods.barter,
                    {
                        "give": source,
                        "get": refusal.resource,
                        "amount": refusal.missing / GOOD,
                        "character": turn.name_of(character),
                    },
                ),
            )


def _ways_round_a_licence(refusal: Unlicensed, turn: Turn) -> Iterator[Remedy]:
    spec, intent = refusal.spec, turn.intent
    if turn.acting is None or spec.licence is None:
        return
    character, grounds = turn.table[turn.acting], licence_rules.KINDS[spec.licence]
    selling = intent.action is market.sell
    listed = turn.catalogue.find(spec.name, secrets=False)
    by_name = selling or (listed is not None and listed.licence == spec.licence)
    if not licence_rules.licence_for(character, spec):
        apply = intend(
            value.licence,
            kind=spec.licence,
            item=spec.name if by_name else None,
            character=turn.name_of(character),
        )
        yield Remedy(f"Licence: Value {grounds.value}, {plural(grounds.days, 'day')}", apply)
    if selling:
        yield Remedy(f"Black market: Value −{FENCED}", _changed(intent, market="black"))
    elif _takes(intent, "market") and spec.value and intent.options.get("using") in (None, "value"):
        cost = f"Value +{grounds.black_market}, {plural(grounds.days, 'day')}"
        yield Remedy(f"Black market: {cost}", _changed(intent, market="black"))
