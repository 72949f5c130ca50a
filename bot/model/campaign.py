"""A campaign as committed: its game state, and the words and secrets kept outside the ledger."""

import re
from collections.abc import Iterable

from bot.model.cards import Card
from bot.model.frozen import Frozen, replace
from bot.model.items import ItemDefinition
from bot.model.state import STASH, GameState
from bot.model.text import REFERENCE

TITLE = 1  # the id of the text that names the campaign
NO_HASH = "0" * 64


class Person(Frozen, gc=False):
    user_id: int | None
    name: str
    roles: tuple[int, ...] = ()  # the GM roles that they had when they last acted


class Text(Frozen, gc=False):
    words: str
    author: int | None = None


class Head(Frozen, gc=False):
    number: int = 0
    hash: str = NO_HASH


class Seed(Frozen, gc=False):
    secret: bytes

    def __repr__(self) -> str:
        return "Seed(…)"


class Campaign(Frozen, gc=False):
    id: int
    guild_id: int
    state: GameState
    seed: Seed
    head: Head = Head()
    people: dict[int, Person] = {}
    texts: dict[int, Text] = {}
    definitions: dict[int, ItemDefinition] = {}
    cards: dict[str, Card] = {}
    revision: int = 0  # counts its writes, where several processes share the database

    @property
    def name(self) -> str:
        return self.words(TITLE)

    def at(self, place: int) -> "Campaign":
        return self if place == self.state.here else replace(self, state=self.state.at(place))

    def words(self, text_id: int) -> str:
        """A character's id gives the name that it has now."""
        character = self.state.characters.get(text_id)
        if character and character.renamed:
            text_id = character.renamed
        return "the stash" if text_id == STASH else self.texts[text_id].words

    def person_of(self, user_id: int) -> int | None:
        for number, person in self.people.items():
            if person.user_id == user_id:
                return number
        return None

    def remembered(self, people: Iterable[int]) -> list[int]:
        """Those who have not asked to be forgotten."""
        return [person for person in people if self.people[person].user_id]

    def resolve_references(self, sentence: str) -> str:
        """The sentence with each reference replaced by the words that it stands for."""
        return REFERENCE.sub(self._resolve, sentence) if "⟦" in sentence else sentence

    def _resolve(self, reference: re.Match[str]) -> str:
        """Typed names keep their case. The bot's own, such as "the stash", can open a sentence."""
        number = int(reference[2])
        if reference[1] == "p":
            if number in self.people:
                return self.people[number].name
            return _placed("someone", reference)
        if number != STASH and number not in self.texts:
            return _placed("something", reference)
        is_typed = number != STASH and self.texts[number].author is not None
        return self.words(number) if is_typed else _placed(self.words(number), reference)


def _placed(label: str, reference: re.Match[str]) -> str:
    """A reference that is the whole text is no sentence, and may be put inside one."""
    text, start = reference.string, reference.start()
    opens = text.endswith((". ", "? ", "\n"), 0, start) if start else reference.end() < len(text)
    return label[:1].upper() + label[1:] if opens else label
