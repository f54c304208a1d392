"""A message as plain data, so that it can be compared with what was last shown."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from discord import ButtonStyle

from bot.decks.exports import TextFile
from bot.engine.values import value
from bot.ui.pictures.scene import Scene

GREEN = ButtonStyle.success  # Commits a move. Nothing else is green.
RED = ButtonStyle.danger  # Destroys something, and asks first.
BLUE = ButtonStyle.primary
GREY = ButtonStyle.secondary

ATTENTION, CALM, ENDED = 0xF0B232, 0x5865F2, 0x80848E


class BinaryFile(NamedTuple):
    name: str
    data: bytes


class Button(NamedTuple):
    label: str
    id: str
    style: ButtonStyle = GREY
    disabled: bool = False


class Option(NamedTuple):
    label: str
    value: str
    description: str = ""
    chosen: bool = False


@value
class Menu:
    placeholder: str
    id: str
    options: Sequence[Option]
    most: int = 1
    least: int = 1


Row = Menu | Sequence[Button]


@dataclass(slots=True)
class Screen:
    """`content`, `title`, `body` and `fields` are markdown: `escape` whatever a user wrote.

    Labels and the footer are plain. Text that is too long for Discord is clipped when sent.
    """

    content: str = ""  # All that a push notification shows.
    title: str = ""
    body: str = ""
    fields: list[tuple[str, str]] = field(default_factory=list)
    footer: str = ""
    colour: int = CALM
    rows: list[Row] = field(default_factory=list)
    scene: Scene | None = None
    relies_on_picture: bool = False  # If it cannot be drawn, its description takes its place.
    files: Sequence[TextFile | BinaryFile] = ()
    pings: Sequence[int] = ()  # The only users whom a mention notifies.
    role_pings: Sequence[int] = ()
    urgent: bool = False  # Its pings do not wait for the end of anyone's quiet hours.
    silent: bool = False  # It makes no sound and shows no banner.

    def digest(self) -> str:
        text = (self.content, self.title, self.body, self.fields, self.footer, self.colour)
        parts = (text, self.rows, self.scene and self.scene.key(), self.files)
        return hashlib.blake2b(repr(parts).encode(), digest_size=10).hexdigest()


def control_id(*parts: object) -> str:
    """`scope:verb:argument:...`, as the router reads it."""
    return ":".join(map(str, parts))


def button_rows(buttons: Sequence[Button]) -> list[Row]:
    return [buttons[first : first + 5] for first in range(0, len(buttons), 5)]


def pager(page: int, pages: int, *route: object) -> list[Button]:
    """Buttons to the neighbouring pages, wrapping at the ends. The page is the id's last part."""
    if pages <= 1:
        return []
    following = Button(f"Page {(page + 1) % pages + 1} ▶", control_id(*route, (page + 1) % pages))
    previous = Button(f"◀ Page {(page - 1) % pages + 1}", control_id(*route, (page - 1) % pages))
    if pages == 2:
        return [previous if page else following]
    return [previous, following]


def confirmation(question: str, verb: str, action_id: str) -> Screen:
    """Asks before something is destroyed."""
    buttons = [Button(verb, action_id, RED), Button("Go back", control_id("ask", "dismiss"))]
    return Screen(question, rows=[buttons])
