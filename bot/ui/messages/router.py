"""Sends each button, menu and modal to its handler by id alone, so they outlive a restart."""

import inspect
from collections.abc import Awaitable, Callable, Iterator
from typing import Any, TypeVar

import discord

from bot.engine import Refusal
from bot.ui.messages.replies import answering_failures

Handler = Callable[..., Awaitable[None]]
HandlerT = TypeVar("HandlerT", bound=Handler)


def control(route: str) -> Callable[[HandlerT], HandlerT]:
    """Marks a cog's method as the handler of ids that begin with `route`, a `scope:verb`.

    The id's other parts become its arguments, as `int` or `str` by their annotations.
    """

    def mark(handler: HandlerT) -> HandlerT:
        handler.__dict__["route"] = route
        return handler

    return mark


class Router:
    def __init__(self) -> None:
        self.routes: dict[str, tuple[Handler, inspect.Signature]] = {}

    def add_handlers(self, cog: object) -> None:
        for name, member in inspect.getmembers(type(cog), inspect.iscoroutinefunction):
            if route := getattr(member, "route", None):
                assert route not in self.routes, f"{route} has two handlers"
                handler = getattr(cog, name)
                self.routes[route] = handler, inspect.signature(handler)

    async def dispatch(self, interaction: discord.Interaction) -> None:
        if (custom_id := _data(interaction).get("custom_id")) is None:
            return
        async with answering_failures(interaction):
            try:
                scope, verb, *parts = custom_id.split(":")
                handler, signature = self.routes[f"{scope}:{verb}"]
                arguments = _arguments(signature, parts)
            except (KeyError, ValueError):
                raise Refusal("I do not know that button. Try /draft show.") from None
            await handler(interaction, *arguments)


def _arguments(signature: inspect.Signature, parts: list[str]) -> list[int | str]:
    _, *wanted = signature.parameters.values()
    if any(each.default is each.empty for each in wanted[len(parts) :]):
        raise ValueError("too few parts")
    given = zip(parts, wanted[: len(parts)], strict=True)
    return [int(part) if each.annotation is int else part for part, each in given]


def selected(interaction: discord.Interaction) -> list[str]:
    """The values chosen in a menu."""
    return list(_data(interaction).get("values", ()))


def submitted(interaction: discord.Interaction) -> dict[str, Any]:
    """A modal's answers by id: text for an input, and a list for a menu or for uploads."""
    data = _data(interaction)
    files = data.get("resolved", {}).get("attachments", {})
    answers: dict[str, Any] = {}
    for field in _leaves(data.get("components", ())):
        answer = field.get("value", field.get("values"))
        if field["type"] == discord.ComponentType.file_upload.value:
            state = interaction.client._connection  # An Attachment has no public constructor.
            answer = [discord.Attachment(data=files[each], state=state) for each in answer or ()]
        answers[field["custom_id"]] = answer
    return answers


async def open_modal(
    interaction: discord.Interaction, title: str, modal_id: str, *fields: discord.ui.Item[Any]
) -> None:
    modal = discord.ui.Modal(title=title, custom_id=modal_id)
    for field in fields:
        modal.add_item(field)
    modal.stop()  # As with views: its submission is routed by id.
    await interaction.response.send_modal(modal)


def _data(interaction: discord.Interaction) -> dict[str, Any]:
    return dict(interaction.data or {})


def _leaves(components: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for each in components:
        if "custom_id" in each:
            yield each
        yield from _leaves(
            [each["component"]] if "component" in each else each.get("components", [])
        )
