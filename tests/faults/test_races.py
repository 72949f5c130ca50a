import asyncio
import json
import subprocess
import sys
from collections import Counter

import pytest

from benchmarks.standin.process import ROOT
from benchmarks.stores import OPENING_ENTRIES
from tests.support import race
from tests.support.live import eventually
from tests.support.raw import sql

RACING = f"""
    SELECT DISTINCT interaction_id / {race.IDS_PER_SEED} FROM entries
    WHERE number > {OPENING_ENTRIES + 1}
"""
SIZES = [2_000, pytest.param(100_000, marks=pytest.mark.exhaustive)]


@pytest.mark.parametrize("actions", SIZES)
async def test_racing_and_cancelled_transfers_conserve_every_total(location, actions):
    before = await race.prepare(location)
    await race.assert_conserved(location, before, await race.run(location, actions, actions))


@pytest.mark.parametrize("actions", SIZES)
async def test_two_processes_racing_in_the_same_campaigns_while_the_server_is_killed(
    postgresql, address, actions
):
    """Neither holds shards, so only the campaigns' revisions keep them apart."""
    before = await race.prepare(address)
    command = sys.executable, "-m", "tests.support.race", address.url
    racers = [
        await asyncio.create_subprocess_exec(
            *command, seed, str(actions // 2), stdout=subprocess.PIPE, cwd=ROOT
        )
        for seed in "12"
    ]
    try:
        await eventually(lambda: len(sql(address, RACING)) == 2)
        for kill in range(1, 2 + actions // 25_000):
            await eventually(lambda kill=kill: race.recorded(address) > kill * actions // 100)
            postgresql.kill()
            postgresql.start()
        printed = [(await each.communicate())[0] for each in racers]
    finally:
        for each in racers:
            if each.returncode is None:
                each.kill()
    fates = sum((Counter(json.loads(each)) for each in printed), Counter())
    print(dict(fates))
    assert fates["outdated"]
    assert fates["unavailable"]
    await race.assert_conserved(address, before, fates)
