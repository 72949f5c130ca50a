"""Pricing a magic item from its base and its abilities."""

from collections.abc import Sequence

from bot.model import limits
from bot.model.frozen import Frozen, replace
from bot.model.items import Feat, ItemDefinition, LicenceKind
from bot.model.outcome import Step
from bot.model.refusals import Refusal, within
from bot.model.text import shorten, titled
from bot.rules.games.value.licences import KINDS
from bot.rules.games.value.multiples import STEEP_FROM, doubled

MAX_ABILITIES = 6
MAX_POWER = 20
USES = 5


class Ability(Frozen):
    power: int
    limited: bool = False
    used_up: bool = False
    expert: Feat | None = None
    divine: bool = False
    prohibited: bool = False

    @property
    def traits(self) -> list[tuple[str, int]]:
        """Something used up always has limited uses too, and both discounts apply."""
        every = (
            ("limited uses", -1, self.limited or self.used_up),
            ("used up", -4, self.used_up),
            (f"expert user ({titled(self.expert or '')})", -2, self.expert),
            ("divine", 2, self.divine),
            ("prohibited", 4, self.prohibited),
        )
        return [(name, amount) for name, amount, applies in every if applies]

    @property
    def licence(self) -> LicenceKind | None:
        return "illegal" if self.prohibited else "restricted" if self.divine else None


def ability_value(ability: Ability, label: str) -> Step:
    power = within("An ability's power", ability.power, 0, MAX_POWER)
    terms = (("base", 21), (f"for power {power}", 3 * power), *ability.traits)
    return Step(label, terms=terms, total=sum(amount for _, amount in terms))


def combined(values: Sequence[int]) -> Step:
    running, *rest = sorted(values, reverse=True)
    terms = [("highest", running)]
    for value in rest:
        close = running - value <= 2 and running >= STEEP_FROM
        added = doubled(running, 1) - running if value == running else int(close)
        terms.append((f"for the {value}", added))
        running += added
    return Step("Together", terms=tuple(terms), total=running)


def appraise(
    name: str, base: ItemDefinition | None, abilities: Sequence[Ability]
) -> tuple[ItemDefinition, list[Step]]:
    if len(abilities) > MAX_ABILITIES:
        raise Refusal(f"An item can have at most {MAX_ABILITIES} abilities. Leave some out.")
    if base is None and not abilities:
        raise Refusal("Name a base item, a Value, or an ability's power.")
    steps = [Step(base.name, total=base.value)] if base else []
    steps += [
        ability_value(ability, f"Ability {number}") for number, ability in enumerate(abilities, 1)
    ]
    if len(steps) > 1:
        steps.append(combined([step.total or 0 for step in steps]))
    base = base or ItemDefinition(name)
    if not abilities:
        return replace(base, name=name), steps
    needed = {base.licence, *(ability.licence for ability in abilities)}
    return _enchanted(
        name, base, abilities, steps[-1].total, [kind for kind in KINDS if kind in needed]
    ), steps


def _enchanted(
    name: str,
    base: ItemDefinition,
    abilities: Sequence[Ability],
    value: int | None,
    licences: Sequence[LicenceKind],
) -> ItemDefinition:
    """Priced in Value alone. A limit binds the whole item only if every ability shares it."""
    limited = (
        all(ability.limited or ability.used_up for ability in abilities)
        and "consumed" not in base.tags
    )
    daily = limited and not all(ability.used_up for ability in abilities)
    feats = {ability.expert for ability in abilities}
    described = (
        ", ".join([f"power {each.power}", *(trait for trait, _ in each.traits)])
        for each in abilities
    )
    some_limited = any(each.limited or each.used_up for each in abilities)
    untracked = len(feats) > 1 or (some_limited and not limited and "consumed" not in base.tags)
    warning = "The table keeps track of each ability's limits. " * untracked
    tags = [tag for tag in base.tags if tag != "daily"][:8]
    return ItemDefinition(
        name,
        about=shorten(f"{warning}Magic: {'; '.join(described)}.", limits.MAX_NOTE_LENGTH),
        kind=base.kind,
        tags=tuple(dict.fromkeys([*tags, "magic", *["daily"] * daily])),
        uses=USES if limited else None,
        feat=feats.pop() if len(feats) == 1 else None,
        value=value,
        licence=licences[-1] if licences else None,
        weapon=base.weapon,
        bulk=base.bulk,
        weight=base.weight,
    )
