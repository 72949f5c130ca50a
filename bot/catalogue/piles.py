"""A pack as people see it: piles of like items, each with a name that picks it out."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from operator import itemgetter

from bot.catalogue import matching
from bot.catalogue.differences import Words, differences, hashed_name
from bot.model import limits
from bot.model.character import Character
from bot.model.frozen import Frozen, replace
from bot.model.items import Item, Place, Stack, count, first_units
from bot.model.refusals import NeedsChoice, Refusal, within
from bot.model.text import listed, name_key, quoted, text_reference, times
from bot.rules.games.tiers.project import BOUGHT

Preference = Callable[[Item], int]

_IN_PACK = "in pack"
_IN_PACK_KEY = name_key(_IN_PACK)
_COUNT = re.compile(r"\s+[×x][\d,]+\s*$")


class Pile(Frozen, gc=False):
    """Units that look the same. They may still differ in where they came from, and so sell."""

    name: str  # it gives a note as a reference, so it is safe in the ledger
    stacks: tuple[Stack, ...]
    typed_name: str  # the same with the note's words, for forms and suggestions
    remarks: tuple[str, ...] = ()  # the part of the name that `details` would not tell

    @property
    def item(self) -> Item:
        return self.stacks[0].item

    @property
    def quantity(self) -> int:
        return count(self.stacks)

    @property
    def exact_name(self) -> str:
        """A bare name could also mean its equipped or damaged namesake; this cannot."""
        return f"{self.name} ({_IN_PACK})" if self.name == self.item.name else self.typed_name

    def first(self, quantity: int) -> tuple[Stack, ...]:
        """That many units, the longest held first."""
        most = min(self.quantity, limits.MAX_STACK_SIZE)
        within(f"The quantity of {self.name}", quantity, 1, most)
        return first_units(self.stacks, quantity)

    def by_resale(self) -> list["Pile"]:
        """Its parts that sell alike: in one economy, and for one category of Goods."""
        parts = _grouped(self.stacks, lambda item: (item.economy, item.sells_for))
        return [replace(self, stacks=stacks) for stacks in parts]

    def for_sale(self, quantity: int, sells: Callable[[Item], object]) -> tuple[Stack, ...]:
        """That many units that sell alike, and of which `sells` is true if it is of any."""
        self.first(quantity)
        parts = [part for part in self.by_resale() if sells(part.item)] or self.by_resale()
        if enough := next((part for part in parts if part.quantity >= quantity), None):
            return enough.first(quantity)
        ways = listed(f"{part.quantity:,} {resale(part.item)}" for part in self.by_resale())
        raise Refusal(
            f"Those {self.name} came by different routes: {ways}. Name at most "
            f"{max(part.quantity for part in parts):,} at a time."
        )

    def details(self, day: int) -> list[str]:
        """What a sheet says of it beyond its label."""
        item = self.item
        details = []
        if item.definition.uses:
            details.append(f"{item.uses_left(day)} of {item.definition.uses} uses")
        if item.previous_points:
            details.append(f"previous owner's Friendship {item.previous_points}")
        elif item.tagged("jealous"):
            details.append(f"Friendship {item.points}")
        if item.note:
            details.append(text_reference(item.note))
        return [*details, *self.remarks]

    def described(self, day: int, quantity: int | None = None) -> str:
        counted = times(quantity or self.quantity, self.item.label)
        return matching.DETAIL.join([counted, *self.details(day)])


def resale(item: Item) -> str:
    if item.economy is None or item.is_special:
        return "cannot be sold"
    is_in_doubt = item.sells_for and len(item.definition.category) > 1
    return f"sells under {item.economy}" + (f", for {item.sells_for}" if is_in_doubt else "")


def piles(character: Character, words: Words = text_reference) -> list[Pile]:
    """Pass the campaign's `words` wherever names are shown or typed, so that notes are read."""
    stacks = tuple(character.pack.values())
    notes = tuple((note, words(note)) for stack in stacks if (note := stack.item.note))
    return list(_piles(stacks, notes))


@lru_cache(maxsize=16)
def _piles(pack: tuple[Stack, ...], notes: tuple[tuple[int, str], ...]) -> list[Pile]:
    """Kept, since each keystroke and each open card asks about the same pack again."""
    words = dict(notes).__getitem__
    by_label: defaultdict[str, list[Stack]] = defaultdict(list)
    for stack in pack:
        by_label[name_key(stack.item.label)].append(stack)
    found: list[tuple[str, Pile]] = []
    for key, stacks in by_label.items():
        if len(stacks) == 1:
            label = stacks[0].item.label
            found.append((key, Pile(label, tuple(stacks), label)))
        else:
            found += [(name_key(pile.typed_name), pile) for pile in _namesakes(stacks, words)]
    return [pile for _, pile in sorted(found, key=itemgetter(0))]


