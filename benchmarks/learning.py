"""How long learning from a server's history takes: `python -m benchmarks.learning [--json]`.

Eight seats draft the Tower of Joy practice set, and every move is stored as a person's. Copies of
that draft make the history. The bot's own services then learn from it, reading it from SQLite.
"""

import argparse
import asyncio
import tempfile
import time
from pathlib import Path

from benchmarks.figures import report
from benchmarks.history import copy_drafts
from benchmarks.holds.meter import Meter
from bot.background import Background
from bot.cli.tuning import favour_quick_answers
from bot.drafts.draft import Person
from bot.drafts.learning import MOST_DRAFTS, Learning
from bot.drafts.library import Library
from bot.drafts.lobby import Lobbies
from bot.drafts.plan import Plan
from bot.drafts.service import Drafts
from bot.formats import all_formats
from bot.matches.ratings import Ratings
from bot.settings import Settings
from bot.storage.database import Database
from bot.storage.lessons import LessonStore
from bot.storage.results import ResultStore

GUILD, CARDS = 1, "joy-practice"


async def _play_one(drafts: Drafts, lobbies: Lobbies) -> int:
    people = [Person(number, f"Player {number}") for number in range(1, 9)]
    draft_id = await drafts.store.reserve_id()
    await lobbies.deal(
        Plan(GUILD, 1, people[0], all_formats()["joy"], cards=CARDS), people, draft_id
    )
    while (await drafts.get(draft_id)).in_play:
        async with drafts.edit(draft_id) as change:
            seat = change.draft.game.waiting[0]
            change.play(seat, change.draft.game.bot_move(seat))
    async with drafts.edit(draft_id) as change:
        change.draft.released = True
    return draft_id


async def run(folder: Path, history: int) -> dict[str, object]:
    settings, jobs = Settings(data_dir=folder, offline=True), Background()
    await jobs.close()  # Nothing is to be learned before it is timed.
    database = Database(settings.database)
    await database.open()
    drafts, library = Drafts(database, time.time), Library(settings, database)
    learning = Learning(drafts, library, LessonStore(database), jobs)
    try:
        ratings = Ratings(ResultStore(database))
        lobbies = Lobbies(drafts, library, learning, 1, lambda _: "", ratings.of_people)
        first = await _play_one(drafts, lobbies)
        copy_drafts(settings.database, [first] * (history - 1))
        began, cpu = time.perf_counter(), time.process_time()
        await learning.catch_up()
        seconds, cpu = time.perf_counter() - began, time.process_time() - cpu
        await database.write(("DELETE FROM lessons", []))
        with (meter := Meter()).during("learning"):  # Apart, since the meter takes time itself.
            await learning.catch_up()
        began = time.perf_counter()
        await learning.for_start(GUILD, CARDS)
        start = time.perf_counter() - began
        _, lesson = await learning.up_to_date(GUILD, CARDS)
    finally:
        await drafts.close()
        await database.close()
    return {
        "drafts_stored": history,
        "drafts_learned_from": lesson.drafts,
        "picks": lesson.picks,
        "seconds": round(seconds, 1),
        "cpu_seconds": round(cpu, 1),
        "longest_hold_ms": meter.longest_ms["learning"],
        "strengths_for_a_start_ms": round(start * 1000, 1),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--drafts", type=int, default=MOST_DRAFTS, metavar="N")
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    favour_quick_answers()
    with tempfile.TemporaryDirectory() as folder:
        report(asyncio.run(run(Path(folder), arguments.drafts)), as_json=arguments.json)


if __name__ == "__main__":
    main()
