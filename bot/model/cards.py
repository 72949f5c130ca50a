"""Things that wait on another person. A card locks nothing: all is checked again at the press."""

from typing import Any, Literal

from bot.model.frozen import Frozen
from bot.model.items import Spec


class Need(Frozen):
    """A yes that an action needs. It is given for exactly these terms and no others."""

    kind: Literal["approval", "consent", "price", "confirmation"]
    terms: str
    character: int | None = None  # whose player must consent
    economy: str | None = None  # in which to price
    item: str | None = None


class Quote(Frozen):
    """A GM's terms for an unlisted item."""

    spec: Spec
    quantity: int = 1
    keep: bool = False


class Request(Frozen, tag=True):
    """An action held until its need is met, then run again as the person who asked."""

    id: str
    opener: int
    need: Need
    action: str
    options: dict[str, Any]
    character: int | None = None
    roles: tuple[int, ...] = ()
    granted: tuple[Need, ...] = ()
    quote: Quote | None = None


class GroupPurchase(Frozen, tag=True):
    id: str
    opener: int
    spec: Spec
    listing: str  # the fingerprint of what the catalogue said when it was opened
    members: tuple[int, ...] = ()
    version: int = 1


Card = Request | GroupPurchase
