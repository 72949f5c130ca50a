"""A member or a role of the server, as a command's option names one."""

from bot.model.frozen import Frozen


class Member(Frozen):
    id: int
    name: str


class Role(Frozen):
    id: int
    is_mentionable: bool = False
