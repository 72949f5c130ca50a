"""The JSON that Discord sends, with the fields that discord.py reads."""

from typing import Any

from bot.model.frozen import Frozen

Json = dict[str, Any]

APPLICATION = 900_000_000_000_000_001
ROLES_PER_SERVER = 5
_EVERYTHING = str(2**50 - 1)
_TALKING = str(0x4000000CC00)  # view, send, embed and attach
_LONG_AGO = "2020-01-01T00:00:00+00:00"


class Member(Frozen):
    """Someone in a channel."""

    guild: int
    channel: int
    user: int
    is_admin: bool = False


class Request(Frozen):
    """The part of an interaction that says what was done."""

    type: int
    data: Json
    message: Json | None = None


def user(user_id: int) -> Json:
    name = f"user{user_id % 10_000}"
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None}


BOT = user(APPLICATION) | {"bot": True}


def application() -> Json:
    return {
        "id": str(APPLICATION),
        "name": "Stand-in",
        "description": "",
        "icon": None,
        "bot_public": False,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
    }


def channel(channel_id: int) -> Json:
    return {"id": str(channel_id), "type": 0, "name": "table", "position": 0}


def guild(guild_id: int, channels: list[int]) -> Json:
    roles = [{"id": str(guild_id + n), "name": f"role {n}"} for n in range(ROLES_PER_SERVER)]
    return {
        "id": str(guild_id),
        "name": "A server",
        "unavailable": False,
        "owner_id": "1",
        "roles": roles,
        "channels": [channel(each) for each in channels],
    }


def membership(is_admin: bool = False) -> Json:
    permissions = _EVERYTHING if is_admin else _TALKING
    return {"roles": [], "flags": 0, "joined_at": _LONG_AGO, "permissions": permissions}


def interaction(interaction_id: int, token: str, member: Member, request: Request) -> Json:
    return {
        "id": str(interaction_id),
        "application_id": str(APPLICATION),
        "type": request.type,
        "token": token,
        "version": 1,
        "guild_id": str(member.guild),
        "channel": channel(member.channel),
        "member": membership(member.is_admin) | {"user": user(member.user)},
        "app_permissions": _TALKING,
        "attachment_size_limit": 10 * 2**20,
        "locale": "en-GB",
        "context": 0,
        "data": request.data,
        **({"message": request.message} if request.message else {}),
    }


def message(message_id: int, channel_id: int, sent: Json) -> Json:
    return {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "type": 0,
        "author": BOT,
        "content": sent.get("content") or "",
        "embeds": sent.get("embeds") or [],
        "components": sent.get("components") or [],
        "flags": sent.get("flags") or 0,
    }
