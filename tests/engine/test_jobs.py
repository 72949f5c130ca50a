import asyncio

import pytest

from bot.engine import jobs
from bot.model.refusals import Refusal


class Jobs:
    """Jobs that run until they are cancelled. Each is named by its server and its user."""

    def __init__(self):
        self.queue, self.started, self.tasks = jobs.JobQueue(), [], {}

    async def add(self, *names):
        for name in names:
            self.tasks.setdefault(name, []).append(asyncio.create_task(self.run(*name)))
        await settle()

    async def run(self, server, user):
        async with self.queue.slot(server, user, lambda: asyncio.sleep(0)):
            self.started.append((server, user))
            await asyncio.Event().wait()

    async def end(self, name):
        self.tasks[name].pop(0).cancel()
        await settle()


async def settle():
    for _ in range(10):
        await asyncio.sleep(0)


async def test_a_server_runs_one_job_at_a_time_and_servers_take_turns():
    queue = Jobs()
    await queue.add((1, 1), (1, 2), (1, 3), (2, 4), (3, 5))
    assert queue.started == [(1, 1), (2, 4)]
    await queue.end((1, 1))
    assert queue.started[2:] == [(3, 5)]
    await queue.end((2, 4))
    assert queue.started[3:] == [(1, 2)]
    await queue.end((3, 5))
    assert queue.started[4:] == []


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        ([(server, 0) for server in range(jobs.MAX_JOBS_PER_PERSON)], "You already have 3"),
        ([(0, user) for user in range(jobs.MAX_JOBS_PER_SERVER)], "This server already has 6"),
        ([(each, each) for each in range(jobs.MAX_JOBS)], "The bot already has 100"),
    ],
)
async def test_a_full_queue_refuses_until_a_job_leaves_it(names, cause):
    queue = Jobs()
    await queue.add(*names)
    with pytest.raises(Refusal, match=cause):
        await queue.run(0, 0)
    await queue.end(names[-1])
    await queue.add((0, 0))
    assert not queue.tasks[0, 0][-1].done()


async def test_a_job_that_waits_too_long_gives_up_its_place(monkeypatch):
    queue = Jobs()
    await queue.add((1, 1), (2, 2))
    monkeypatch.setattr(jobs, "MAX_WAIT_MINUTES", 0)
    with pytest.raises(Refusal, match="was not started"):
        await queue.run(3, 3)
    await queue.end((1, 1))
    await queue.add((3, 4))
    assert queue.started[-1] == (3, 4)
