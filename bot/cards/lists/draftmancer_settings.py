"""A Draftmancer list's [Settings], as a plan for packs."""

from collections.abc import Mapping
from math import lcm
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field, ValidationError
from pydantic.alias_generators import to_camel

from bot.cards.lists.reading import invalid, quote
from bot.cards.lists.values import COLOURS
from bot.engine import Card, Refusal
from bot.engine.cards import PackLayout, PackPlan, PackRound, PackSlot, PrintRun, Stripes

_LARGEST_PACK = 100
_MOST_PACKS = 25
_MOST_SLOTS = 2000
_USUAL_PACKS = 3


def _as_list(value: object) -> object:
    return value if isinstance(value, list) else [value]


def _as_weights(value: object) -> object:
    """A name, a map of weights, or a list of names or of objects with a name and a weight."""
    if isinstance(value, dict) and "name" not in value:
        return value
    entries = value if isinstance(value, list) else [value]
    named = (entry if isinstance(entry, dict) else {"name": entry} for entry in entries)
    return {str(entry.get("name")): entry.get("weight", 1) for entry in named}


def _as_slots(value: object) -> object:
    return [{"name": k, "count": v} for k, v in value.items()] if isinstance(value, dict) else value


_Weight = Annotated[int, Field(ge=0, le=10**9)]
_Weights = Annotated[dict[str, _Weight], BeforeValidator(_as_weights)]


class _Slot(BaseModel):
    name: str
    count: int = Field(ge=0)
    foil: bool = False
    sheets: _Weights = {}


class _Layout(BaseModel):
    weight: _Weight = 1
    slots: Annotated[list[_Slot], BeforeValidator(_as_slots)]


class _Booster(BaseModel):
    picks: Annotated[list[Annotated[int, Field(ge=1, le=1000)]], BeforeValidator(_as_list)] = []
    burns: Annotated[list[Annotated[int, Field(ge=0, le=1000)]], BeforeValidator(_as_list)] = []


class _Collation(BaseModel, alias_generator=to_camel):
    collation: Literal["random", "printRun", "striped"] = "random"
    group_size: int = Field(1, ge=1)
    length: int = Field(0, ge=0)
    weights: list[_Weight] = Field([], max_length=_LARGEST_PACK)


def read_collation(sheet: str, given: Mapping[str, Any]) -> PrintRun | Stripes | None:
    """From the options in a sheet's heading."""
    try:
        read = _Collation.model_validate(given)
    except ValidationError as error:
        raise invalid(f"the heading of {quote(sheet)}", error) from None
    if read.collation != "striped":
        return PrintRun(group=read.group_size) if read.collation == "printRun" else None
    if not read.length or not any(read.weights):
        raise Refusal(f'The striped sheet {quote(sheet)} needs a "length" and "weights" above 0.')
    return Stripes(width=read.length, heights=tuple(read.weights))


class ListSettings(BaseModel, alias_generator=to_camel, extra="allow"):
    name: str = ""
    boosters_per_player: int | None = Field(None, ge=1)
    with_replacement: bool = False
    duplicate_protection: bool = True
    refill_when_empty: bool = False
    color_balance: bool = False
    layout_with_replacement: bool = True
    layouts: dict[str, _Layout] = Field({}, max_length=500)
    predetermined_layouts: list[_Weights] = Field([], max_length=_MOST_PACKS)
    booster_settings: list[_Booster] = Field([], max_length=_MOST_PACKS)

    @classmethod
    def read(cls, given: Mapping[str, Any]) -> "ListSettings":
        keys = {to_camel(name).lower(): to_camel(name) for name in cls.model_fields}
        try:
            return cls.model_validate({keys.get(k.lower(), k): v for k, v in given.items()})
        except ValidationError as error:
            raise invalid("[Settings]", error) from None

    @property
    def not_honoured(self) -> list[str]:
        too_many = (self.boosters_per_player or 0) > _MOST_PACKS
        return [*(self.model_extra or {}), *[f"boostersPerPlayer over {_MOST_PACKS}"] * too_many]

    def plan(
        self,
        sheets: Mapping[str, tuple[Card, ...]],
        orders: Mapping[str, PrintRun | Stripes | None],
    ) -> PackPlan:
        for name, order in orders.items():
            if isinstance(order, Stripes) and order.width >= len(sheets[name]):
                raise Refusal(
                    f'The striped sheet {quote(name)} needs more cards than its "length".'
                )
        if not self.layouts and len(sheets) > 1:
            raise Refusal(
                "That list has several sheets and no layout. Give each heading the number of "
                "its cards in a pack, such as [Common(10)]."
            )
        layouts = {
            name: _layout(name, each, sheets, self.color_balance)
            for name, each in self.layouts.items()
        }
        if sum(len(slot.sheets) for each in layouts.values() for slot in each.slots) > _MOST_SLOTS:
            raise Refusal(f"The layouts may have at most {_MOST_SLOTS:,} slots in all.")
        fixed, boosters = self.predetermined_layouts, self.booster_settings
        for weights in fixed:
            _check_choice(weights, layouts, "predeterminedLayouts", "layout")
        if layouts and not fixed:
            _check_choice(
                {n: each.weight for n, each in layouts.items()}, layouts, "layouts", "layout"
            )
        rounds = []
        for at in range(min(lcm(len(fixed) or 1, len(boosters) or 1), _MOST_PACKS)):
            booster = boosters[at % len(boosters)] if boosters else _Booster()
            weights = fixed[at % len(fixed)] if fixed else {}
            rounds.append(
                PackRound(layouts=weights, picks=tuple(booster.picks), burns=tuple(booster.burns))
            )
        has_rounds = bool(fixed or boosters)
        each = self.boosters_per_player or len(fixed) or _USUAL_PACKS * has_rounds
        return PackPlan(
            sheets=dict(sheets),
            layouts=layouts,
            rounds=tuple(rounds) if has_rounds else (),
            packs_each=min(each, _MOST_PACKS) or None,
            with_replacement=self.with_replacement,
            duplicate_protection=self.duplicate_protection,
            refills=self.refill_when_empty,
            layouts_in_turn=not self.layout_with_replacement,
            orders={name: order for name, order in orders.items() if order},
            colours=tuple(COLOURS.values()) * self.color_balance,
        )


def _layout(
    name: str, given: _Layout, sheets: Mapping[str, tuple[Card, ...]], balanced: bool
) -> PackLayout:
    """Draftmancer balances the colours of the largest slot only."""
    largest = max(given.slots, key=lambda slot: slot.count, default=None)
    slots = tuple(
        PackSlot(
            count=slot.count,
            sheets=slot.sheets or {slot.name: 1},
            foil=slot.foil,
            balanced=balanced and slot is largest,
        )
        for slot in given.slots
        if slot.count
    )
    if not 0 < (size := sum(slot.count for slot in slots)) <= _LARGEST_PACK:
        raise Refusal(
            f"The layout {quote(name)} makes packs of {size}. A pack holds 1 to {_LARGEST_PACK}."
        )
    for slot in slots:
        _check_choice(slot.sheets, sheets, f"The layout {quote(name)}", "sheet")
    return PackLayout(slots=slots, weight=given.weight)


def _check_choice(
    weights: dict[str, int], known: Mapping[str, object], user: str, kind: str
) -> None:
    for name in weights:
        if not known.get(name):
            raise Refusal(f"{user} names the {kind} {quote(name)}, which is missing or empty.")
    if not any(weights.values()):
        raise Refusal(f"{user} needs a {kind} with a weight above 0.")
