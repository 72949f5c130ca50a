"""What a Test does to the Friendship Points on a Jealous item."""

from bot.model.character import Character
from bot.model.items import Item
from bot.model.refusals import Refusal
from bot.model.state import Table
from bot.rules import assets
from bot.rules.goods import friendship


def require_source(character: Character, item: Item, source: Item | None) -> None:
    if source and (source == item or not source.points):
        raise Refusal(
            f"point_from must be another Jealous item that holds a point from {character}."
        )


def after_test(
    table: Table, who: int, item: Item, passed: bool, source: Item | None
) -> tuple[Table, Item, str]:
    """Returns the item as it now is, and a sentence about its points."""
    character = table[who]
    others = [other for other in friendship.befriended(character) if other != item]
    latest = 1 + max(stack.item.last_used for stack in character.pack.values())
    table, item = assets.alter(table, who, item, last_used=latest)
    if not passed or item.points == friendship.POINTS_PER_ITEM:
        return table, item, ""
    if item.previous_points:
        left = item.previous_points - 1
        table, item = assets.alter(
            table,
            who,
            item,
            previous_points=left,
            previous_owner=item.previous_owner if left else None,
        )
        return (
            table,
            item,
            f"It lets go of one of its previous owner's Friendship Points, leaving {left}.",
        )
    origin = ""
    if friendship.free_points(character) < 1:
        if not others:
            return table, item, ""
        source = source or others[0]
        table, _ = assets.alter(table, who, source, points=source.points - 1)
        origin = f", moved from {source.name}"
    table, item = assets.alter(table, who, item, points=item.points + 1)
    return table, item, f"It takes a Friendship Point{origin}, and now has {item.points}."
