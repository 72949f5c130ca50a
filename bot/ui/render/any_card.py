"""Drawing a card by its id, whether it is stored as one or follows from the game state."""

from bot.actions.cards.status import card_status
from bot.engine.read_context import ReadContext
from bot.model.frozen import replace
from bot.queries.card_rights import Right, card_rights, haul_rights
from bot.ui.render.cards import card_post
from bot.ui.render.controls import verb_of
from bot.ui.render.hauls import haul_post
from bot.ui.render.messages import OutgoingMessage

_HAUL = "haul-"
_VERBS: dict[Right, tuple[str, ...]] = {
    "answer": ("agree", "price", "black_market", "decline"),
    "take_up": ("accept_open", "counter"),
    "withdraw": ("withdraw",),
    "join": ("group_join",),
    "leave": ("group_leave",),
    "claim": ("haul_claim", "haul_several"),
    "settle": ("group_confirm", "group_cancel", "group_members", "haul_stash", "haul_sell"),
    "gm": ("group_add", "haul_leave"),
}
_NEEDS = {verb: right for right, verbs in _VERBS.items() for verb in verbs}


def haul_card_id(haul: int) -> str:
    return f"{_HAUL}{haul}"


def card_exists(ctx: ReadContext, card_id: str) -> bool:
    return card_id in ctx.campaign.cards or _haul_of(card_id) in ctx.state.hauls


def draw_card(ctx: ReadContext, card_id: str) -> OutgoingMessage:
    if (haul := _haul_of(card_id)) is not None:
        return haul_post(ctx.campaign, haul)
    return card_post(ctx.campaign, card_status(ctx, ctx.campaign.cards[card_id]))


def as_private_copy(ctx: ReadContext, card_id: str, post: OutgoingMessage) -> OutgoingMessage:
    """A public card has everyone's controls, and one person's copy has only theirs."""
    haul = _haul_of(card_id)
    rights = card_rights(ctx, ctx.open_card(card_id)) if haul is None else haul_rights(ctx, haul)
    allowed = {None, *rights}
    kept = [each for each in post.controls if _NEEDS.get(verb_of(each)) in allowed]
    return replace(post, controls=kept)


def _haul_of(card_id: str) -> int | None:
    return int(card_id.removeprefix(_HAUL)) if card_id.startswith(_HAUL) else None
