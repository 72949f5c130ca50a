"""What a Test does to the Friendship Points on a Jealous item."""

from bot.model.character import Character
from bot.model.items import Item
from bot.model.refusals import Refusal
from bot.model.state import GameState
from bot.rules.holdings import assets, friendship


def require_source(character: Character, item: Item, source: Item | None) -> None:
    if source and (source == item or not source.points):
        raise Refusal(
            f"point_from must be another Jealous item that holds a point from {character}. Leave "
            "it out to move the one least recently used."
        )


def after_test(
    state: GameState, who: int, item: Item, passed: bool, source: Item | None
) -> tuple[GameState, Item, str]:
    """Returns the item as it now is, and a sentence about its points."""
    character = state[who]
    others = [other for other in friendship.befriended(character) if other != item]
    latest = 1 + max(stack.item.last_used for stack in character.pack.values())
    state, item = assets.alter(state, who, item, last_used=latest)
    if not passed or item.points == friendship.POINTS_PER_ITEM:
        return state, item, ""
    if item.previous_points:
        left = item.previous_points - 1
        state, item = assets.alter(
            state,
            who,
            item,
            previous_points=left,
            previous_owner=item.previous_owner if left else None,
        )
        return (
            state,
            item,
            f"It lets go of one of its previous owner's Friendship Points, leaving {left}.",
        )
    origin = ""
    if friendship.free_points(character) < 1:
        if not others:
            return state, item, ""
        source = source or others[0]
        state, _ = assets.alter(state, who, source, points=source.points - 1)
        origin = f", moved from {source.name}"
    state, item = assets.alter(state, who, item, points=item.points + 1)
    return state, item, f"It takes a Friendship Point{origin}, and now has {item.points}."
