"""Applying for licences, and showing them to lawful sellers."""

from collections.abc import Iterator

from bot.model import limits
from bot.model.character import Character, Licence
from bot.model.frozen import Frozen, replace, with_key
from bot.model.items import ItemDefinition, LicenceKind
from bot.model.outcome import Dice, Outcome, RuleResult, Step, sentences
from bot.model.plurals import with_article
from bot.model.refusals import Refusal
from bot.model.state import GameState
from bot.model.text import duration, moment, name_key, titled
from bot.rules.economy import Take
from bot.rules.games.value import checks
from bot.rules.holdings import assets
from bot.rules.time import waits


class Unlicensed(Refusal):
    def __init__(self, message: str, definition: ItemDefinition, is_pending: bool = False) -> None:
        super().__init__(message)
        self.is_pending = is_pending
        self.definition = definition


class LicenceTerms(Frozen):
    value: int
    black_market: int
    days: int
    holders: str


KINDS: dict[LicenceKind, LicenceTerms] = {
    "regulated": LicenceTerms(11, 1, 1, "almost anyone who asks"),
    "restricted": LicenceTerms(16, 2, 2, "qualified people who can pay and wait"),
    "highly_restricted": LicenceTerms(21, 3, 3, "nobles and the celebrated, mostly"),
    "illegal": LicenceTerms(26, 4, 4, "hardly anyone"),
}


def describe(licence: Licence) -> str:
    return f"{titled(licence.kind)} licence" + (f" for {licence.item}" if licence.item else "")


def licence_for(character: Character, definition: ItemDefinition) -> Licence | None:
    """The licence that names this item and is strict enough for it, issued or not."""
    enough = list(KINDS)[list(KINDS).index(definition.licence or "regulated") :]
    held = (one for one in character.licences.values() if one.kind in enough)
    return next((one for one in held if one.item and name_key(one.item) == definition.key), None)


def show_licence(
    state: GameState, who: int, definition: ItemDefinition, *, bind: bool = True
) -> GameState:
    """Refuse the unlicensed. A licence applied for by kind alone binds to this item."""
    if definition.licence is None or not state.rules.uses("value"):
        return state
    character = state[who]
    named = licence_for(character, definition)
    if named and named.issued_at <= state.hour_of(who):
        return state
    pending = [named] if named else []
    for key, licence in character.licences.items():
        if bind and licence.item is None and licence.kind == definition.licence:
            if licence.issued_at <= state.hour_of(who):
                bound = replace(licence, item=definition.name)
                return state.edit(who, licences=with_key(character.licences, key, bound))
            pending.append(licence)
    problem = (
        f"Lawful traders need to see a licence for {definition.name} ({titled(definition.licence)})"
    )
    if pending:
        hours = min(licence.issued_at for licence in pending) - state.hour_of(who)
        raise Unlicensed(
            f"{problem}. The one for {character} is issued in {duration(hours)}.",
            definition,
            is_pending=True,
        )
    if any(each.item is None for each in character.licences.values()):
        raise Unlicensed(
            f"{problem}. A licence by kind, such as {character} holds, covers only an item of "
            "exactly that kind that is bought with it.",
            definition,
        )
    raise Unlicensed(f"{problem}, and {character} has none.", definition)


def apply(
    state: GameState,
    dice: Dice,
    who: int,
    kind: LicenceKind | None,
    definition: ItemDefinition | None = None,
    expedite: bool = False,
    take: Take | None = None,
) -> RuleResult:
    character = state[who]
    kind = kind_needed(character, kind, definition)
    licence_terms = KINDS[kind]
    licence = Licence(kind, state.hour_of(who), definition.name if definition else None)
    wait = f"licence {kind} {definition.key if definition else ''}"
    # An application by kind alone could serve any item, so it shares every wait of that kind.
    shared = (
        [f"licence {kind} {key}" for key in ("", *definition.stored_keys)] if definition else []
    )
    for other in character.waits:
        if other in shared if definition else other.startswith(wait):
            waits.require_none(state, who, other)

    state, payment = checks.pay(state, dice, who, licence_terms.value, take, wait)
    headline = f"{character} applies for {with_article(describe(licence))}"
    outcome = Outcome(
        "licence", headline, "Turned down", "bad", payment.steps, payment.notes, licence.item
    )
    if not payment.paid:
        return RuleResult(state, replace(outcome, due=state.hour_of(who) + payment.delay))

    hurried = False
    if expedite:
        hurried, step = expediting(dice, character, kind)
        outcome = replace(outcome, steps=(*outcome.steps, step))
    hours = payment.delay + licence_terms.days * (1 if hurried else 24)
    licence = replace(licence, issued_at=state.hour_of(who) + hours)
    notes = sentences(
        *payment.notes,
        definition is None and "It will cover the first item of its kind that is bought with it.",
    )
    verdict = f"Granted: issued in {duration(hours)} ({moment(licence.issued_at)})"
    return RuleResult(
        state.edit(who, licences=with_key(character.licences, state.stamp, licence)),
        replace(outcome, verdict=verdict, tone="good", notes=notes, due=licence.issued_at),
    )


def granted_at_best(state: GameState, who: int, definition: ItemDefinition) -> GameState:
    """As if the character had the licence for this item, for the least that it can cost."""
    kind, character = definition.licence or "regulated", state[who]
    fee = checks.least_swing(character["wealth"], KINDS[kind].value)
    licences = with_key(
        character.licences, "at best", Licence(kind, state.hour_of(who), definition.name)
    )
    return assets.shift(state, who, "wealth", -fee).edit(who, licences=licences)


def expediting(dice: Dice, character: Character, kind: LicenceKind) -> tuple[bool, Step]:
    bonus = (("High Society", character["high_society"]),)
    return checks.d20_check(dice, "High Society check", bonus, KINDS[kind].value)


def kind_needed(
    character: Character, kind: LicenceKind | None, definition: ItemDefinition | None
) -> LicenceKind:
    if len(character.licences) >= limits.MAX_ORDERS:
        raise Refusal(
            f"A character can hold at most {limits.MAX_ORDERS} licences. Remove one with "
            "/character edit."
        )
    if definition is None:
        if kind is None:
            raise Refusal("Name the item that the licence is for, or its kind.")
        return kind
    if definition.licence is None:
        raise Refusal(f"{definition.name} needs no licence. /item info says how to get it.")
    if kind not in (None, definition.licence):
        raise Refusal(
            f"The licence for {definition.name} is {titled(definition.licence)}. Leave out the "
            "kind."
        )
    if licence_for(character, definition):
        raise Refusal(
            f"{character} already has a licence for {definition.name}, issued or on its way. "
            "/licence, with no options, shows when it is issued."
        )
    return definition.licence


def held_lines(state: GameState, character: Character) -> Iterator[str]:
    for licence in character.licences.values():
        wait = licence.issued_at - state.hour_of(character.id)
        yield f"📜 {describe(licence)}{f', issued in {duration(wait)}' if wait > 0 else ''}"
