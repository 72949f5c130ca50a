"""What one press could do about a refusal."""

from collections.abc import Iterable, Iterator
from inspect import signature

from bot.actions.characters import creation
from bot.actions.economies import goods, group_purchases, market, value
from bot.engine.action_context import Intent, Turn, intend
from bot.engine.dry_run import rehearse
from bot.engine.execution import Unconfirmed
from bot.engine.read_context import Seat
from bot.model.frozen import Frozen, replace
from bot.model.items import Spec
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
    cost: str = ""

    def __str__(self) -> str:
        return f"{self.label}: {self.cost}" if self.cost else self.label


def for_refusal(refusal: Refusal, turn: Turn) -> list[Remedy]:
    """Only those that would work. The refusal's message gains the reason that others would not."""
    if turn.answered_by:
        return []  # whoever pressed the card cannot act for the person who asked
    intent = turn.intent
    seat = Seat(turn.started, turn.caller, turn.catalogue, turn.records)
    match refusal:
        case Unconfirmed(need=need):
            granted = (*intent.granted, replace(need, terms=""))  # its digest is enough
            return [Remedy("Confirm", replace(intent, granted=granted))]
        case NeedsCategory(categories=categories):
            each = [Remedy(name.title(), _changed(intent, category=name)) for name in categories]
            return workable(seat, each, refusal)
        case NeedsChoice():
            return list(_choices(refusal, intent))  # they answer a question, so none is left out
        case ShortOf():
            return workable(seat, _barters(refusal, turn))
        case BeyondOneScore() if "item" in intent.options:
            same = {name: intent.options.get(name) for name in ("item", "character")}
            pooling = Remedy("Open a group purchase", Intent(group_purchases.grouppurchase, same))
            return workable(seat, [pooling], refusal)
        case Unlicensed():
            return workable(seat, _ways_round_a_licence(refusal, turn, seat), refusal)
    return for_looking(refusal)


def workable(
    seat: Seat, remedies: Iterable[Remedy], explain: Refusal | None = None
) -> list[Remedy]:
    """Those that would go through, or be refused with a further remedy that would."""
    found = []
    for remedy in remedies:
        rehearsal = rehearse(seat, remedy.intent)
        refusal = rehearsal.refusal
        if refusal is None or for_refusal(refusal, rehearsal.turn):
            found.append(remedy)
        elif explain:
            explain.message += f"\n{remedy.label} is not possible. {refusal.message}"
    return found


def for_looking(refusal: Refusal) -> list[Remedy]:
    """The remedies that need no action to try again."""
    return [Remedy("Join", intend(creation.join))] if isinstance(refusal, NoCharacter) else []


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
    if turn.acting is None or refusal.resource not in ORDINARY:
        return
    if turn.intent.action is goods.barter or refusal.holder != turn.acting:
        return
    character, wanted = turn.table[turn.acting], resource_stat(refusal.resource)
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


def _ways_round_a_licence(refusal: Unlicensed, turn: Turn, seat: Seat) -> Iterator[Remedy]:
    spec, intent = refusal.spec, turn.intent
    if turn.acting is None or spec.licence is None:
        return
    character, grounds = turn.table[turn.acting], licence_rules.KINDS[spec.licence]
    selling, days = intent.action is market.sell, plural(grounds.days, "day")
    listed = turn.catalogue.find(spec.name, secrets=False)
    by_name = selling or (listed is not None and listed.licence == spec.licence)
    if not refusal.is_pending:
        apply = intend(
            value.licence,
            kind=spec.licence,
            item=spec.name if by_name else None,
            character=turn.name_of(character),
        )
        if obstacle := _obstacle_once_licensed(seat, character.id, spec, intent):
            refusal.message += f"\nA licence would not help. {obstacle.message}"
        else:
            yield Remedy("Licence", apply, f"Value {grounds.value}, {days}")
    if selling:
        yield Remedy("Black market", _changed(intent, market="black"), f"Value −{FENCED}")
    elif _takes(intent, "market") and spec.value and intent.options.get("using") in (None, "value"):
        cost = f"Value +{grounds.black_market}, {days}"
        yield Remedy("Black market", _changed(intent, market="black"), cost)


def _obstacle_once_licensed(seat: Seat, who: int, spec: Spec, intent: Intent) -> Refusal | None:
    """What would still refuse it, with the licence in hand and the least fee that it can cost."""
    table = licence_rules.granted_at_best(seat.table, who, spec)
    licensed = Seat(replace(seat.campaign, table=table), seat.caller, seat.catalogue, seat.records)
    return rehearse(licensed, intent).refusal
