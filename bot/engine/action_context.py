"""One action in progress: its dice, the permissions it has gathered, and what it will save."""

import secrets
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Concatenate, ParamSpec

from bot.catalogue.index import Catalogue
from bot.engine.read_context import Caller, ReadContext
from bot.engine.registry import ACTIONS
from bot.model import limits, size
from bot.model.campaign import Campaign, Person, Text
from bot.model.cards import Card, OfferedItem, Quote, Request, Requirement
from bot.model.character import Character
from bot.model.frozen import Frozen, replace, with_key, without
from bot.model.items import ItemDefinition
from bot.model.outcome import Authority, Dice, RuleResult
from bot.model.refusals import Refusal
from bot.model.state import GameState
from bot.model.terms import Terms
from bot.model.text import clean_text, one_line, person_reference, shorten
from bot.store.records import Records

P = ParamSpec("P")
Result = RuleResult | Card | None
Action = Callable[Concatenate["ActionContext", P], Result | Awaitable[Result]]


class ActionCall(Frozen):
    """An action with its options, and the requirements that have been met for it."""

    action: Action[...]
    options: dict[str, Any] = {}
    granted: tuple[Requirement, ...] = ()
    place: int | None = None  # if it is not to be wherever the caller is


def action_call(action: Action[P], /, *args: P.args, **options: P.kwargs) -> ActionCall:
    if args:
        raise TypeError("options are stored by name, so pass them by keyword")
    return ActionCall(action, options)


class Unpriced(Exception):
    """The action cannot even have a dry run until a GM prices the item."""


