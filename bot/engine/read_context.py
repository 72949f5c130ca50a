"""A campaign as one caller reads it: their rights, and what the names that they type mean."""

import re
from collections.abc import Iterable

from bot.catalogue import matching
from bot.catalogue.index import Catalogue
from bot.catalogue.piles import Pile, Preference, find_pile, is_loose, piles
from bot.engine.jobs import NeedsLongJob
from bot.ledger.written import time_of
from bot.model.campaign import Campaign
from bot.model.cards import Card
from bot.model.character import Character
from bot.model.frozen import Frozen
from bot.model.items import ItemDefinition
from bot.model.places import CAMPAIGN
from bot.model.refusals import NoCharacter, NotListed, Outdated, Refusal
from bot.model.state import GameState
from bot.model.text import REFERENCE, name_key, quoted
from bot.store.records import Records

STASH_NAMES = ("stash", "thestash", "partystash")


class Caller(Frozen):
    """Who is asking, and from where."""

    interaction_id: int
    guild_id: int
    places: tuple[int, ...]  # the channel, then whatever it sits inside
    user_id: int
    name: str
    roles: tuple[int, ...] = ()
    in_private_thread: bool = False
    manages_channel: bool = False
    manages_server: bool = False

    @property
    def time(self) -> int:
        """Discord's own Unix time, which no jump of the host's clock can move."""
        return time_of(self.interaction_id)


def is_gm(campaign: Campaign, person: int | None, caller: Caller) -> bool:
    state = campaign.state
    return person in state.gms or not state.gm_roles.keys().isdisjoint(caller.roles)


class ReadContext:
    is_long_job = False

    def __init__(
        self, campaign: Campaign, caller: Caller, catalogue: Catalogue, records: Records
    ) -> None:
        self.campaign = campaign
        self.caller = caller
        self.catalogue = catalogue
        self.records = records
        self.person = campaign.person_of(caller.user_id)

    @property
    def state(self) -> GameState:
        return self.campaign.state

    @property
    def is_gm(self) -> bool:
        return is_gm(self.campaign, self.person, self.caller)

    def enter(self, place: int) -> None:
        """Act in the place where a card or a button was opened, wherever it is pressed."""
        if place != CAMPAIGN and place not in self.state.expeditions:
            raise Outdated("That belongs to an expedition that is over. See /expedition list.")
        self.campaign = self.campaign.at(place)

    def require_gm(self, *, or_server_manager: bool = False) -> None:
        if not (self.is_gm or (or_server_manager and self.caller.manages_server)):
            others = ", or someone with Manage Server," if or_server_manager else ""
            raise Refusal(
                f"Only a GM of this campaign{others} can do that. /party shows who they are."
            )

    def require_long_job(self) -> None:
        if not self.is_long_job:
            raise NeedsLongJob

    def plays(self, character: Character) -> bool:
        return character.is_played_by(self.person)

    def may_act_for(self, character: Character) -> bool:
        return (
            not character.retired and character.is_person and (self.plays(character) or self.is_gm)
        )

    def active_character(self) -> Character | None:
        return self.state.played_by(self.person)

    def character(self, typed: str | None) -> Character:
        """The one that this person acts as: the one named, or else their active one."""
        if typed is None:
            if active := self.active_character():
                return active
            raise NoCharacter(self.is_gm)
        return self.require_control(self.find_character(typed))

    def require_control(self, character: Character) -> Character:
        _require_in_play(character)
        if not self.may_act_for(character):
            raise Refusal(
                f"{character} is not yours to play. Their player can /character lend them to you."
            )
        return character

    def find_character(
        self, typed: str, *, stash: bool = False, retired: bool = False
    ) -> Character:
        """Any character by its name, or by a mention of its player."""
        found = self._named(typed, stash) or self._played_by(typed)
        if found is None:
            names = map(self.name_of, self.all_characters())
            message = f"This campaign has no character called {quoted(typed)}."
            raise matching.not_found(typed, names, message, "/party lists them.")
        if not retired:
            _require_in_play(found)
        return found

    def all_characters(self) -> Iterable[Character]:
        return self.state.people

    def played_characters(self) -> list[Character]:
        """Those that this person owns or borrows, but not the retired."""
        return [each for each in self.all_characters() if self.plays(each) and not each.retired]

    def name_of(self, character: Character) -> str:
        return self.campaign.words(character.id)

    def means_stash(self, typed: str | None) -> bool:
        return any(key in STASH_NAMES for key in matching.readings(typed or ""))

    def is_taken(self, name: str) -> bool:
        key = name_key(name)
        return key in STASH_NAMES or any(
            name_key(self.name_of(other)) == key for other in self.all_characters()
        )

    def open_card(self, card_id: str) -> Card:
        card = self.campaign.cards.get(card_id)
        if card is None:
            raise Refusal(
                "That card is already settled or withdrawn. /history shows what was done."
            )
        return card

    def piles(self, who: int) -> list[Pile]:
        return piles(self.state[who], self.campaign.words)

    def pile(self, who: int, typed: str, prefer: Preference = is_loose) -> Pile:
        """Of several by that name, the one that `prefer` ranks highest."""
        return find_pile(self.state[who], typed, prefer, self.campaign.words)

    def find_definition(self, typed: str, *, secrets: bool = False) -> ItemDefinition | None:
        """None if the catalogue has nothing like it. A near miss is offered, never assumed."""
        if definition := self.catalogue.find(typed, secrets):
            return definition
        if near := self.catalogue.near_misses(typed, secrets):
            message = f"The catalogue has no {quoted(typed)}. Did you mean one of these?"
            raise NotListed(message, typed, [definition.name for definition in near])
        return None

    def definition(self, typed: str, *, secrets: bool = False) -> ItemDefinition:
        if definition := self.find_definition(typed, secrets=secrets):
            return definition
        raise Refusal(
            f"The catalogue has no {quoted(typed)}. /catalogue browse shows what it has, and "
            "a GM can list more with /catalogue add."
        )

    def _named(self, typed: str, stash: bool) -> Character | None:
        if pinned := REFERENCE.fullmatch(typed):  # a card names it by id, to outlast a rename
            found = self.state.characters.get(int(pinned[2]))
            return found if found and found.is_person else None
        for key in matching.readings(typed):
            if stash and key in STASH_NAMES:
                return self.state.stash
            for who, character in self.state.characters.items():
                if name_key(self.campaign.words(who)) == key and character.is_person:
                    return character
        return None

    def _played_by(self, typed: str) -> Character | None:
        mention = re.fullmatch(r"<@!?(\d{1,20})>", typed.strip())
        person = self.campaign.person_of(int(mention[1])) if mention else None
        return self.state.played_by(person)


def _require_in_play(character: Character) -> None:
    if character.retired:
        raise Refusal(f"{character} has retired. A GM can bring them back with /gm assign.")
