"""Applying for licences, and showing them to lawful sellers."""

from bot.model import limits
from bot.model.character import Character, Licence
from bot.model.frozen import Frozen, replace, with_key
from bot.model.items import LicenceKind, Spec
from bot.model.outcome import Dice, Outcome, Ruling, Step, sentences
from bot.model.refusals import Refusal, Unlicensed
from bot.model.state import Table
from bot.model.text import duration, moment, name_key, titled
from bot.rules import assets, waits
from bot.rules.economy import Take
from bot.rules.value import checks


class Grounds(Frozen):
    value: int
    black_market: int
    days: int
    holders: str


KINDS: dict[LicenceKind, Grounds] = {
    "regulated": Grounds(11, 1, 1, "almost anyone who asks"),
    "restricted": Grounds(16, 2, 2, "qualified people who can pay and wait"),
    "highly_restricted": Grounds(21, 3, 3, "nobles and the celebrated, mostly"),
    "illegal": Grounds(26, 4, 4, "hardly anyone"),
}


def describe(licence: Licence) -> str:
    return f"{titled(licence.kind)} licence" + (f" for {licence.item}" if licence.item else "")


def licence_for(character: Character, spec: Spec) -> Licence | None:
    """The licence that names this item and is strict enough for it, issued or not."""
    enough = list(KINDS)[list(KINDS).index(spec.licence or "regulated") :]
    held = (one for one in character.licences.values() if one.kind in enough)
    return next((one for one in held if one.item and name_key(one.item) == spec.key), None)


def show_licence(table: Table, who: int, spec: Spec, *, bind: bool = True) -> Table:
    """Refuse the unlicensed. A licence applied for by kind alone binds to this item."""
    if spec.licence is None or not table.rules.uses("value"):
        return table
    character = table[who]
    named = licence_for(character, spec)
    if named and named.issued_at <= table.clock:
        return table
    pending = [named] if named else []
    for key, licence in character.licences.items():
        if bind and licence.item is None and licence.kind == spec.licence:
            if licence.issued_at <= table.clock:
                bound = replace(licence, item=spec.name)
                return table.edit(who, licences=with_key(character.licences, key, bound))
            pending.append(licence)
    problem = f"Lawful traders need to see a licence for {spec.name} ({titled(spec.licence)})"
    if pending:
        hours = min(licence.issued_at for licence in pending) - table.clock
        raise Unlicensed(
            f"{problem}. The one for {character} is issued in {duration(hours)}.",
            spec,
            is_pending=True,
        )
    raise Unlicensed(f"{problem}, and {character} has none.", spec)


def apply(
    table: Table,
    dice: Dice,
    who: int,
    kind: LicenceKind | None,
    spec: Spec | None = None,
    expedite: bool = False,
    take: Take | None = None,
) -> Ruling:
    character = table[who]
    kind = kind_needed(character, kind, spec)
    grounds = KINDS[kind]
    licence = Licence(kind, table.clock, spec.name if spec else None)
    wait = f"licence {kind} {spec.key if spec else ''}"
    # An application by kind alone could serve any item, so it shares every wait of that kind.
    for other in character.waits:
        if other.startswith(wait) if spec is None else other == f"licence {kind} ":
            waits.require_none(table, who, other)

    table, payment = checks.pay(table, dice, who, grounds.value, take, wait)
    headline = f"{character} applies for {'an' if kind == 'illegal' else 'a'} {describe(licence)}"
    outcome = Outcome(
        "licence", headline, "Turned down", "bad", payment.steps, payment.notes, licence.item
    )
    if not payment.paid:
        return Ruling(table, replace(outcome, due=table.clock + payment.delay))

    hurried = False
    if expedite:
        hurried, step = expediting(dice, character, kind)
        outcome = replace(outcome, steps=(*outcome.steps, step))
    hours = payment.delay + grounds.days * (1 if hurried else 24)
    licence = replace(licence, issued_at=table.clock + hours)
    notes = sentences(
        *payment.notes,
        spec is None and "It will cover the first item of its kind that is bought with it.",
    )
    verdict = f"Granted: issued in {duration(hours)} ({moment(licence.issued_at)})"
    return Ruling(
        table.edit(who, licences=with_key(character.licences, table.stamp, licence)),
        replace(outcome, verdict=verdict, tone="good", notes=notes, due=licence.issued_at),
    )


def granted_at_best(table: Table, who: int, spec: Spec) -> Table:
    """As if the character had the licence for this item, for the least that it can cost."""
    kind, character = spec.licence or "regulated", table[who]
    fee = checks.least_swing(character["wealth"], KINDS[kind].value)
    licences = with_key(character.licences, "at best", Licence(kind, table.clock, spec.name))
    return assets.shift(table, who, "wealth", -fee).edit(who, licences=licences)


def expediting(dice: Dice, character: Character, kind: LicenceKind) -> tuple[bool, Step]:
    bonus = (("High Society", character["high_society"]),)
    return checks.d20_check(dice, "High Society check", bonus, KINDS[kind].value)


def kind_needed(character: Character, kind: LicenceKind | None, spec: Spec | None) -> LicenceKind:
    if len(character.licences) >= limits.PAPERS_PER_CHARACTER:
        raise Refusal(f"A character can hold at most {limits.PAPERS_PER_CHARACTER} licences.")
    if spec is None:
        if kind is None:
            raise Refusal("Name the item that the licence is for, or its kind.")
        return kind
    if spec.licence is None:
        raise Refusal(f"{spec.name} needs no licence.")
    if kind not in (None, spec.licence):
        raise Refusal(f"The licence for {spec.name} is {titled(spec.licence)}. Leave out the kind.")
    if licence_for(character, spec):
        raise Refusal(f"{character} already has a licence for {spec.name}, issued or on its way.")
    return spec.licence
