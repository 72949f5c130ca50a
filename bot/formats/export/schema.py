"""What the writer and the reader of an export agree on."""

from typing import Any, get_args, get_origin

from msgspec import structs

from bot.model.campaign import Campaign

FORMAT = 2

# Each mapping of a campaign, with the types of its keys and values. A new one moves unaided.
COLLECTIONS: dict[str, tuple[Any, ...]] = {
    field.name: get_args(field.type)
    for field in structs.fields(Campaign)
    if get_origin(field.type) is dict
}
