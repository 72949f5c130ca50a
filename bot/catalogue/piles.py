"""A pack as people see it: piles of like items, each with a name that picks it out."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator

from bot.catalogue import matching
from bot.model import limits
from bot.model.character import Character
from bot.model.frozen import Frozen
from bot.model.items import Item, Place, Stack, count, first_units
from bot.model.refusals import NeedsChoice, Refusal, within
from bot.model.text import name_key, quoted, text_reference, times
from bot.rules.tiers.project import BOUGHT

Preference = Callable[[Item], int]

_COUNT = re.compile(r"\s+[×x][\d,]+\s*$")


class Pile(Frozen):
    name: str
    stacks: tuple[Stack, ...]

    @property
    def item(self) -> Item:
        return self.stacks[0].item

    @property
    def quantity(self) -> int:
        return count(self.stacks)

    @property
    def exact_name(self) -> str:
        """A bare name could also mean its equipped or damaged namesake; this cannot."""
        return f"{self.name} (in pack)" if self.name == self.item.name else self.name

    def first(self, quantity: int) -> tuple[Stack, ...]:
        """That many units, the longest held first."""
        within(
            f"The quantity of {self.name}", quantity, 1, min(self.quantity, limits.MAX_STACK_SIZE)
        )
        return first_units(self.stacks, quantity)

    def details(self, day: int) -> list[str]:
        """Whatever sets this pile apart beyond its name."""
        item = self.item
        details = {
            f"{item.uses_left(day)} of {item.definition.uses} uses": item.definition.uses,
            f"Friendship {item.points}": item.tagged("jealous") and not item.previous_points,
            f"previous owner's Friendship {item.previous_points}": item.previous_points,
            text_reference(item.note or 0): item.note,
            item.definition.secret_text: item.identified,
        }
        return [detail for detail, applies in details.items() if applies]

    def described(self, day: int, quantity: int | None = None) -> str:
        return matching.DETAIL.join(
            [times(quantity or self.quantity, self.name), *self.details(day)]
        )


def piles(character: Character) -> list[Pile]:
    by_look: defaultdict[Item, list[Stack]] = defaultdict(list)
    # Units that cannot be sold come last, so that a sale takes the others first.
    for stack in sorted(character.pack.values(), key=lambda stack: stack.item.lot == BOUGHT):
        by_look[stack.item.appearance].append(stack)
    labels = [(appearance.label, appearance, stacks) for appearance, stacks in by_look.items()]
    namesakes = Counter(name_key(label) for label, _, _ in labels)
    found = [
        Pile(label if namesakes[name_key(label)] == 1 else _numbered(appearance), tuple(stacks))
        for label, appearance, stacks in labels
    ]
    return sorted(found, key=lambda pile: name_key(pile.name))


def nearest(place: Place) -> Preference:
    """Prefers an item in that place, and then any within reach."""
    return lambda item: item.at_hand + (item.place == place)


def matches(held: list[Pile], typed: str, prefer: Preference = bool) -> list[Pile]:
    """The piles that the text could mean. Of namesakes, those that `prefer` ranks highest."""
    uncounted = _COUNT.sub("", typed[: matching.MAX_TYPED_LENGTH].partition(matching.DETAIL)[0])
    for key in (
        *matching.readings(typed),
        *matching.readings(_COUNT.sub("", typed[:200])),
        name_key(uncounted),
    ):
        named = [pile for pile in held if key in _keys(pile, "#" in typed)]
        if named:
            best = max(prefer(pile.item) for pile in named)
            preferred = [pile for pile in named if prefer(pile.item) == best]
            return [pile for pile in preferred if name_key(pile.name) == key] or preferred
    return []


def find_pile(character: Character, typed: str, prefer: Preference = bool) -> Pile:
    held = piles(character)
    found = matches(held, typed, prefer)
    if len(found) == 1:
        return found[0]
    if found:
        message = f"{character} has more than one kind of {found[0].item.name}. Which one?"
        raise NeedsChoice(message, typed, [pile.name for pile in found])
    message = f"{character} has no {quoted(typed)}."
    names = {pile.item.definition.key: pile.item.name for pile in held}
    if near := matching.near_misses(typed, list(names)):
        raise NeedsChoice(
            f"{message} Did you mean one of these?", typed, [names[key] for key in near]
        )
    raise Refusal(f"{message} /sheet lists what there is.")


def _numbered(item: Item) -> str:
    """A name that tells apart piles whose labels are the same."""
    return f"{item.label} #{item.appearance.key[:4]}"


def _keys(pile: Pile, numbered: bool) -> Iterator[str]:
    item = pile.item
    names = (
        item.name,
        pile.exact_name,
        item.label,
        *item.definition.aliases,
        *([_numbered(item)] if numbered else ()),
    )
    return map(name_key, names)
