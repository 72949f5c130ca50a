"""Red's side of the transfer benchmark, run in its own environment: a round for each line read."""

import asyncio
import json
import sys
from types import SimpleNamespace

from redbot.core import _drivers, bank, data_manager

from benchmarks.load import GROUP, Transfer, transfer_rate

OPENING = {"name": "Someone", "balance": 1_000_000, "created_at": 1}


def member(group: int, player: int) -> SimpleNamespace:
    guild = SimpleNamespace(id=group + 1)
    return SimpleNamespace(id=group * GROUP + player + 1, guild=guild, display_name=OPENING["name"])


async def transfer(job: Transfer) -> None:
    group, giver, receiver = job
    await bank.transfer_credits(member(group, giver), member(group, receiver), 1)


async def main(accounts: int, in_flight: int, postgresql: dict[str, object] | None) -> None:
    data_manager.basic_config = data_manager.basic_config_default | {
        "DATA_PATH": ".",
        "STORAGE_TYPE": "Postgres" if postgresql else "JSON",
    }
    await _drivers.get_driver_class().initialize(**postgresql or {})
    await bank._init()
    # In one write, since the JSON driver would rewrite its file for each account.
    await bank._config._get_base_group(bank._config.MEMBER).set(
        {
            str(group + 1): {str(member(group, player).id): OPENING for player in range(GROUP)}
            for group in range(accounts // GROUP)
        }
    )
    print("ready", flush=True)
    for seconds in sys.stdin:
        print(await transfer_rate(transfer, accounts, in_flight, float(seconds)), flush=True)


if __name__ == "__main__":
    asyncio.run(main(*json.loads(sys.argv[1])))
