"""What the controls of private messages stand for, kept for a day and for one person each."""

import secrets
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bot.model.refusals import Refusal
from bot.store.sql import Reader, Statement
from bot.store.writer import MaybeSaved, NotSaved, Writer

KEPT_SECONDS = 24 * 3_600
MAX_PER_PERSON = 100
MAX_BYTES_PER_PERSON = 20 * 2**20  # several previews of the largest catalogue

_INSERT = "INSERT INTO pending (token, user_id, expires, body) VALUES (?, ?, ?, ?)"
_TRIM = f"""
    DELETE FROM pending WHERE id IN (
        SELECT id FROM (
            SELECT id, count(*) OVER newest AS place, sum(length(body)) OVER newest AS bytes
            FROM pending WHERE user_id = ? WINDOW newest AS (ORDER BY id DESC)
        ) AS ranked WHERE place > {MAX_PER_PERSON} OR bytes > {MAX_BYTES_PER_PERSON}
    )
"""


class Expired(Refusal):
    def __init__(self) -> None:
        super().__init__("That button has been used or has expired. Run the command again.")


def new_token() -> str:
    return secrets.token_hex(8)


class Pending:
    def __init__(self, writer: Writer, reader: Reader) -> None:
        self._writer = writer
        self._reader = reader
        self._in_use: set[str] = set()

    async def put(self, user_id: int, body: bytes, token: str = "") -> str:
        """Returns the token that a control's id holds. A person's oldest give way to new ones."""
        token = token or new_token()
        row = token, user_id, int(time.time()) + KEPT_SECONDS, body
        await self._writer.write((_INSERT, row), (_TRIM, (user_id,)), _expiry())
        return token

    async def get(self, user_id: int, token: str) -> bytes:
        rows = await self._reader.fetch(
            "SELECT body FROM pending WHERE token = ? AND user_id = ? AND expires > ?",
            (token, user_id, int(time.time())),
        )
        for (body,) in rows:
            return bytes(body)
        raise Expired

    @asynccontextmanager
    async def use(self, user_id: int, token: str) -> AsyncIterator[bytes]:
        """Use it up before the block runs, so nothing is done twice. A refusal gives it back."""
        if token in self._in_use:
            raise Expired
        self._in_use.add(token)
        try:
            body = await self.get(user_id, token)
            await self._writer.write(("DELETE FROM pending WHERE token = ?", (token,)))
            try:
                yield body
            except MaybeSaved:
                raise
            except Refusal:
                with suppress(NotSaved):
                    await self.put(user_id, body, token)
                raise
        finally:
            self._in_use.discard(token)

    async def count(self, user_id: int) -> int:
        sql = "SELECT count(*) FROM pending WHERE user_id = ?"
        ((found,),) = await self._reader.fetch(sql, (user_id,))
        return int(found)

    async def forget(self, user_id: int) -> None:
        await self._writer.write(("DELETE FROM pending WHERE user_id = ?", (user_id,)))

    async def expire(self) -> None:
        await self._writer.write(_expiry())


def _expiry() -> Statement:
    return "DELETE FROM pending WHERE expires <= ?", (int(time.time()),)
