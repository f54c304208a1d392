"""Writing CSV that a spreadsheet will not run."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from bot.cards.lists.ratings import written
from bot.cards.lists.reading import MAX_BYTES
from bot.engine import Card, CardList

# Apostrophes count too, so that `unguard` can tell a guard from a name that begins with one.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")


def safe_csv(rows: Iterable[Iterable[object]]) -> str:
    """Text that could pass for a formula gets a leading apostrophe. Numbers stay numbers."""
    out = io.StringIO()
    csv.writer(out).writerows(map(_guard, row) for row in rows)
    return out.getvalue()


def csv_file(rows: Iterable[Iterable[object]]) -> str:
    """With the byte-order mark that keeps Excel from garbling accents."""
    return "\ufeff" + safe_csv(rows)


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _guard(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def list_csv(cards: CardList) -> str:
    """A list as a file that imports again. Past the size limit, it goes without text and art."""
    counts = Counter(cards.cards)

    def rows() -> Iterator[dict[str, object]]:  # Freeing 100,000 at once would hold the lock.
        return (_row(card, count, cards.game) for card, count in counts.items())

    used = {key for row in rows() for key, value in row.items() if value != ""}
    for dropped in ((), ("text", "image")):
        kept = [key for key in next(rows()) if key in used and key not in dropped]
        lines, size = [csv_file([kept])], 0
        for row in rows():
            lines.append(safe_csv([[row[key] for key in kept]]))
            size += len(lines[-1].encode())
            if not dropped and size + len(lines[0].encode()) > MAX_BYTES:
                break
        else:
            break
    return "".join(lines)


def _row(card: Card, count: int, game: str) -> dict[str, object]:
    return {
        "count": count,
        "name": card.name,
        "subtitle": card.subtitle,
        "cost": "" if card.cost is None else card.cost,
        "type": card.type,
        "faction": card.faction,
        "traits": "; ".join(card.traits),
        "stats": card.stats,
        "rarity": card.rarity or "",
        "foil": "yes" if card.foil else "",
        "set": card.set_code,
        "card number": card.number,
        "game": game,
        "text": card.text,
        "image": card.image_url,
        "rating": "" if card.rating is None else written(card.rating),
    }
