"""What each rule set adds to the player's panel, so that no shared page names a game."""

from collections.abc import Callable, Iterable, Sequence

from bot.catalogue.piles import Pile
from bot.model.frozen import Frozen
from bot.model.items import ItemDefinition
from bot.model.state import Rules
from bot.queries.forecasts import Act, Question
from bot.rules.games.barter import Side
from bot.rules.rule_set import rule_sets_on
from bot.ui.core.links import Link
from bot.ui.panels.player.player import Player
from bot.ui.render.controls import Button

Ways = Callable[[Player, Question], Iterable[Link]]


def _nothing(*_: object) -> tuple[()]:
    return ()


def _never(*_: object) -> bool:
    return False


class Choice(Frozen):
    name: str
    detail: str = ""
    value: str = ""  # what the deal is given, if not the name


class Deal(Frozen):
    """Something that is done to one thing, picked from a list, with the odds shown first."""

    name: str  # stored in controls
    label: str
    ways: Ways  # the links that do it. Those that would be refused are dropped afterwards
    act: Act | None = None  # whose odds to show
    hint: str = ""  # one line, above the list
    # Which of the catalogue's items it is for, and what each costs.
    fits: Callable[[Rules, ItemDefinition], object] = _never
    price: Callable[[Rules, ItemDefinition], str] | None = None
    choices: Callable[[Player], Iterable[Choice]] = _nothing  # listed before those
    question: Callable[[Player, str], Question] | None = None  # by default, about that item
    takes_unlisted: bool = False  # a name that is not listed goes to a GM
    has_list: bool = True  # without one, its page has the hint, and the odds are a tap away
    is_open: Callable[[Player], object] = bool  # whether the home panel offers it now
    comes_first: bool = False  # it is how these rules get most things
    is_minor: bool = False  # it goes in the More menu


class PanelControls(Frozen):
    deals: Sequence[Deal] = ()
    # Further ways to make a deal that is declared elsewhere, by its name.
    more_ways: dict[str, Ways] = {}
    barters: Sequence[tuple[Side, Side]] = ()  # what is given, and what for
    # For what the character is in the middle of. They come first on the home panel.
    under_way: Callable[[Player], Iterable[Link | Button]] = _nothing
    minor: Callable[[Player], Iterable[Link]] = _nothing  # in the More menu
    for_pile: Callable[[Player, Pile], Iterable[Link]] = _nothing


SHARED = ""  # in place of a rule set's name, for what every campaign has

_DECLARED: dict[str, PanelControls] = {}


def declare(rule_set: str, controls: PanelControls) -> None:
    _DECLARED[rule_set] = controls


def controls_on(rules: Rules) -> list[PanelControls]:
    names = [SHARED, *(each.name for each in rule_sets_on(rules))]
    return [_DECLARED[name] for name in names if name in _DECLARED]


def deals_on(rules: Rules) -> dict[str, Deal]:
    return {deal.name: deal for controls in controls_on(rules) for deal in controls.deals}
