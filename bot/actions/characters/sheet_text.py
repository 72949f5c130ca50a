"""A sheet as lines of text: writing one out, and reading what someone typed."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, get_args

from rapidfuzz import fuzz, process

from bot.catalogue.piles import piles
from bot.engine.read_context import ReadContext
from bot.engine.typed_options import stat_named
from bot.formats.catalogue.columns import yes_or_no
from bot.model import limits
from bot.model.character import Character
from bot.model.frozen import Frozen
from bot.model.items import Feat, ItemDefinition
from bot.model.refusals import Refusal, within
from bot.model.stats import STATS
from bot.model.text import clean_text, listed, name_key, one_line, quoted

MAX_SHEET_LENGTH = 3_400  # of a form's 4,000 characters, leaving some to type in
NOTE = " // "

# Lines that are not numbers: the field that each sets, and the module that uses it.
TRAITS = {
    "feats": ("feats", "value"),
    "training": ("trained", "value"),
    "strapped": ("strapped", "tiers"),
    "shares": ("shares", "weight"),
}
_FEATS = {name_key(feat): feat for feat in get_args(Feat)}
_SETTING = re.compile(r"([^:=]{1,40}?)\s*[:=]\s*(.*)")
_BARE_SETTING = re.compile(r"([^\d:=]{1,40}?)\s+([-+−]?[\d.,½]+)")
_COUNTS = [
    re.compile(r"(?P<count>\d[\d,]{0,9})\s*(?:[x×*]\s+|×)\s*(?P<name>.+)", re.IGNORECASE),
    re.compile(r"(?P<name>.+?)(?:\s+x|\s*[×:])\s*(?P<count>\d[\d,]{0,9})", re.IGNORECASE),
]
# With no x, the number may be part of the name, as in "10 foot pole".
_BARE_COUNTS = [
    re.compile(r"(?P<count>\d{1,9}) (?P<name>.+)"),
    re.compile(r"(?P<name>.+) (?P<count>\d{1,9})"),
]


class ParsedSheet(Frozen):
    stats: dict[str, int]
    traits: dict[str, Any]
    licences: dict[str, int]  # the item that each is for, and its line
    items: Counter[tuple[str, str]]  # by name and note
    lines: dict[tuple[str, str], int]


def written(ctx: ReadContext, character: Character) -> str:
    """As many lines as a form holds. An edit leaves alone whatever it did not show."""
    lines: list[str] = []
    room = MAX_SHEET_LENGTH
    for line in _lines(ctx, character):
        room -= len(line) + 1
        if room < 0:
            lines.append("# There is more than fits here. The rest stays as it is.")
            break
        lines.append(line)
    return "\n".join(lines)


def trait_text(value: bool | tuple[str, ...]) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else ", ".join(value) or "none"


def listed_item(ctx: ReadContext, typed: str, *, secrets: bool = False) -> ItemDefinition | None:
    find = ctx.catalogue.find
    return find(typed, secrets) or find(typed.removesuffix("s"), secrets)


def _lines(ctx: ReadContext, character: Character) -> Iterator[str]:
    uses = ctx.state.rules.uses
    yield from (
        f"{name}: {stat.typed(character[name])}"
        for name, stat in STATS.items()
        if uses(stat.module)
    )
    for name, (field, module) in TRAITS.items():
        value = getattr(character, field)
        if uses(module) and (name != "shares" or character.role == "ally"):
            yield f"{name}: {trait_text(value)}"
    if uses("value"):
        yield from (f"licence: {each.item}" for each in character.licences.values() if each.item)
    yield "# One item a line, such as: 2 x Spell Scroll (A) // Fireball"
    for pile in piles(character):
        note = NOTE + ctx.campaign.words(pile.item.note) if pile.item.note else ""
        yield f"{pile.quantity} x {pile.name}{note}"


def read(ctx: ReadContext, text: str, faults: dict[int, str]) -> ParsedSheet:
    """Whatever is wrong with a line goes in `faults`, under its number."""
    paper = ParsedSheet({}, {}, {}, Counter(), {})
    for number, raw in enumerate(text.splitlines(), 1):
        line = re.sub(r"^[-*•–] +", "", one_line(raw))
        try:
            if line and not line.startswith("#") and not _read_setting(ctx, paper, line, number):
                _read_item(ctx, paper, line, number)
        except Refusal as refusal:
            faults[number] = refusal.message
    return paper


def _read_setting(ctx: ReadContext, paper: ParsedSheet, line: str, number: int) -> bool:
    setting = _SETTING.fullmatch(line) or _BARE_SETTING.fullmatch(line)
    if setting is None or re.match(r"\d+ x ", line):
        return False
    key, typed = name_key(setting[1]), setting[2]
    if found := stat_named(setting[1]):
        name, stat = found
        ctx.state.rules.require(stat.module)
        value = stat.parse(_number(typed))
        if paper.stats.setdefault(name, value) != value:
            raise Refusal(f"{name} is given twice.")
    elif key in TRAITS:
        field, module = TRAITS[key]
        ctx.state.rules.require(module)
        paper.traits[field] = _feats(typed) if key == "feats" else yes_or_no(key, typed)
    elif key == name_key("licence"):
        ctx.state.rules.require("value")
        paper.licences[typed] = number
    else:
        return _is_heading(ctx, setting[1], typed, explicit=setting.re is _SETTING)
    return True


def _is_heading(ctx: ReadContext, name: str, typed: str, explicit: bool) -> bool:
    """A line such as `Items:` is passed over. A mistyped stat must not become an item."""
    if listed_item(ctx, name):
        return False
    near = process.extractOne(
        name_key(name),
        {each: name_key(each) for each in (*STATS, *TRAITS)},
        scorer=fuzz.ratio,
        score_cutoff=80,
    )
    if near or (explicit and typed):
        advice = (
            f"Did you mean {near[2]}?" if near else "If it is an item, start the line with 1 x."
        )
        raise Refusal(f"{quoted(name)} is not on this sheet. {advice}")
    return explicit


def _number(typed: str) -> float:
    text = typed.replace("−", "-").replace("¤", "").replace(" ", "").replace("½", ".5")
    text = re.sub(r"[,.](?=\d{3}(\D|$))", "", text).replace(",", ".")
    if not re.fullmatch(r"[-+]?(\d{1,15}(\.\d{1,2})?|\.\d)", text):
        raise Refusal(f"{quoted(typed)} is not a number.")
    return float(text)


def _feats(typed: str) -> tuple[str, ...]:
    keys = {name_key(part) for part in re.split("[,;]| and ", typed)} - {"", "none", "no"}
    if keys - _FEATS.keys():
        raise Refusal(f"The feats are {listed(_FEATS.values())}.")
    return tuple(feat for key, feat in _FEATS.items() if key in keys)


def _read_item(ctx: ReadContext, paper: ParsedSheet, line: str, number: int) -> None:
    name, *note = re.split(r"\s+//\s*", line, maxsplit=1)
    name, quantity = _counted(ctx, name)
    key = name, clean_text("".join(note), "A note", limits.MAX_NOTE_LENGTH)
    paper.items[key] += within("The quantity", quantity, 0, limits.MAX_STACK_SIZE)
    paper.lines.setdefault(key, number)


def _counted(ctx: ReadContext, text: str) -> tuple[str, int]:
    if listed_item(ctx, text):
        return text, 1
    for pattern in (*_COUNTS, *_BARE_COUNTS):
        if found := pattern.fullmatch(text):
            name, count = found["name"], found["count"]
            if pattern in _BARE_COUNTS and not listed_item(ctx, name.partition(" (")[0]):
                many, one = quoted(f"{count} x {name}"), quoted(f"1 x {text}")
                raise Refusal(f"Is {count} how many there are? Write {many} or {one}.")
            return name, int(count.replace(",", ""))
    return text, 1
