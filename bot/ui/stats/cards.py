"""A list's most and least wanted cards, as a message with a chart and a spreadsheet."""

from collections.abc import Iterator, Sequence

from bot.cards.lists.ratings import written
from bot.cards.lists.writing import csv_file
from bot.decks.exports import TextFile
from bot.engine import count_of
from bot.matches.outcomes import Grouping, Outcomes
from bot.matches.stats import EXTREMES, CardStats, extremes
from bot.storage.stats import Tally
from bot.ui.messages.payload import Payload
from bot.ui.messages.screen import Screen
from bot.ui.messages.text import clip, escape, fit
from bot.ui.pictures.chart import Bar, Section, bar_chart
from bot.ui.pictures.palette import GOLD, SKY
from bot.ui.stats.outcomes import COLUMNS, WANTED, cells, names_in, view_menus

_COLUMNS = ("card", "seen", "taken", "take_rate", "rank", "strength", "rating", "learned")
_SHORTEST_BAR = 0.03

_Entry = tuple[Bar, str]  # For the chart, and for the text.


def cards_payload(stats: CardStats, outcomes: Outcomes, typed: str, *, charted: bool) -> Payload:
    """Beside a chart, the text names only the very first and last, so both fit on a phone."""

    def lines(entries: Sequence[_Entry], named: slice) -> str:
        return fit((line for _, line in (entries[named] if charted else entries)), 1024)

    if stats.order:
        most, least = _by_strength(stats)
    else:
        most, least = ([_by_rate(each) for each in end] for end in extremes(stats.tallies))
    last = slice(-1, None) if stats.order else slice(1)
    inexact = f"No counted list is called exactly “{escape(typed)}”. This one has it in its name."
    screen = Screen(
        content=inexact if typed and typed.strip().casefold() != stats.name.casefold() else "",
        title=escape(stats.name) + f" · {count_of(stats.drafts, 'draft')}" * bool(stats.drafts),
        body=_explanation(stats),
        fields=[("Most wanted", lines(most, slice(1))), ("Least wanted", lines(least, last))],
        footer="Only people's own picks count, and only once a draft's pools are released. "
        "The file has every card.",
        files=_sheets(stats, outcomes),
        rows=view_menus(stats.name, outcomes, WANTED, Grouping.CARD),
    )
    ends = (("Most wanted", GOLD, most), ("Least wanted", SKY, least))
    sections = [Section(title, colour, [bar for bar, _ in end]) for title, colour, end in ends]
    return Payload(screen, bar_chart(sections) if charted else None)


def _sheets(stats: CardStats, outcomes: Outcomes) -> list[TextFile]:
    rows = {str(row[0]): row for row in _rows(stats)}
    for card in names_in(outcomes, Grouping.CARD):  # Such as one that was only ever a last pick.
        rows.setdefault(card, (card, 0, 0, *[""] * 5))
    cards = [(*row, *cells(outcomes, Grouping.CARD, card)) for card, row in rows.items()]
    groups = [
        (grouping.value, name, *cells(outcomes, grouping, name))
        for grouping in outcomes.groupings
        if grouping is not Grouping.CARD
        for name in names_in(outcomes, grouping)
    ]
    sheets = {"card": (_COLUMNS, cards), "faction": (("kind", "name"), groups)}
    return [
        TextFile(f"{name}-stats.csv", csv_file([(*first, *COLUMNS), *lines]))
        for name, (first, lines) in sheets.items()
        if lines
    ]


def _explanation(stats: CardStats) -> str:
    if not stats.order:
        return "How often a card was taken when someone had it to choose from."
    lesson, rated = stats.lesson, sum(each.rating is not None for each in stats.order)
    start = f"the list's {count_of(rated, 'rating')}" if rated else "a guess from the printed cards"
    basis = (
        f"It starts from {start}, and has learned from **{count_of(lesson.picks, 'pick')}** "
        f"in {count_of(lesson.drafts, 'draft')} here."
        if lesson.picks
        else f"It comes from {start}, with no picks to learn from yet."
    )
    return f"The order in which bots want the cards: 0 is average, and +2 outstanding. {basis}"


def _by_strength(stats: CardStats) -> tuple[list[_Entry], list[_Entry]]:
    """Both ends of the order. Every bar is on one scale, from the weakest card to the strongest."""
    order, tallies = stats.order, {each.card: each for each in stats.tallies}
    weakest, span = order[-1].strength, order[0].strength - order[-1].strength or 1

    def entry(at: int) -> _Entry:
        card, strength = order[at].card, f"{round(order[at].strength, 1) + 0.0:+.1f}"
        counts = f"{each.taken} of {each.seen}" if (each := tallies.get(card)) else ""
        length = max(_SHORTEST_BAR, (order[at].strength - weakest) / span)
        line = f"{at + 1}\\. {escape(clip(card, 60))} · {strength}"
        bar = Bar(f"{at + 1}. {card}", strength, counts, length)
        return bar, line + f" · taken {counts}" * bool(counts)

    top = min(EXTREMES, (len(order) + 1) // 2)
    bottom = range(len(order))[top:][-EXTREMES:]
    return [entry(at) for at in range(top)], [entry(at) for at in bottom]


def _by_rate(tally: Tally) -> _Entry:
    counts = f"{tally.taken} of {tally.seen}"
    bar = Bar(tally.card, f"{tally.rate:.0%}", counts, tally.rate)
    return bar, f"{escape(clip(tally.card, 60))} · taken {counts}"


def _rows(stats: CardStats) -> Iterator[tuple[object, ...]]:
    """The cards that were seen, by how often they were taken, and then the others by strength."""
    valued = {
        each.card: (
            rank,
            each.strength,
            "" if each.rating is None else written(each.rating),
            each.learned,
        )
        for rank, each in enumerate(stats.order, 1)
    }
    for tally in stats.tallies:
        yield *tally, round(tally.rate, 3), *valued.pop(tally.card, ("",) * 4)
    for card, values in valued.items():
        yield card, 0, 0, "", *values