class ActionContext(ReadContext):
    person: int

    def __init__(
        self,
        campaign: Campaign,
        caller: Caller,
        catalogue: Catalogue,
        records: Records,
        call: ActionCall,
        dice: Dice,
    ) -> None:
        state = replace(campaign.state, stamp=str(caller.interaction_id))
        super().__init__(replace(campaign, state=state), caller, catalogue, records)
        self.started = campaign
        self.person = self.register_person(caller.user_id, caller.name, self._gm_roles())
        self.call = call
        self.acting: int | None = None
        self.quote: Quote | None = None
        self.unmet: Requirement | None = None
        self.offered: OfferedItem | None = None
        self.resumed: Request | None = None
        self.answered_by: int | None = None  # who pressed the card that this resumes
        self.authority: Authority | None = None
        self.closed: tuple[Card, str] | None = None
        self.drawn: list[tuple[int, int]] = []
        self._dice = dice

    def run(self) -> Result | Awaitable[Result]:
        if self.call.place is not None:
            self.enter(self.call.place)
        ACTIONS.require_rule_set(self.call.action, self.state.rules)
        return self.call.action(self, **self.call.options)

    def as_started(self) -> ReadContext:
        """The campaign without whatever this action has changed so far."""
        return ReadContext(
            self.started.at(self.state.here), self.caller, self.catalogue, self.records
        )

    def dice(self, sides: int) -> int:
        if self.unmet:
            return 1  # the rest is a dry run, to find refusals before anyone is asked
        self.drawn.append((sides, self._dice(sides)))
        return self.drawn[-1][1]

    def update(self, state: GameState) -> None:
        self.campaign = replace(self.campaign, state=state)

    def require_gm(self, *, or_server_manager: bool = False) -> None:
        super().require_gm(or_server_manager=or_server_manager)
        self.credit_gm(self.person)

    def credit_gm(self, person: int) -> None:
        """Count what this action moves as that GM's doing, whoever carries it out."""
        self.authority = Authority(person)

    def require_control(self, character: Character) -> Character:
        if self.resumed and not (self.plays(character) or self.is_gm):
            raise Refusal(f"{person_reference(self.person)} can no longer act for {character}.")
        super().require_control(character)
        if not self.plays(character):
            self._credit_stand_in()
        return character

    def _credit_stand_in(self) -> None:
        self.authority = self.authority or Authority(self.person, "stood_in")

    def actor(self, typed: str | None) -> int:
        """The character that acts. Acting ends its chance to boost an earlier search."""
        if self.acting is None:
            character = self.character(typed)
        elif self.acting in self.state.characters:
            character = self.require_control(self.state[self.acting])
        else:
            raise Refusal("The character that this was for no longer exists.")
        self.acting = character.id
        if typed is not None:
            self.pin(character=str(character))
        if character.boost:
            self.update(self.state.edit(character.id, boost=None))
        return character.id

    def pin(self, **options: object) -> None:
        """Replace typed options, so that a card keeps what they meant when it was opened."""
        self.call = replace(self.call, options=self.call.options | options)

    def ask(self, need: Requirement) -> None:
        """The action goes on either way. If `need` is unmet, a card replaces its result."""
        if self.unmet is None and not any(map(need.is_met_by, self.call.granted)):
            self.unmet = need

    def ask_gm(self, template: str, /, **values: object) -> None:
        """This and the other ways of asking take the arguments of `Terms`."""
        if self.is_gm:
            self.credit_gm(self.person)
        else:
            self.ask(Requirement.of("approval", Terms(template, **values)))

    def ask_gm_if_strict(self, template: str, /, **values: object) -> None:
        if self.state.rules.oversight != "strict":
            return
        if self.is_gm:
            self.authority = Authority(self.person, "approved")
        else:
            self.ask_gm(template, **values)

    def ask_consent(self, character: Character, template: str, /, **values: object) -> None:
        if character.owner is None and self.is_gm:
            self._credit_stand_in()
        elif not self.plays(character):
            self.ask(Requirement.of("consent", Terms(template, **values), character=character.id))

    def confirm(self, template: str, /, **values: object) -> None:
        self.ask(Requirement.of("confirmation", Terms(template, **values)))

    def resume(self, request: Request, roles: tuple[int, ...]) -> Result | Awaitable[Result]:
        """Run a card's action again, as the person who asked, with the rights they have now."""
        self.enter(request.place)
        asker = self.campaign.people[request.opener]
        consenting = self.state.characters.get(request.need.character or -1)
        is_own_consent = consenting and self.plays(consenting)
        self.authority = request.authority if is_own_consent else Authority(self.person, "approved")
        self.answered_by, self.person, self.resumed = self.person, request.opener, request
        self.caller = replace(
            self.caller,
            user_id=asker.user_id,
            name=asker.name,
            roles=roles,
            manages_channel=False,
            manages_server=False,
        )
        self.call = ActionCall(*ACTIONS.load(request.action, request.options), request.granted)
        self.acting, self.quote, self.offered = request.character, request.quote, request.offered
        return self.run()

    def _gm_roles(self) -> tuple[int, ...]:
        return tuple(role for role in self.state.gm_roles if role in self.caller.roles)

    def request(self, need: Requirement) -> Request:
        registration = ACTIONS.of(self.call.action)
        if not registration.resumable:
            raise TypeError(f"{registration.name} asks another person, so it must be resumable")
        options = {name: value for name, value in self.call.options.items() if value is not None}
        # The id of a character that this would create goes to whatever is written next.
        exists = self.acting in self.started.state.characters
        return Request(
            new_card_id(),
            self.person,
            need,
            registration.name,
            options,
            self.acting if exists else None,
            self._gm_roles(),
            self.call.granted,
            self.quote,
            self.offered,
            self.authority if self.resumed else None,
        )

    def keep(self, card: Card) -> Card:
        cards = self.campaign.cards
        if card.id not in cards:
            card = replace(card, place=self.state.here)
            if (
                sum(other.opener == card.opener for other in cards.values())
                >= limits.MAX_OPEN_CARDS_PER_PERSON
            ):
                raise Refusal(
                    f"You already have {limits.MAX_OPEN_CARDS_PER_PERSON} open cards, the most "
                    "there can be. Withdraw one from /party first."
                )
            if len(cards) >= limits.MAX_OPEN_CARDS:
                raise Refusal(
                    f"This campaign has {limits.MAX_OPEN_CARDS} open cards, the most there can be. "
                    "Settle some from /party first."
                )
        self.campaign = replace(self.campaign, cards=with_key(cards, card.id, card))
        return card

    def close(self, card: Card, fate: str) -> None:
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
        person = Person(
            user_id, shorten(one_line(name), limits.MAX_NAME_LENGTH) or "Someone", roles
        )
        if people.get(number) != person:
            self.campaign = replace(self.campaign, people=with_key(people, number, person))
        return number

    def write(self, words: str, author: int | None = None) -> int:
        """Keep typed words outside the ledger's hashes, and return their id."""
        return self._add_texts(Text(words, author or self.person))

    def write_all(self, texts: Sequence[str]) -> None:
        """Their ids run on from `next_text_id`."""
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
        return self.write(words) if words else None

    def with_reason(self, ruling: RuleResult, typed: str | None) -> RuleResult:
        reason = self.write_reason(typed)
        return (
            RuleResult(ruling.state, replace(ruling.outcome, reason=reason)) if reason else ruling
        )

    def define(self, definitions: list[ItemDefinition]) -> list[int]:
        """Store definitions and return their ids, which are never changed or reused."""
        known = self.campaign.definitions
        size.require_room_for_wordings(self.campaign, definitions)
        added = dict(enumerate(definitions, max(known, default=0) + 1))
        self.campaign = replace(self.campaign, definitions=known | added)
        return list(added)


def next_text_id(campaign: Campaign) -> int:
    return max(campaign.texts, default=0) + 1  # an import may have left gaps


def new_card_id() -> str:
    return secrets.token_hex(8)


def noted(ruling: RuleResult, *notes: str) -> RuleResult:
    return RuleResult(ruling.state, replace(ruling.outcome, notes=(*ruling.outcome.notes, *notes)))
