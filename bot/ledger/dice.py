"""Fair dice: each is derived from a committed seed and the interaction that asked for it."""

import hmac
import secrets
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
    fair_below = _SPAN - _SPAN % sides  # the few numbers above would favour the low faces
    attempt = 0
    while (number := _number(seed, f"{interaction}:{index}:{attempt}")) >= fair_below:
        attempt += 1
    return number % sides + 1


def _number(seed: Seed, message: str) -> int:
    return int.from_bytes(hmac.digest(seed.secret, message.encode(), "sha256"))


def fair_dice(seed: Seed, interaction: str) -> Dice:
    indexes = count()
    return lambda sides: derive(seed, interaction, next(indexes), sides)
