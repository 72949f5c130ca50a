"""An import's preview: short enough for a phone, with the whole of it in a file."""

from collections.abc import Iterator, Sequence

import discord

from bot.actions.imports.plan import Plan
from bot.formats.file_parts import Upload
from bot.formats.imports.cells import Notice
from bot.formats.imports.columns import IGNORED, TITLE, Guess, Use
from bot.formats.imports.roles import described
from bot.model.frozen import Frozen, replace
from bot.model.limits import MAX_NOTE_LENGTH
from bot.model.text import plural, quoted, shorten
from bot.ui.render.escaping import escape
from bot.ui.render.messages import WAITING, embed

MAX_LINES_IN_A_SECTION = 8
MAX_SECTION_LENGTH = 680  # five of them fit one embed
MAX_LINE_LENGTH = 240
MAX_NAMES_IN_A_LINE = 5

_NOTICES: dict[Notice, str] = {
    "total": "Skipped as a total",
    "heading": "Skipped as a heading",
    "repeat": "Skipped as the same as an earlier row",
    "gone": "Skipped as sold or used",
    "cut": f"Text cut to {MAX_NOTE_LENGTH} characters",
    "remark": "A remark after the price is left out",
}


class _Line(Frozen):
    text: str
    names: Sequence[str] = ()  # listed after the text, as many as fit


def preview(
    title: str, plan: Plan, passed_over: Sequence[str], main_coin: str
) -> tuple[discord.Embed, list[Upload]]:
    sections = {
        "Check these": [_Line(each.sentence, each.names) for each in plan.cautions if each.names],
        _faults_heading(plan): [_Line(f"{row}: {cause}") for row, cause in plan.report.faults],
        "Columns": list(_column_lines(plan, main_coin)),
        "Also": list(_notice_lines(plan, passed_over)),
        "Changes": [_Line(detail) for detail in plan.details],
    }
    shown, whole, is_cut = [escape(_opening(plan))], [_opening(plan)], False
    for heading, lines in sections.items():
        if lines:
            full = [_listed(line, len(line.names)) for line in lines]
            short = list(_shortened(lines, 12 if heading == "Columns" else MAX_LINES_IN_A_SECTION))
            is_cut |= short != full
            shown += ["", f"**{heading}**", *map(escape, short)]
            whole += ["", heading, *full]
    files = [Upload("preview.txt", "\n".join(whole).encode())] if is_cut else []
    return embed(escape(title), shown, WAITING), files


def columns_of(plan: Plan, main_coin: str) -> list[tuple[str, Guess]]:
    """Each heading once for each way that it is taken, with those left out last."""
    taken = dict.fromkeys(
        (heading, replace(guess, use=_with_unit(guess.use, main_coin)))
        for layout in plan.layouts
        if layout.is_read
        for heading, guess in layout.guesses.items()
    )
    return sorted(taken, key=lambda column: column[1].use == IGNORED)


def sheet_names(plan: Plan) -> list[str]:
    return [layout.sheet.title or f"Table {at}" for at, layout in enumerate(plan.layouts, 1)]


def _with_unit(use: Use, main_coin: str) -> Use:
    is_money = use.role in ("coins", "price", "total")
    return replace(use, unit=use.unit or main_coin) if is_money else use


def _opening(plan: Plan) -> str:
    if plan.undecided:
        return f"First say what the column {quoted(plan.undecided[0])} is."
    if plan.can_be_confirmed:
        return f"{plan.summary}."
    return f"Nothing to import: {plan.summary}. If a column was taken wrongly, change it below."


def _faults_heading(plan: Plan) -> str:
    rows = plural(len(dict(plan.report.faults)), "row")
    going_on = ". Confirm goes on with the rest" if plan.can_be_confirmed else ""
    return f"{rows} cannot be read{going_on}"


def _column_lines(plan: Plan, main_coin: str) -> Iterator[_Line]:
    left_out = []
    for heading, guess in columns_of(plan, main_coin):
        if guess == Guess(IGNORED):
            left_out += [] if heading == TITLE else [quoted(heading)]
        else:
            reason = guess.reason and f". {guess.reason}"
            yield _Line(f"{quoted(heading)} → {described(guess.use)}{reason}")
    if left_out:
        yield _Line("Ignored", left_out)


def _notice_lines(plan: Plan, passed_over: Sequence[str]) -> Iterator[_Line]:
    unread = [
        f"the sheet {quoted(name)}"
        for name, layout in zip(sheet_names(plan), plan.layouts, strict=True)
        if not layout.is_read
    ]
    if unread or passed_over:
        yield _Line("Not read", [*unread, *passed_over])
    for notice, rows in plan.report.notices.items():
        yield _Line(_NOTICES[notice], rows)


def _listed(line: _Line, count: int) -> str:
    more = f" and {len(line.names) - count:,} more" if len(line.names) > count else ""
    names = line.names[:count]
    joiner = "; " if any("," in name for name in names) else ", "
    return f"{line.text}: {joiner.join(names)}{more}" if names else line.text


def _shortened(lines: Sequence[_Line], most: int) -> Iterator[str]:
    room = MAX_SECTION_LENGTH
    for shown, line in enumerate(lines):
        tried = (_listed(line, count) for count in range(MAX_NAMES_IN_A_LINE, 0, -1))
        text = next((each for each in tried if len(each) <= MAX_LINE_LENGTH), _listed(line, 1))
        text = shorten(text, MAX_LINE_LENGTH)
        room -= len(escape(text)) + 1
        if room < 0 or shown == most:
            yield f"…and {len(lines) - shown:,} more, in the attached file."
            return
        yield text
