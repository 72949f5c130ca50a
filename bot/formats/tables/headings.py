"""What the words of a heading or a title usually mean."""

import re
import unicodedata
from enum import IntEnum
from typing import Literal

from bot.model.frozen import Frozen
from bot.model.text import name_key
from bot.model.text_cache import cache_short_text

Topic = Literal[
    "name", "list", "owner", "quantity", "price", "total", "coin", "unit", "weight", "text", "type"
]

# Within a topic, an earlier word is the better guess.
_WORDS: dict[Topic, str] = {
    "name": "name item itemname title thing object product article loot "
    "nom objet nombre objeto nome gegenstand artikel nazwa",
    "list": "items inventory equipment gear possessions belongings stuff magicitems",
    "owner": "owner character charactername who holder heldby carriedby carrier ownedby claimedby "
    "givento assignedto whohasit belongsto bearer ownername pc hero member partymember player "
    "playername besitzer",
    "quantity": "quantity qty quantityheld qtyheld onhand count amount number num qnt amt "
    "units anzahl menge quantite cantidad",
    "price": "price cost worth value marketprice listprice buy prix cout preis kosten wert precio "
    "coste preco prezzo cena",
    "total": "total totalvalue totalprice totalcost totalworth valuetotal subtotal sum",
    "coin": "coins money purse cash funds pp gp ep sp cp platinum gold electrum silver copper",
    "unit": "currency denomination unit coin costunit priceunit costcurrency pricecurrency",
    "weight": "weight wt lb lbs kg mass encumbrance gewicht poids peso waga",
    "text": "about description desc notes note text details effect entries comments comment "
    "beschreibung descripcion",
    "type": "type category equipmentcategory itemtype group section",
}
_TOPICS = {
    name_key(word): (topic, place)
    for topic, words in _WORDS.items()
    for place, word in enumerate(words.split())
}
_FOUND_IN_PART = ("name", "price", "weight", "text")
_FILLERS = frozenset(
    "system data item base unit each ea per in of the est estimated piece pieces".split()  # noqa: SIM905
)
_GROUPS = re.compile(
    r"weapons?|armou?rs?|shields|gear|equipment|tools|kits|items?|ammunition|ammo|mounts|vehicles"
    r"|goods|services|potions|scrolls|consumables|supplies|gems|gemstones|valuables|treasures?"
    r"|jewell?e?ry|misc|miscellaneous|other|clothing|containers|currency|coins|money|results"
)
_WORD = re.compile(r"[^\W\d_]+")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


class Match(IntEnum):
    """How closely a heading names its topic, the best first."""

    WHOLE = 0  # Cost
    QUALIFIED = 1  # Unit Cost (gp)
    PARTLY = 2  # Cost to Craft, Market Cost


class Meaning(Frozen):
    topic: Topic
    match: Match
    place: int


@cache_short_text(maxsize=4_096)
def words_of(heading: str) -> tuple[str, ...]:
    """`costInGP`, `cost_in_gp` and `Cost in GP` have the same words."""
    composed = unicodedata.normalize("NFKC", heading[:100])  # a loose accent would end a word
    return tuple(_WORD.findall(_CAMEL_HUMP.sub(" ", composed).lower()))


@cache_short_text(maxsize=4_096)
def meaning_of(heading: str) -> Meaning | None:
    words = words_of(heading)
    plain = [word for word in words if word not in _FILLERS]
    without_units = [word for word in plain if not _is_unit(word)]
    for match, tried in (
        (Match.WHOLE, words),
        (Match.QUALIFIED, without_units),
        (Match.QUALIFIED, [] if without_units else plain[:1]),
        (Match.PARTLY, without_units[:1]),
        (Match.PARTLY, [] if "total" in words else without_units[-1:]),
    ):
        found = _TOPICS.get(name_key("".join(tried)))
        if found and (match < Match.PARTLY or found[0] in _FOUND_IN_PART):
            return Meaning(found[0], match, found[1])
    return None


def topic_of(heading: str) -> Topic | None:
    meaning = meaning_of(heading)
    return meaning.topic if meaning else None


def is_for_gms(heading: str) -> bool:
    """`DM notes` and `Secret effect` are not for the table to read."""
    return not {"gm", "dm", "secret", "hidden", "private"}.isdisjoint(words_of(heading))


def is_group(text: str) -> bool:
    """Whether it reads as a kind of things, such as `Martial Weapons`, rather than as one."""
    words = words_of(text)
    return 0 < len(words) <= 4 and bool(_GROUPS.fullmatch(words[-1]))


def _is_unit(word: str) -> bool:
    return word in ("lb", "lbs", "kg", "oz") or _TOPICS.get(word, ("",))[0] == "coin"
