"""Routing each button, menu and form to its handler, by the first word of its id."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from bot.model.refusals import Outdated, Refusal
from bot.ui.core.base_bot import Interaction
from bot.ui.core.errors import handle_errors
from bot.ui.core.refusals import send_refusal
from bot.ui.core.replies import retire_controls

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)

HANDLERS: dict[str, Handler] = {}


def on(verb: str) -> Callable[[H], H]:
    """The handler gets the rest of the id as its arguments, then any menu choice."""

    def register(handler: H) -> H:
        HANDLERS[verb] = handler
        return handler

    return register


async def route(interaction: Interaction) -> None:
    data: Any = interaction.data
    verb, *arguments = data["custom_id"].split(":")
    interaction.extras["arguments"] = arguments

    async def handle() -> None:
        if verb not in HANDLERS:
            raise Refusal("That control is no longer in use. Run the command again.")
        try:
            await HANDLERS[verb](interaction, *arguments, *data.get("values", ()))
        except Outdated as refusal:
            await send_refusal(interaction, refusal)
            await retire_controls(interaction)

    await handle_errors(interaction, handle)
