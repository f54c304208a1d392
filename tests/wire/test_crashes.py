import argparse
import signal

from benchmarks import crash


async def test_no_move_is_lost_to_a_kill():
    figures = await crash.run(
        argparse.Namespace(kills=4, bots=1, pods=4, answer_first=False, log=False)
    )
    assert figures["kills"] == 4
    assert figures["moves"] > 0
    assert [figures[name] for name in crash.FAILURES] == [0, 0, 0]


async def test_answering_before_saving_is_caught(table):
    table.bot.module = ("benchmarks.wire.answer_first", "600")
    await table.bot.start()
    await table.play(await table.open(), 3)
    await table.bot.stop(signal.SIGKILL)
    table.ledger.audit()
    assert (table.ledger.moves, table.ledger.lost) == (3, 3)


async def test_a_move_that_is_made_twice_is_caught(table, pod):
    await table.bot.stop()
    table.ledger.audit()
    table.sql(
        "INSERT INTO steps SELECT draft_id, max(step) + 1, json_array(json(moves -> 0)) FROM steps"
    )
    table.sql(
        "UPDATE snapshots SET snapshot = json_set(snapshot, '$.moves', (snapshot ->> 'moves') + 1)"
    )
    table.ledger.audit()
    assert (table.ledger.lost, table.ledger.doubled) == (0, 1)


async def test_a_draft_that_does_not_go_on_is_caught(table, pod, monkeypatch):
    monkeypatch.setattr(crash, "RECOVERY_SECONDS", 0)
    stuck = crash.Trial(table.bot, pod.habits.random)
    stuck.pods.append(pod)
    assert await stuck.count_stalled() == 1
    pod.on_click.append(stuck.note)
    await table.play(pod, 4)
    assert await stuck.count_stalled() == 0
