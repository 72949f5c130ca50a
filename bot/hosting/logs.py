"""The process's log, which never holds a token."""

import logging
import re

# A network error can quote the address of a reply, which holds the interaction's token.
_REPLY_TOKEN = re.compile(r"(/(?:interactions|webhooks)/\d+/)[\w.-]+")


class TokenRedactor(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _REPLY_TOKEN.sub(r"\1…", super().format(record))


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(TokenRedactor("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    # Never DEBUG: at that level the libraries log whole payloads and SQL parameters.
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("discord.client").addFilter(lambda record: "voice" not in str(record.msg))
