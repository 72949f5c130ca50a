"""What the bot remembers only for a while."""

import secrets
from collections import OrderedDict
from typing import Any, Generic, TypeVar

from bot.model.refusals import Refusal

T = TypeVar("T")


class Recent(Generic[T]):
    """The latest values put in, and no more than `size` of them."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._values: OrderedDict[object, T] = OrderedDict()

    def put(self, key: object, value: T) -> None:
        self._values[key] = value
        self._values.move_to_end(key)
        if len(self._values) > self._size:
            self._values.popitem(last=False)

    def get(self, key: object) -> T | None:
        return self._values.get(key)

    def pop(self, key: object) -> T | None:
        return self._values.pop(key, None)


class ViewCache:
    """What the buttons of private messages stand for. Unlike cards, these end with the process."""

    def __init__(self) -> None:
        self._values: Recent[Any] = Recent(5_000)

    def put(self, value: object) -> str:
        token = secrets.token_hex(8)
        self._values.put(token, value)
        return token

    def get(self, token: str, *, once: bool = False) -> Any:
        value = self._values.pop(token) if once else self._values.get(token)
        if value is None:
            raise Refusal("That button has been used or has expired. Run the command again.")
        return value
