"""Fair dice: each is derived from a committed seed and the interaction that asked for it."""

import hmac
import secrets
from functools import lru_cache
from hashlib import sha256
from itertools import count

from bot.model.campaign import Seed
from bot.model.outcome import Dice

_SPAN = 2**256
MAX_SIDES = _SPAN


def new_seed() -> Seed:
    return Seed(secrets.token_bytes(32))


def commitment(seed: Seed) -> str:
    return sha256(seed.secret).hexdigest()


def derive(seed: Seed, interaction: str, index: int, sides: int) -> int:
    attempt = 0
    while True:
        keyed = _keyed(seed.secret).copy()
        keyed.update(f"{interaction}:{index}:{attempt}".encode())
        number = int.from_bytes(keyed.digest())
        if number < _SPAN - _SPAN % sides:  # the few numbers above would favour the low faces
            return number % sides + 1
        attempt += 1


@lru_cache(maxsize=16)
def _keyed(secret: bytes) -> hmac.HMAC:
    """Setting the key is half of the work, and a ledger's dice come in long runs from one seed."""
    return hmac.new(secret, digestmod="sha256")


def fair_dice(seed: Seed, interaction: str) -> Dice:
    indexes = count()
    return lambda sides: derive(seed, interaction, next(indexes), sides)
