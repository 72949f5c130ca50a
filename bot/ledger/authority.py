"""What an entry owes to a GM's rights."""

from collections.abc import Sequence

from bot.ledger.changes import Change
from bot.ledger.movements import Movements, movements
from bot.model.character import Character
from bot.model.frozen import replace
from bot.model.outcome import Authority
from bot.model.state import GameState


def as_recorded(
    used: Authority, state: GameState, actor: int | None, changes: Sequence[Change]
) -> Authority | None:
    """With the GM's own characters who gain by it. None if it leaves nothing to audit."""
    moved = movements(changes)
    gainers = {holding.holder for holding, amount in moved.items() if amount > 0}
    gainers.update(each.character or 0 for each in changes if _is_taken_over(each, used.gm))
    own = [who for who in sorted(gainers) if _plays(used.gm, state.characters.get(who))]
    return replace(used, own=tuple(own)) if own or granted(used, actor, moved) else None


def granted(used: Authority, actor: int | None, moved: Movements) -> Movements:
    """A GM who stands in for a player grants nothing to that player's character."""
    if used.how != "stood_in":
        return moved
    return {holding: amount for holding, amount in moved.items() if holding.holder != actor}


def _is_taken_over(change: Change, gm: int) -> bool:
    return change.after == gm and change.field in ("owner", "borrower")


def _plays(gm: int, character: Character | None) -> bool:
    return character is not None and character.is_played_by(gm)
