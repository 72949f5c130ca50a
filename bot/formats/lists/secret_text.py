"""The part of an item's note that is for GMs alone: `Ring // plain gold, secret: cursed`."""

import re

SECRET = re.compile(r"\bsecret\s*:", re.IGNORECASE)


def split_secret(note: str) -> tuple[str, str]:
    """What everyone may read, and the secret."""
    public, *secret = SECRET.split(note, maxsplit=1)
    return (public.rstrip(" /·,") if secret else public), "".join(secret).strip()
