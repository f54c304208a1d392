"""What reading a list costs, at 540 and 5,400 cards: `python -m benchmarks.lists [--json]`.

Times are the process's CPU time, the best of three. Memory is tracemalloc's peak.
"""

import argparse
import io
import json
import time
import tracemalloc
from collections.abc import Callable

import openpyxl

from bot.cards.lists import read_list
from bot.cards.lists.writing import safe_csv

SIZES = (540, 5400)


def _rows(size: int) -> list[list[object]]:
    text = "When this enters, draw a card, then discard a card."
    cards = [[f"Wanderer {n}, the Bold", n % 8, "Creature", text] for n in range(size)]
    return [["name", "cost", "type", "text"], *cards]


def _plain(size: int) -> bytes:
    return "".join(f"1 Wanderer {n}, the Bold (ABC) {n}\n" for n in range(size)).encode()


def _csv(size: int) -> bytes:
    return safe_csv(_rows(size)).encode()


def _workbook(size: int) -> bytes:
    book, out = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in _rows(size):
        sheet.append(row)
    book.save(out)
    return out.getvalue()


def _draftmancer(size: int) -> bytes:
    cards = [{"name": f"Wanderer {n}", "mana_cost": "{2}{W}", "type": "Elf"} for n in range(size)]
    defined = ",\n".join(map(json.dumps, cards))
    sheet = "\n".join(card["name"] for card in cards)
    return f"[CustomCards]\n[\n{defined}\n]\n[Main(15)]\n{sheet}".encode()


FORMS: dict[str, Callable[[int], bytes]] = {
    "plain": _plain,
    "csv": _csv,
    "xlsx": _workbook,
    "draftmancer": _draftmancer,
}


def _measure(raw: bytes, size: int) -> dict[str, float]:
    times = []
    for _ in range(3):
        start = time.process_time()
        assert len(read_list(raw).cards) == size
        times.append(time.process_time() - start)
    tracemalloc.start()
    read_list(raw)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return {"ms": round(min(times) * 1000, 1), "mb": round(peak / 1e6, 1)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    as_json = parser.parse_args().json
    results = {form: {n: _measure(make(n), n) for n in SIZES} for form, make in FORMS.items()}
    if as_json:
        print(json.dumps(results))
        return
    for form, sizes in results.items():
        for size, cost in sizes.items():
            print(f"{form:12} {size:5} cards {cost['ms']:7} ms {cost['mb']:5} MB")


if __name__ == "__main__":
    main()