def is_loose(item: Item) -> bool:
    return item.place == "pack"


def nearest(place: Place) -> Preference:
    """Prefers an item in that place, and then any within reach."""
    return lambda item: item.at_hand + (item.place == place)


def matches(held: list[Pile], typed: str, prefer: Preference = bool) -> list[Pile]:
    """The piles that the text could mean. Of namesakes, those that `prefer` ranks highest."""
    typed = typed[: matching.MAX_TYPED_LENGTH]
    uncounted = _COUNT.sub("", typed.partition(matching.DETAIL)[0])
    keys = *matching.readings(typed), *matching.readings(_COUNT.sub("", typed)), name_key(uncounted)
    for key in dict.fromkeys(keys):
        if named := [pile for pile in held if _is_named(pile, key)]:
            best = max(prefer(pile.item) for pile in named)
            preferred = [pile for pile in named if prefer(pile.item) == best]
            return [pile for pile in preferred if name_key(pile.typed_name) == key] or preferred
    return [part for pile in held if (part := _part_named(pile, uncounted))]


def find_pile(
    character: Character, typed: str, prefer: Preference = bool, words: Words = text_reference
) -> Pile:
    held = piles(character, words)
    found = matches(held, typed, prefer)
    if len(found) == 1:
        return found[0]
    if found:
        message = f"{character} has more than one kind of {found[0].item.name}. Which one?"
        raise NeedsChoice(message, typed, [pile.typed_name for pile in found])
    message = f"{character} has no {quoted(typed)}."
    if near := matching.near_names(typed, (pile.item.name for pile in held)):
        raise NeedsChoice(f"{message} Did you mean one of these?", typed, near)
    command = "/sheet" if character.is_person else "/stash show"
    raise Refusal(f"{message} {command} lists what there is.")


def _grouped(stacks: Iterable[Stack], key: Callable[[Item], object]) -> list[tuple[Stack, ...]]:
    groups: defaultdict[object, list[Stack]] = defaultdict(list)
    for stack in stacks:
        groups[key(stack.item)].append(stack)
    return list(map(tuple, groups.values()))


def _look(item: Item, words: Words) -> object:
    """Two notes with the same words look the same, whoever wrote them."""
    return (replace(item.appearance, note=None), words(item.note)) if item.note else item.appearance


def _namesakes(labelled: list[Stack], words: Words) -> Iterator[Pile]:
    # Units that cannot be sold come last, so that a sale takes the others first.
    ordered = sorted(labelled, key=lambda stack: stack.item.lot == BOUGHT)
    namesakes = _grouped(ordered, lambda item: _look(item, words))
    items = [stacks[0].item for stacks in namesakes]
    for stacks, found in zip(namesakes, differences(items, words), strict=True):
        label = stacks[0].item.label
        name = _marked(stacks[0].item, [each.text for each in found]) if found else label
        typed = _marked(stacks[0].item, [each.typed for each in found]) if found else label
        yield Pile(name, stacks, typed, tuple(each.text for each in found if not each.is_detail))


def _marked(item: Item, marks: list[str]) -> str:
    opening = f"{item.name} (" if item.label == item.name else f"{item.label[:-1]}, "
    return f"{opening}{', '.join(marks)})"


def _is_named(pile: Pile, key: str) -> bool:
    item = pile.item
    # Only a key with that ending can be a bare name's exact one, which is slow to make.
    exact = pile.exact_name if key.endswith(_IN_PACK_KEY) else pile.typed_name
    return key in map(name_key, {item.name, pile.name, exact, item.label, *item.definition.aliases})


def _part_named(pile: Pile, typed: str) -> Pile | None:
    """The units that sell in one economy, as in `Rope (value)`, or that an old card names."""
    key = name_key(typed)

    def is_named(item: Item) -> bool:
        if "#" in typed and name_key(hashed_name(item)) == key:
            return True
        if not item.economy or not key.endswith(name_key(item.economy)):
            return False
        return any(
            name_key(f"{each} {item.economy}") == key for each in (item.name, pile.typed_name)
        )

    stacks = [stack for stack in pile.stacks if is_named(stack.item)]
    return replace(pile, stacks=tuple(stacks)) if stacks else None
