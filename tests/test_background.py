import asyncio
from functools import partial

from bot.background import Background


async def test_timers_that_run_out_together_start_in_turn_and_can_still_be_cancelled():
    jobs, started, seen = Background(), [], {0}

    async def job(number):
        started.append(number)
        jobs.cancel(99)

    for number in range(100):
        jobs.later(number, 1e-9, partial(job, number))
    while any(map(jobs.is_set, range(100))) or len(started) < 99:
        await asyncio.sleep(0)
        seen.add(len(started))
    await asyncio.sleep(0)
    assert sorted(started) == list(range(99))
    assert seen == set(range(100))


async def test_urgent_timers_do_not_wait_for_a_line_that_is_giving_way():
    jobs, started, done = Background(gives_way=lambda: True), [], asyncio.Event()

    async def job(number):
        started.append(number)
        if number == 39:
            done.set()

    for number in range(40):
        jobs.later(number, 1e-9, partial(job, number), urgent=number >= 20)
    await done.wait()
    await asyncio.sleep(0)
    await jobs.close()
    assert set(range(20, 40)) <= set(started)
    assert len(started) < 25
