"""What the writer and the reader of an export agree on."""

from typing import Any, get_args, get_origin

from msgspec import structs

from bot.model.campaign import Campaign
from bot.model.frozen import Frozen

FORMAT = 2

# Each mapping of a campaign, with the types of its keys and values. A new one moves unaided.
COLLECTIONS: dict[str, tuple[Any, ...]] = {
    field.name: get_args(field.type)
    for field in structs.fields(Campaign)
    if get_origin(field.type) is dict
}


class Held(Frozen, gc=False, forbid_unknown_fields=False):
    """One of a character's `items`, which say in plain terms what its sheet holds."""

    name: str
    grade: str | None
    quantity: int
