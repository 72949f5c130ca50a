"""Pressing whatever the bot offers, and judging each refusal that comes of it."""

import re
from collections import Counter
from typing import NamedTuple

import discord

from bot.ui.core import refusals
from tests.support.command_tree import leaves
from tests.support.game import text_of

MAX_PRESSES = 6  # after one command
MAX_DISTINCT_OPTIONS = 6  # a longer menu lists things, and its options are one kind of control
# These wait for whoever comes along, so may suit nobody yet. Their refusals are judged like any.
OPEN_TO_ALL = ("expedition_join", "group_join", "accept_open", "haul_claim", "haul_several")
NEEDS_RULES = {
    "search": {"goods"},
    "barter": {"goods", "tiers"},
    "buy": {"value", "score", "tiers", "coins"},
    **dict.fromkeys(("licence", "onhand", "invest", "appraise"), frozenset({"value"})),
    **dict.fromkeys(("wealthroll", "grouppurchase"), frozenset({"score"})),
}
STEP = re.compile(
    r"/[a-z]|\bGM\b|already|must be|(?:^|[.:,] |, so |or )"
    r"(?:Try|Choose|Name|Leave|Press|Give|Fill|Write|"
    r"Roll|Buy|Use|Check|Offer|Claim|Drop|Take|Wait|Spend|Say|Go|Put|Keep|Ask|List|Quit|Pick)\b",
    re.IGNORECASE | re.MULTILINE,
)


class Control(NamedTuple):
    message: object
    custom_id: str
    label: str
    value: str | None  # in a menu
    kind: str


def controls_on(message):
    for each in (each for row in message.components for each in row["components"]):
        if each.get("disabled"):
            continue
        custom_id, options = each["custom_id"], each.get("options")
        name = f"{custom_id.partition(':')[0]} {each.get('placeholder', '')}"
        for option in options or [{"label": each.get("label", "")}]:
            is_list = options and len(options) > MAX_DISTINCT_OPTIONS
            stem = "" if is_list else re.split(r"[:(\d½]", option["label"])[0]
            kind = re.sub(r"\d+", "", f"{name} {stem}")
            yield Control(message, custom_id, option["label"], option.get("value"), kind)


class Explorer:
    """`answer(field, person)` fills in a form's text box."""

    def __init__(self, game, chance, monkeypatch, answer):
        self.game, self.chance, self.answer = game, chance, answer
        self.people = [game.ana, game.bo, game.cy, game.gm]
        self.commands = {each.qualified_name for each in leaves(game)}
        self.pressed, self.routes, self.faults = Counter(), {}, {}
        self._refused, draw = [], refusals.refusal_post

        def watch(refusal, buttons):
            self._refused.append((refusal.message, bool(buttons)))
            return draw(refusal, buttons)

        monkeypatch.setattr(refusals, "refusal_post", watch)

    async def play(self, person, command, options, route=()):
        """Run a command and press on from its answer, along `route` and then at random."""
        result, _ = await self._run(
            person, person.actor.slash(self.game.channel, command, **options)
        )
        taken = ()
        for wanted in (*route, *[None] * (0 if route else MAX_PRESSES)):
            messages = filter(None, (result.response, *result.followups))
            offered = [each for message in messages for each in controls_on(message)]
            for each in offered:
                self.routes.setdefault(each.kind, (person, command, options, (*taken, each.kind)))
            if (control := self._choose(offered, wanted)) is None:
                return
            taken += (control.kind,)
            person, result = await self._press_as_someone_entitled(person, control)

    async def press_the_rest(self):
        """Go back for each kind of control that was passed over."""
        tried = set()
        while left := sorted(self.routes.keys() - self.pressed.keys() - tried):
            tried.add(left[0])
            await self.play(*self.routes[left[0]])

    def _choose(self, offered, wanted):
        offered = [each for each in offered if wanted in (None, each.kind)]
        self.chance.shuffle(offered)
        return min(offered, key=lambda each: self.pressed[each.kind], default=None)

    async def _press_as_someone_entitled(self, asker, control):
        """A refusal changes nothing, so everyone who sees a public control can try in turn."""
        self.pressed[control.kind] += 1
        shown = text_of(control.message)
        others = [] if control.message.ephemeral else [p for p in self.people if p is not asker]
        for person in (asker, *others):
            result, stuck = await self._run(person, self._press(person, control))
            if result.modal:
                filled = self._filled(result.modal, person)
                result, _ = await self._run(person, person.actor.submit_modal(result, filled))
            still_there = (each.custom_id for each in controls_on(control.message))
            if not stuck or control.custom_id not in still_there:
                break
        is_spelling = "Did you mean" in shown  # it only corrects the command, which may be refused
        if stuck and not (is_spelling or control.custom_id.startswith(OPEN_TO_ALL)):
            self.faults[control.kind] = f"“{control.label}” on “{shown[:200]}” leads to: {stuck}"
        return person, result

    def _press(self, person, control):
        if control.value is None:
            return person.actor.click(control.message, custom_id=control.custom_id)
        return person.actor.select(control.message, [control.value], custom_id=control.custom_id)

    def _filled(self, modal, person):
        filled = {}
        for field in (row["component"] for row in modal["components"] if "component" in row):
            if options := field.get("options"):
                value = self.chance.choice(options)["value"]
                is_menu = field["type"] == discord.ComponentType.string_select.value
                filled[field["custom_id"]] = [value] if is_menu else value
            elif "style" in field and (typed := field.get("value") or self.answer(field, person)):
                filled[field["custom_id"]] = typed
        return filled

    async def _run(self, person, act):
        """Also returns the message of a refusal that offers no button."""
        self._refused.clear()
        result = await act
        assert result.acknowledged
        rules = (await self.game.campaign()).state.rules
        for message, has_buttons in self._refused:
            if fault := self._fault_in(message, has_buttons, rules, person is self.game.gm):
                self.faults[message[:40]] = f"“{message}” {fault}"
        return result, next((message for message, way_on in self._refused if not way_on), None)

    def _fault_in(self, message, has_buttons, rules, is_gm):
        for first, second in re.findall(r"(?<![\w/])/([a-z]+)(?: ([a-z]+))?", message):
            if not any(each.startswith(f"{first} ") or each == first for each in self.commands):
                return f"names /{first}, which is no command"
            if first in NEEDS_RULES and not any(map(rules.uses, NEEDS_RULES[first])):
                return f"names /{first}, which these rules lack"
            is_for_gms = first == "gm" or (first, second) in (
                ("shop", "open"),
                ("catalogue", "add"),
            )
            if is_for_gms and not is_gm and "GM" not in message:
                return "tells a player to use a GM's command"
        return None if has_buttons or STEP.search(message) else "names no next step"
