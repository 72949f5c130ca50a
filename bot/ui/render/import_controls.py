"""The menus and buttons of an import's preview."""

from collections.abc import Sequence

from bot.actions.imports.plan import Plan
from bot.formats.imports.columns import Guess, Use
from bot.formats.imports.roles import described
from bot.model.text import quoted
from bot.ui.render.controls import MAX_OPTIONS, Button, Menu, control_id, primary, secondary
from bot.ui.render.import_preview import sheet_names

MAX_MENUS = 4  # a message has five rows, and the buttons take one

Controls = list[Button | Menu]


def preview_controls(token: str, plan: Plan, columns: Sequence[tuple[str, Guess]]) -> Controls:
    options = [
        (f"{heading} → {described(guess.use)}", f"column {at}")
        for at, (heading, guess) in enumerate(columns)
    ]
    if len(plan.layouts) > 1:
        sheets = [
            (f"{'Leave out' if layout.is_read else 'Read'} the sheet {quoted(name)}", f"sheet {at}")
            for at, (name, layout) in enumerate(zip(sheet_names(plan), plan.layouts, strict=True))
        ]
        options = [*options[: (MAX_MENUS - 1) * MAX_OPTIONS], *sheets]
    menus = _menus("Change how a column is taken", options, "import_pick", token)
    if plan.undecided:
        at = [heading for heading, _ in columns].index(plan.undecided[0])
        answers = (("It is the price", Use("coins")), ("It is the Value", Use("value")))
        return [
            *(primary(label, "import_use", token, at, "", _text(use)) for label, use in answers),
            *menus,
        ]
    confirm = [primary("Confirm", "import_confirm", token)] if plan.can_be_confirmed else []
    return [*confirm, *menus]


def use_controls(token: str, at: int, heading: str, uses: Sequence[Use]) -> Controls:
    options = [(described(use), _text(use)) for use in uses]
    return [
        *_menus(f"Take {quoted(heading)} as…", options, "import_use", token, at),
        secondary("Back", "import_back", token),
    ]


def use_from(text: str) -> Use:
    role, _, unit = text.partition(" ")
    return Use(role, unit)


def _text(use: Use) -> str:
    return f"{use.role} {use.unit}".rstrip()


def _menus(prompt: str, options: Sequence[tuple[str, str]], *id_parts: object) -> list[Menu]:
    verb, *arguments = id_parts
    return [
        Menu(
            f"{prompt} (more)" if start else prompt,
            control_id(str(verb), *arguments, start),
            options[start : start + MAX_OPTIONS],
        )
        for start in range(0, len(options), MAX_OPTIONS)[:MAX_MENUS]
    ]
