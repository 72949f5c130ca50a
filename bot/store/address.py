"""Where a database is: in a SQLite file, or at a PostgreSQL address."""

import os
import re
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from bot.model.frozen import Frozen
from bot.model.refusals import Refusal

_FORM = "postgresql://USER:PASSWORD@HOST:PORT/NAME"
_SCHEMES = ("postgresql", "postgres")
# What is meant for some database server, and so must not become a file's name.
_FOR_A_SERVER = re.compile(r"\w\w://|^postgres(ql)?:|\b(host|dbname|password)=", re.IGNORECASE)


class Address(Frozen):
    """It prints without its user, password and options."""

    url: str

    @property
    def name(self) -> str:
        return urlsplit(self.url).path.strip("/")

    def __repr__(self) -> str:
        return f"postgresql://{urlsplit(self.url).netloc.rpartition('@')[2]}/{self.name}"


Location = Path | Address


def locate(given: Location | str) -> Location:
    """No refusal quotes the text, since it may hold a password."""
    if not isinstance(given, str):
        return given
    if not _FOR_A_SERVER.search(given):
        return _file(given)
    scheme, _, rest = given.partition("://")
    if scheme.lower() not in _SCHEMES:
        raise Refusal(f"The database must be a file's path, or an address of the form {_FORM}.")
    if not _is_well_formed(given):
        raise Refusal(
            f"The database's address is not of the form {_FORM}. In a password, write @ as %40, "
            "/ as %2F, # as %23, ? as %3F, [ as %5B and ] as %5D."
        )
    return Address(f"postgresql://{rest}")


def _file(given: str) -> Path:
    try:
        os.fsencode(given)
    except UnicodeEncodeError:  # `Path.exists` would hide this, and say that there is no file
        raise Refusal(
            "The database's path has letters that this system's locale cannot write. Set "
            "PYTHONUTF8=1 in the environment, or use a UTF-8 locale."
        ) from None
    return Path(given).expanduser()


def _is_well_formed(url: str) -> bool:
    """If not, part of a password could be taken for the host or the name, and be shown."""
    try:
        parts = urlsplit(url)
        _ = parts.port, parse_qs(parts.query, strict_parsing=True)
    except ValueError:
        return False
    is_split_right = url.count("@") == parts.netloc.count("@") <= 1
    return is_split_right and not parts.fragment and "/" not in parts.path.strip("/")
