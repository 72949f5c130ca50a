"""The campaign as an action has changed it so far: its state, people, texts and cards."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from bot.catalogue.index import Catalogue
from bot.engine.read_context import Caller, ReadContext
from bot.model import limits, size
from bot.model.campaign import Campaign, Person, Text
from bot.model.cards import Card
from bot.model.frozen import replace, with_key, without
from bot.model.items import ItemDefinition
from bot.model.outcome import RuleResult
from bot.model.refusals import Refusal
from bot.model.state import GameState
from bot.model.text import clean_text, one_line, shorten
from bot.store.records import Records


class DraftContext(ReadContext):
    """Nothing here is saved until the runner commits `campaign`."""

    person: int

    def __init__(
        self, campaign: Campaign, caller: Caller, catalogue: Catalogue, records: Records
    ) -> None:
        state = replace(campaign.state, stamp=str(caller.interaction_id))
        super().__init__(replace(campaign, state=state), caller, catalogue, records)
        self.started = campaign
        self.person = self.register_person(caller.user_id, caller.name, self._gm_roles())
        self.closed: tuple[Card, str] | None = None  # with what became of it

    def as_started(self) -> ReadContext:
        """The campaign without whatever this action has changed so far."""
        return ReadContext(
            self.started.at(self.state.here), self.caller, self.catalogue, self.records
        )

    def update(self, state: GameState) -> None:
        self.campaign = replace(self.campaign, state=state)

    def _gm_roles(self) -> tuple[int, ...]:
        return tuple(role for role in self.state.gm_roles if role in self.caller.roles)

    def keep_card(self, card: Card) -> Card:
        cards = self.campaign.cards
        if card.id not in cards:
            card = replace(card, place=self.state.here)
            _require_room_for_card(cards.values(), card.opener)
        self.campaign = replace(self.campaign, cards=with_key(cards, card.id, card))
        return card

    def close_card(self, card: Card, fate: str) -> None:
        self.closed = card, fate
        self.campaign = replace(self.campaign, cards=without(self.campaign.cards, card.id))

    def register_person(self, user_id: int, name: str, roles: tuple[int, ...] | None = None) -> int:
        """The person's number in this campaign, which is all that the ledger knows of them."""
        people = self.campaign.people
        number = self.campaign.person_of(user_id) or len(people) + 1
        if number not in people:
            size.require_room_for_person(self.campaign)
        if roles is None:
            roles = people[number].roles if number in people else ()
        person = Person(user_id, _shown_name(name), roles)
        if people.get(number) != person:
            self.campaign = replace(self.campaign, people=with_key(people, number, person))
        return number

    def store_text(self, words: str, author: int | None = None) -> int:
        """Keep typed words outside the ledger's hashes, and return their id."""
        return self._add_texts(Text(words, author or self.person))

    def store_texts(self, texts: Sequence[str]) -> None:
        """Like `store_text`, for many. Their ids run on from `next_text_id`."""
        self._add_texts(*(Text(words, self.person) for words in texts))

    def new_holder_id(self, label: str) -> int:
        """An id for a stash or a pile, which reads as `label` even once the holder is gone."""
        return self._add_texts(Text(label))

    def _add_texts(self, *texts: Text) -> int:
        known = self.campaign.texts
        if known is self.started.texts:  # check once: an edited sheet adds hundreds
            size.require_room_for_wordings(self.campaign)
        first = next_text_id(self.campaign)
        self.campaign = replace(self.campaign, texts=known | dict(enumerate(texts, first)))
        return first

    def write_reason(self, typed: str | None) -> int | None:
        words = clean_text(typed or "", "A reason", limits.MAX_NOTE_LENGTH)
        return self.store_text(words) if words else None

    def with_reason(self, result: RuleResult, typed: str | None) -> RuleResult:
        reason = self.write_reason(typed)
        return (
            RuleResult(result.state, replace(result.outcome, reason=reason)) if reason else result
        )

    def define(self, definitions: list[ItemDefinition]) -> list[int]:
        """Store definitions and return their ids, which are never changed or reused."""
        known = self.campaign.definitions
        size.require_room_for_wordings(self.campaign, definitions)
        added = dict(enumerate(definitions, max(known, default=0) + 1))
        self.campaign = replace(self.campaign, definitions=known | added)
        return list(added)


@lru_cache(maxsize=4_096)
def _shown_name(name: str) -> str:
    return shorten(one_line(name), limits.MAX_NAME_LENGTH) or "Someone"


def next_text_id(campaign: Campaign) -> int:
    return max(campaign.texts, default=0) + 1  # an import may have left gaps


def _require_room_for_card(cards: Collection[Card], opener: int) -> None:
    if sum(card.opener == opener for card in cards) >= limits.MAX_OPEN_CARDS_PER_PERSON:
        raise Refusal(
            f"You already have {limits.MAX_OPEN_CARDS_PER_PERSON} open cards, the most there can "
            "be. Withdraw one from /party first."
        )
    if len(cards) >= limits.MAX_OPEN_CARDS:
        raise Refusal(
            f"This campaign has {limits.MAX_OPEN_CARDS} open cards, the most there can be. "
            "Settle some from /party first."
        )
