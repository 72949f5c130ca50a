"""Halving and doubling a Value, which is a logarithm of the price."""

STEEP_FROM = 12


def doubled(value: int, doublings: int) -> int:
    """Negative doublings halve."""
    for _ in range(abs(doublings)):
        step = 2 if value >= STEEP_FROM else 1
        value = max(1, value + step if doublings > 0 else value - step)
    return value
