"""Explaining to the operator why Discord could not be used."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.model.refusals import Refusal
from bot.settings import TOKEN


@contextmanager
def explained_failures() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise Refusal(
            "Discord rejected the token. Reset it on your application's Bot page, and put "
            f"the new one in {TOKEN}."
        ) from None
    except (
        aiohttp.ClientError,
        OSError,
        discord.HTTPException,
        discord.GatewayNotFound,
        discord.ConnectionClosed,
    ) as error:
        raise Refusal(f"Could not connect to Discord: {error}") from None
