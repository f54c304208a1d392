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


async def test_an_urgent_timer_goes_to_the_front_of_a_line_that_is_giving_way():
    jobs, started, done = Background(gives_way=lambda: True), [], asyncio.Event()

    async def job(name):
        started.append(name)
        if name == 0:
            jobs.later("retry", 1e-9, partial(job, "retry"), urgent=True)
        elif name == "retry":
            done.set()

    for number in range(20):
        jobs.later(number, 1e-9 * (number + 1), partial(job, number))
    await done.wait()
    await jobs.close()
    assert len(started) < 5
