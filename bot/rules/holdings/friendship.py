"""Friendship Points: how many a character has, and where they go."""

from bot.model.character import Character
from bot.model.frozen import replace
from bot.model.items import Item

POINTS_PER_ITEM = 2


def total_points(character: Character) -> int:
    improvements = character["fine_improvements"]
    return max(0, character["fine_skill"] - improvements) + improvements


def free_points(character: Character) -> int:
    placed = sum(stack.item.points * stack.quantity for stack in character.pack.values())
    return total_points(character) - placed


def befriended(character: Character) -> list[Item]:
    """The items that hold this character's points, least recently used first."""
    items = (stack.item for stack in character.pack.values() if stack.item.points)
    return sorted(items, key=lambda item: item.last_used)


def disadvantages(item: Item) -> int:
    return POINTS_PER_ITEM - (0 if item.previous_points else item.points)


def changed_hands(item: Item, giver: int, receiver: int) -> Item:
    """The giver's points come free, and the item remembers them against anyone else."""
    if item.points:
        item = replace(item, points=0, previous_points=item.points, previous_owner=giver)
    if item.previous_owner == receiver:
        item = replace(item, previous_points=0, previous_owner=None)
    return replace(item, last_used=0)
