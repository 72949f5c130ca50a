"""How the bot's process sets up Python itself."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

# The event loop gives up the GIL at each read or write of a socket. While a thread computes, it
# gets it back only after this long, and Python's default of 5 ms would add up over one command.
# The wait also starts again at each of those, so a longer one would starve SQLite's thread.
SWITCH_SECONDS = 0.000_01


@contextmanager
def tuned_interpreter() -> Iterator[None]:
    """Enter it once what lasts for the whole process has been loaded."""
    interval, thresholds = sys.getswitchinterval(), gc.get_threshold()
    sys.setswitchinterval(SWITCH_SECONDS)
    # By default Python keeps scanning the objects of interactions that are still in flight.
    # Higher thresholds would make each collection a pause of several milliseconds.
    gc.freeze()
    gc.set_threshold(2_500, 5)
    try:
        yield
    finally:
        sys.setswitchinterval(interval)
        gc.set_threshold(*thresholds)
