"""The JSON that Discord sends, with the fields that discord.py reads."""

from typing import Any

from bot.model.frozen import Frozen

Json = dict[str, Any]

APPLICATION = 900_000_000_000_000_001
ROLES_PER_SERVER = 5
_EVERYTHING = str(2**50 - 1)
_TALKING = str(0x400000CC00)  # view, send, send in threads, embed and attach
_REPLYING = str(0xC000)  # embed and attach
_LONG_AGO = "2020-01-01T00:00:00+00:00"


class Member(Frozen):
    """Someone in a channel. With 0 for the server, it is their DM with the bot."""

    guild: int
    channel: int
    user: int
    is_admin: bool = False
    roles: tuple[int, ...] = ()


class Request(Frozen):
    """The part of an interaction that says what was done."""

    type: int
    data: Json
    message: Json | None = None


def user(user_id: int) -> Json:
    name = f"user{user_id % 10_000}"
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None}


BOT = user(APPLICATION) | {"bot": True}


def installation(scopes: list[str], permissions: str = _TALKING) -> Json:
    """The default install settings for servers, on the portal's Installation page."""
    settings = {"oauth2_install_params": {"scopes": scopes, "permissions": permissions}}
    return {"integration_types_config": {"0": settings}}


def application() -> Json:
    return installation(["applications.commands", "bot"]) | {
        "id": str(APPLICATION),
        "name": "Stand-in",
        "description": "",
        "icon": None,
        "bot_public": False,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
    }


def channel(channel_id: int, category_id: int | None = None) -> Json:
    parent = category_id and str(category_id)
    return {"id": str(channel_id), "type": 0, "name": "table", "position": 0, "parent_id": parent}


def category(category_id: int) -> Json:
    return channel(category_id) | {"type": 4, "name": "games"}


def thread(thread_id: int, channel_id: int) -> Json:
    state = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": _LONG_AGO}
    about = {"owner_id": "1", "message_count": 0, "member_count": 0, "thread_metadata": state}
    return channel(thread_id, channel_id) | about | {"type": 11}


def role_ids(guild_id: int) -> range:
    """The first is @everyone, which shares the server's id."""
    return range(guild_id, guild_id + ROLES_PER_SERVER)


def role(role_id: int) -> Json:
    return {"id": str(role_id), "name": f"role {role_id % 100}", "mentionable": False}


def guild(guild_id: int, roles: list[int], channels: list[Json]) -> Json:
    return {
        "id": str(guild_id),
        "name": "A server",
        "unavailable": False,
        "owner_id": "1",
        "roles": [role(each) for each in roles],
        "channels": channels,
    }


def membership(is_admin: bool = False, roles: tuple[int, ...] = ()) -> Json:
    return {
        "roles": [str(each) for each in roles],
        "flags": 0,
        "joined_at": _LONG_AGO,
        "permissions": _EVERYTHING if is_admin else _TALKING,
    }


def guild_source(member: Member, described_channel: Json, bot_can_view: bool) -> Json:
    return {
        "context": 0,
        "guild_id": str(member.guild),
        "channel": described_channel,
        "member": membership(member.is_admin, member.roles) | {"user": user(member.user)},
        "app_permissions": _TALKING if bot_can_view else _REPLYING,
    }


def direct_source(member: Member) -> Json:
    return {
        "context": 1,
        "channel": {"id": str(member.channel), "type": 1, "recipients": [user(member.user)]},
        "user": user(member.user),
        "app_permissions": _REPLYING,
    }


def interaction(interaction_id: int, token: str, request: Request, upload_limit: int) -> Json:
    return {
        "id": str(interaction_id),
        "application_id": str(APPLICATION),
        "type": request.type,
        "token": token,
        "version": 1,
        "attachment_size_limit": upload_limit,
        "locale": "en-GB",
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
