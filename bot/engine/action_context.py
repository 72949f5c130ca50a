"""One action in progress: its dice, who acts, and whose yes it needs."""

import secrets
from collections.abc import Awaitable, Callable
from typing import Any, Concatenate, ParamSpec

from bot.catalogue.index import Catalogue
from bot.engine.draft_context import DraftContext
from bot.engine.read_context import Caller
from bot.engine.registry import ACTIONS
from bot.model.campaign import Campaign
from bot.model.cards import Card, OfferedItem, Quote, Request, Requirement
from bot.model.character import Character
from bot.model.frozen import Frozen, replace
from bot.model.outcome import Authority, Dice, RuleResult
from bot.model.refusals import Refusal
from bot.model.terms import Terms
from bot.model.text import person_reference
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


class ActionContext(DraftContext):
    def __init__(
        self,
        campaign: Campaign,
        caller: Caller,
        catalogue: Catalogue,
        records: Records,
        call: ActionCall,
        dice: Dice,
    ) -> None:
        super().__init__(campaign, caller, catalogue, records)
        self.call = call
        self.acting: int | None = None
        self.quote: Quote | None = None
        self.unmet: Requirement | None = None
        self.offered: OfferedItem | None = None
        self.resumed: Request | None = None
        self.answered_by: int | None = None  # who pressed the card that this resumes
        self.authority: Authority | None = None
        self.drawn: list[tuple[int, int]] = []
        self._dice = dice

    def run(self) -> Result | Awaitable[Result]:
        if self.call.place is not None:
            self.enter(self.call.place)
        ACTIONS.require_rule_set(self.call.action, self.state.rules)
        return self.call.action(self, **self.call.options)

    def dice(self, sides: int) -> int:
        if self.unmet:
            return 1  # the rest is a dry run, to find refusals before anyone is asked
        self.drawn.append((sides, self._dice(sides)))
        return self.drawn[-1][1]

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


def new_card_id() -> str:
    return secrets.token_hex(8)


def noted(result: RuleResult, *notes: str) -> RuleResult:
    return RuleResult(result.state, replace(result.outcome, notes=(*result.outcome.notes, *notes)))
