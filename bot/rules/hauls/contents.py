"""What a haul still holds, and how one begins and ends."""

from bot.model.frozen import replace, with_key, without
from bot.model.hauls import Haul
from bot.model.places import CAMPAIGN
from bot.model.refusals import Refusal
from bot.model.state import GameState, new_holder
from bot.rules.holdings.parcels import Parcel

KIND = "haul"
MAX_OPEN_HAULS = 100
# Removing one makes earlier claims on it depend on that entry, so the newest few are kept.
EMPTY_HAULS_KEPT = 10


def place_of(state: GameState, haul: int) -> int:
    return state[haul].expedition or CAMPAIGN


def money_of(state: GameState, haul: int) -> dict[str, int]:
    """What belongs to rules that are switched off is kept, and hidden."""
    amounts = state.hauls[haul].amounts
    return {
        resource: amounts[resource] for resource in state.rules.resources if resource in amounts
    }


def contents_of(state: GameState, haul: int) -> Parcel:
    return Parcel(list(state[haul].pack.values()), money_of(state, haul))


def is_open(state: GameState, haul: int) -> bool:
    return haul in state.hauls and bool(state[haul].pack or money_of(state, haul))


def open_hauls(state: GameState) -> list[int]:
    return [haul for haul in sorted(state.hauls) if is_open(state, haul)]


def open_hauls_here(state: GameState) -> list[int]:
    return [haul for haul in open_hauls(state) if place_of(state, haul) == state.here]


def require_room_for_haul(state: GameState) -> None:
    if len(open_hauls(state)) >= MAX_OPEN_HAULS:
        raise Refusal(
            f"This campaign has {MAX_OPEN_HAULS} hauls that are not shared out, the most there "
            "can be. Finish one from /party first."
        )


def begin(state: GameState, haul: Haul) -> GameState:
    """An empty pile in this place."""
    empty = [
        who for who in sorted(state.hauls) if not (state[who].pack or state.hauls[who].amounts)
    ]
    for who in empty[:-EMPTY_HAULS_KEPT]:
        state = remove(state, who)
    return with_haul(state.with_character(new_holder(haul.id, "pile", state.here or None)), haul)


def remove(state: GameState, haul: int) -> GameState:
    return replace(
        state, hauls=without(state.hauls, haul), characters=without(state.characters, haul)
    )


def with_haul(state: GameState, haul: Haul) -> GameState:
    return replace(state, hauls=with_key(state.hauls, haul.id, haul))


def add_money(state: GameState, haul: int, resource: str, amount: int) -> GameState:
    """A negative amount takes some out."""
    held = state.hauls[haul].amounts
    total = held.get(resource, 0) + amount
    amounts = with_key(held, resource, total) if total else without(held, resource)
    return with_haul(state, replace(state.hauls[haul], amounts=amounts))
