"""Commands that take a typed list: the form for it, and keeping what was typed for mending."""

from collections.abc import Callable, Sequence
from typing import Any

from bot.engine.action_context import Action, ActionCall
from bot.engine.calls import FlowCall
from bot.engine.read_context import ReadContext
from bot.engine.registry import ACTIONS, flow
from bot.formats.file_parts import Upload
from bot.model.frozen import Frozen, replace
from bot.model.refusals import NoCampaign, Refusal
from bot.store.pending import Expired
from bot.ui.core.base_bot import Interaction
from bot.ui.core.dispatch import perform_and_announce, read_context, reading
from bot.ui.core.errors import handle_errors
from bot.ui.core.forms import Field, Form, show_form, submitted
from bot.ui.core.links import Link, call_at, references_to, with_ids
from bot.ui.core.refusals import refusal_post, remedy_buttons
from bot.ui.core.replies import reply
from bot.ui.core.routes import on
from bot.ui.render.controls import control_id

MAX_FIELD_LENGTH = 4_000  # Discord's, which is less than an option holds


class ListForm(Frozen):
    action: Action[...]
    title: str
    fields: Sequence[Field]  # each id is one of the action's options
    check: Callable[[ReadContext], object]  # refuses whatever no list could mend

    @property
    def name(self) -> str:
        return ACTIONS.of(self.action).name


_FORMS: dict[str, ListForm] = {}


def list_form(
    action: Action[...], title: str, fields: Sequence[Field], check: Callable[[ReadContext], object]
) -> ListForm:
    """Call it at the top of a module, so that its controls work after a restart."""
    form = ListForm(action, title, fields, check)
    _FORMS[form.name] = form
    return form


async def run_list(interaction: Interaction, form: ListForm, /, **options: Any) -> None:
    """For a command: act at once, or open the form if a required field was left out."""
    given = {name: value for name, value in options.items() if value is not None}
    is_whole = all(given.get(field.id) for field in form.fields if field.required)
    run = _perform if is_whole else open_list_form
    await handle_errors(interaction, lambda: run(interaction, form.name, given))


def opening(form: ListForm, /, **options: Any) -> FlowCall:
    """For a link that opens the form, filled in with these options."""
    return FlowCall(open_list_form, {"form": form.name, "options": options})


def list_link(label: str, form: ListForm, /, **options: Any) -> Link:
    """For a page: it opens the form filled in with these options, and is redrawn afterwards."""
    fields, rest = _filled_in(form, options)
    return Link(label, ActionCall(form.action, rest), form=Form(form.title, fields))


def list_form_of(call: ActionCall) -> ListForm | None:
    return _FORMS.get(ACTIONS.of(call.action).name)


def _filled_in(form: ListForm, options: dict[str, Any]) -> tuple[list[Field], dict[str, Any]]:
    """The fields, and the options that no field asks for."""
    fields = [replace(each, text=options.get(each.id) or each.text) for each in form.fields]
    asked = {each.id for each in fields}
    return fields, {name: value for name, value in options.items() if name not in asked}


@flow(name="list_form")
async def open_list_form(interaction: Interaction, form: str, options: dict[str, Any]) -> None:
    shown = _FORMS[form]
    async with reading(interaction) as ctx:
        shown.check(ctx)
    fields, rest = _filled_in(shown, options)
    (reference,) = await references_to(interaction, [opening(shown, **rest)])
    await show_form(interaction, shown.title, control_id("list", reference), fields)


@on("list")
async def _submit(interaction: Interaction, *parts: str) -> None:
    call = await call_at(interaction, ":".join(parts)) if any(parts) else None
    if not isinstance(call, FlowCall):
        raise Expired
    typed = {name: text for name, text in submitted(interaction).items() if text}
    await _perform(interaction, call.options["form"], call.options["options"] | typed)


async def _perform(interaction: Interaction, form: str, options: dict[str, Any]) -> None:
    shown = _FORMS[form]
    try:
        await perform_and_announce(interaction, ActionCall(*ACTIONS.load(shown.name, options)))
    except NoCampaign:
        raise
    except Refusal as refusal:
        await hand_back(interaction, refusal, shown, options)


async def hand_back(
    interaction: Interaction, refusal: Refusal, form: ListForm, options: dict[str, Any]
) -> None:
    """What was typed comes back in the form, or else as a file."""
    lists = [options.get(field.id, "") for field in form.fields if field.long]
    fits = all(len(options.get(field.id, "")) <= MAX_FIELD_LENGTH for field in form.fields)
    links = [Link("Fix it", opening(form, **options))]
    again = await with_ids(interaction, links) if fits and await _opens(interaction, form) else []
    post = refusal_post(refusal, [*await remedy_buttons(interaction, refusal.remedies), *again])
    if not again and any(lists):
        post = replace(post, files=[*post.files, Upload("list.txt", "\n\n".join(lists).encode())])
    await reply(interaction, post, private=True)


async def _opens(interaction: Interaction, form: ListForm) -> bool:
    try:
        form.check(await read_context(interaction))
    except Refusal:
        return False
    return True
