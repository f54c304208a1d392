"""A screen as Discord's JSON, within its size limits."""

from typing import Any, NamedTuple

from discord import ComponentType

from bot.ui.messages.screen import Button, Menu, Row, Screen
from bot.ui.messages.text import clip, escape

Json = dict[str, Any]

EMBED_TOTAL = 6000  # Characters, over all of a message's embeds.
_DESCRIPTION, _ALT_TEXT = 4096, 1024
_PICTURE = "cards.jpg"


class Upload(NamedTuple):
    name: str
    data: bytes
    alt_text: str = ""


class Payload(NamedTuple):
    screen: Screen
    picture: bytes | str | None = None  # A JPEG file, or a link for Discord to fetch.

    def to_json(self) -> Json:
        """Every part is given, so that an edit leaves nothing of the old message."""
        screen = self.screen
        pinged = {"users": list(screen.pings[:100]), "roles": list(screen.role_pings)}
        return {
            "content": clip(screen.content, 2000) or None,
            "embeds": self._embeds(),
            "components": [_row(row) for row in screen.rows if row],
            "allowed_mentions": {"parse": [], **_filled(pinged)},
        }

    def uploads(self) -> list[Upload]:
        screen = self.screen
        files = [Upload(n, b.encode() if isinstance(b, str) else b) for n, b in screen.files]
        if isinstance(self.picture, bytes):
            alt_text = clip(screen.scene.describe(), _ALT_TEXT) if screen.scene else ""
            files.append(Upload(_PICTURE, self.picture, alt_text))
        return files

    def _embeds(self) -> list[Json]:
        """A body too long for one embed runs on into a second."""
        screen, picture = self.screen, self.picture
        fields = [(clip(name, 100), value) for name, value in screen.fields[:25] if value]
        if screen.scene and screen.relies_on_picture and not picture:
            fields.append(("Cards", escape(screen.scene.describe())))
        if not (screen.title or screen.body or fields or screen.footer or picture):
            return []
        title, footer = clip(screen.title, 256), clip(screen.footer, 512)
        room = EMBED_TOTAL - len(title) - len(footer) - sum(len(name) for name, _ in fields)
        body = clip(screen.body, room - sum(min(16, len(value)) for _, value in fields))
        limit = 1024
        while limit > 16 and sum(min(limit, len(value)) for _, value in fields) > room - len(body):
            limit -= 16
        link = picture if isinstance(picture, str) else f"attachment://{_PICTURE}"
        embeds: list[Json] = [{"description": t, "color": screen.colour} for t in _halves(body)]
        embeds[0]["title"] = title
        embeds[-1] |= {
            "fields": [{"name": n, "value": clip(v, limit), "inline": False} for n, v in fields],
            "footer": footer and {"text": footer},
            "image": picture and {"url": link},
        }
        return [{"type": "rich", **_filled(embed)} for embed in embeds]


def _filled(parts: Json) -> Json:
    """Discord refuses an empty text where it accepts none."""
    return {name: value for name, value in parts.items() if value}


def _halves(body: str) -> list[str]:
    """Parted between paragraphs, or else lines or words, if it is too long for one description."""
    if len(body) <= _DESCRIPTION:
        return [body]
    earliest = len(body) - _DESCRIPTION
    breaks = (body.rfind(gap, earliest, _DESCRIPTION) for gap in ("\n\n", "\n", " "))
    at = next((each for each in breaks if each > 0), _DESCRIPTION)
    return [body[:at], body[at:].lstrip()]


def _row(row: Row) -> Json:
    controls = [_menu(row)] if isinstance(row, Menu) else list(map(_button, row))
    return {"type": ComponentType.action_row.value, "components": controls}


def _button(button: Button) -> Json:
    return {
        "type": ComponentType.button.value,
        "style": button.style.value,
        "label": clip(button.label, 80),
        "custom_id": button.id,
        "disabled": button.disabled,
    }


def _menu(menu: Menu) -> Json:
    options = []
    for each in menu.options:
        option = {"label": clip(each.label, 100), "value": each.value, "default": each.chosen}
        if each.description:
            option["description"] = clip(each.description, 100)
        options.append(option)
    return {
        "type": ComponentType.select.value,
        "custom_id": menu.id,
        "placeholder": clip(menu.placeholder, 150),
        "options": options,
        "min_values": menu.least,
        "max_values": min(menu.most, len(options)),
        "disabled": False,
    }
