"""Numbers and dice as they appear on receipts and sheets."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import groupby

from bot.model.campaign import Campaign
from bot.model.outcome import COIN, HEADS, Die, Step, dice_name, sentences
from bot.model.stats import GOOD, GOODS_CAP
from bot.rules.holdings.carrying import Load
from bot.rules.rule_set import SheetValue
from bot.ui.render.escaping import escape, render_text

BAR_CELLS = 10
MAX_SHORT_LABEL = 20


def bubbles(halves: int) -> str:
    whole, half = divmod(halves, GOOD)
    return ("●" * whole + "◐" * half).ljust(GOODS_CAP // GOOD, "○")


def bar(fraction: float) -> str:
    """Empty only at none, and full only at all."""
    cells = min(BAR_CELLS - (fraction < 1), max(int(fraction > 0), round(fraction * BAR_CELLS)))
    return ("▰" * cells).ljust(BAR_CELLS, "▱")


def load_line(load: Load) -> str:
    state = " · over capacity" if load.carried > load.capacity else ""
    state += " · Burdened: a penalty to agility checks" if load.burdened else ""
    return (
        f"{load.name} {bar(load.carried / load.capacity)} {load.carried:,} of "
        f"{load.capacity:,}{state}"
    )


def value_lines(values: Iterable[SheetValue]) -> Iterator[str]:
    """Short values go two to a line, which is what a phone fits."""
    for is_short, run in groupby(values, _is_short):
        shown, width = [_value_text(each) for each in run], 2 if is_short else 1
        yield from (" · ".join(shown[at : at + width]) for at in range(0, len(shown), width))


def brief_line(values: Iterable[SheetValue]) -> str:
    """All on one line, with no drawings or remarks."""
    return " · ".join(_value_text(SheetValue(each.label, each.value)) for each in values)


def _is_short(value: SheetValue) -> bool:
    return value.halves is None and not value.remark and len(value.label) <= MAX_SHORT_LABEL


def _value_text(value: SheetValue) -> str:
    label, bold = escape(value.label), value.value and f"**{escape(value.value)}**"
    if value.halves is not None:
        return f"{bubbles(value.halves)} {bold} {label}{value.remark and f' · {value.remark}'}"
    return " ".join(sentences(label, bold, value.remark and f"({value.remark})"))


def step_line(campaign: Campaign, step: Step) -> str:
    if len(step.terms) == 1 and not step.dice and not step.result:
        return (
            f"{render_text(campaign, step.label)}: **{step.total}** "
            f"{render_text(campaign, step.terms[0][0])}"
        )
    parts = [_dice(step.dice)] if step.dice else []
    for source, amount in step.terms:
        sign = "− " if amount < 0 else "+ " if parts else ""
        parts.append(f"{sign}{abs(amount):,} {render_text(campaign, source)}")
    if step.total is not None and (step.terms or len(step.dice) != 1):
        parts.append(f"{'= ' if parts else ''}**{step.total:,}**".replace("-", "−"))
    if step.result:
        parts.append(f"{'→ ' if parts else ''}{render_text(campaign, step.result)}")
    # On a phone, a sum reads best with a line to itself.
    gap = "\n" if len(step.terms) + bool(step.dice) > 1 else " "
    return f"{'🎲 ' if step.dice else ''}{render_text(campaign, step.label)}:{gap}{' '.join(parts)}"


def _dice(dice: tuple[Die, ...]) -> str:
    groups = []
    for sides, same in groupby(dice, lambda die: die.sides):
        faces = [face_text(die, "**") for die in same]
        groups.append(f"{dice_name(sides, len(faces))} ({', '.join(faces)})")
    return " ".join(groups)


def face_text(die: Die, emphasis: str = "") -> str:
    face = die.face if die.sides != COIN else "heads" if die.face == HEADS else "tails"
    return f"~~{face}~~ dropped" if die.dropped else f"{emphasis}{face}{emphasis}"


def percent(chance: Fraction) -> str:
    """To a tenth, but never rounded to impossible or to certain."""
    tenths = round(chance * 1000)
    if tenths in (0, 1000) and 0 < chance < 1:
        return ">99.9%" if tenths else "<0.1%"
    return f"{tenths / 10:g}%"
