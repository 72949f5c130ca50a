"""Things that wait on another person. A card locks nothing: all is checked again at the press."""

from collections.abc import Iterable
from typing import Any, Literal

from bot.model.frozen import Frozen, replace
from bot.model.items import ItemDefinition
from bot.model.outcome import Authority
from bot.model.places import CAMPAIGN
from bot.model.terms import Terms

RequirementKind = Literal["approval", "consent", "price", "confirmation"]


class Requirement(Frozen):
    """A yes that an action needs. It is given for exactly these terms and no others."""

    kind: RequirementKind
    terms: str  # as they are shown
    character: int | None = None  # whose player must consent
    economy: str | None = None  # in which to price
    item: str | None = None
    digest: str = ""  # of the typed terms
    summary: str = ""  # for lists of cards, if it is shorter than the terms

    @classmethod
    def of(cls, kind: RequirementKind, terms: Terms, **fields: Any) -> "Requirement":
        text, summary = str(terms), terms.summary
        return cls(
            kind, text, digest=terms.digest, summary="" if summary == text else summary, **fields
        )

    @property
    def is_open(self) -> bool:
        """Any player may consent."""
        return self.kind == "consent" and self.character is None

    def is_met_by(self, granted: "Requirement") -> bool:
        # A card stored in format 1 has only its text to go by.
        same = self.digest == granted.digest if granted.digest else self.terms == granted.terms
        return same and (self.kind, self.character) == (granted.kind, granted.character)


class OfferedItem(Frozen):
    """Fingerprints by which a card finds an owned item again after it is equipped or noted."""

    identity: str
    state: str


class Quote(Frozen):
    """A GM's terms for an unlisted item."""

    definition: ItemDefinition
    quantity: int = 1
    keep: bool = False


class BaseCard(Frozen, kw_only=True):
    place: int = CAMPAIGN  # where it was opened, and so acts; `ActionContext.keep` sets it


class Request(BaseCard, tag="Request"):
    """An action held until its need is met, then run again as the person who asked."""

    id: str
    opener: int
    need: Requirement
    action: str
    options: dict[str, Any]
    character: int | None = None
    roles: tuple[int, ...] = ()  # the GM roles that the opener had
    granted: tuple[Requirement, ...] = ()
    quote: Quote | None = None
    offered: OfferedItem | None = None
    authority: Authority | None = None  # of a GM who answered an earlier card for this action


class GroupPurchase(BaseCard, tag="GroupPurchase"):
    id: str
    opener: int
    definition: ItemDefinition
    listing: str  # the fingerprint of what the catalogue said when it was opened
    members: tuple[int, ...] = ()
    version: int = 1

    def with_members(self, members: Iterable[int]) -> "GroupPurchase":
        return replace(self, members=tuple(members), version=self.version + 1)


Card = Request | GroupPurchase
