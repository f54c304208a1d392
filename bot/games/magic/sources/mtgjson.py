"""A set's file from MTGJSON (https://mtgjson.com), as cards and the odds of its boosters."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field, ValidationError
from pydantic.alias_generators import to_camel

from bot.cards.lists.reading import MAX_COPIES, MAX_LINES, Reading, invalid
from bot.cards.lists.values import COLOURS, printable, tidy
from bot.cards.variants import playing_facts
from bot.engine import Card, Refusal, count_of
from bot.engine.cards import PackLayout, PackPlan, PackSlot, PrintRun
from bot.games.magic.sources.scryfall import Face, Printing, card_of

_DRAFTED_KINDS = ("draft", "play", "default", "play-arena", "arena", "mtgo")  # Best first.
_LARGEST_PACK, _MOST_SLOTS = 100, 5000
_ART_ON_EACH_SIDE = {"transform", "modal_dfc", "reversible_card"}
_ONE_COLOUR_FOR_BOTH = {"split", "aftermath"}

Code = Annotated[str, Field(pattern=r"^[A-Za-z0-9]{2,8}$"), AfterValidator(str.upper)]
Line = Annotated[str, Field(max_length=200), AfterValidator(tidy)]
_Weight = Annotated[int, Field(ge=0, le=10**30)]
_Colours = Annotated[list[Line], Field(max_length=10)]


class Model(BaseModel, alias_generator=to_camel):
    """Keeps only the fields that it names."""


class _Identifiers(Model):
    scryfall_id: str = Field("", pattern=r"^[0-9a-f-]{36}$")


class Entry(Model):
    """One face of one printing."""

    uuid: str
    name: Annotated[Line, Field(pattern=r"\w")]
    face_name: Line = ""
    flavor_name: Line = ""
    side: Line = "a"
    other_face_ids: list[str] = Field([], max_length=10)
    layout: Line = "normal"
    mana_cost: Line = ""
    mana_value: float = Field(0, ge=0, le=10**9)
    type: Line = ""
    text: Annotated[str, AfterValidator(printable)] = ""
    colors: _Colours = []
    color_identity: _Colours = []
    power: Line = ""
    toughness: Line = ""
    loyalty: Line = ""
    defense: Line = ""
    rarity: Line = ""
    set_code: Line = ""
    number: Line = ""
    identifiers: _Identifiers = _Identifiers()


class _Sheet(Model):
    cards: dict[str, _Weight]
    foil: bool = False
    balance_colors: bool = False
    allow_duplicates: bool = False
    fixed: bool = False  # Every pack has all of it, each card as often as its weight.


class _Pack(Model):
    contents: dict[str, Annotated[int, Field(ge=0)]]
    weight: _Weight


class _Booster(Model):
    boosters: list[_Pack]
    sheets: dict[str, _Sheet]
    source_set_codes: list[Code] = Field([], max_length=100)


class SetData(Model):
    code: Code
    name: Line
    is_partial_preview: bool = False
    cards: list[Entry] = Field(max_length=MAX_LINES)
    booster: dict[Line, _Booster] = {}

    @classmethod
    def of(cls, document: object) -> "SetData":
        try:
            return cls.model_validate(document.get("data") if isinstance(document, dict) else None)
        except ValidationError as error:
            raise invalid("that MTGJSON file", error, "data") from None

    @property
    def kind(self) -> str:
        """The booster that is made for drafting, or else the set's first."""
        return next((kind for kind in (*_DRAFTED_KINDS, *self.booster) if kind in self.booster), "")

    @property
    def on_sheets(self) -> set[str]:
        sheets = self.booster[self.kind].sheets.values() if self.booster else ()
        return {uuid for sheet in sheets for uuid in sheet.cards}

    @property
    def missing(self) -> set[str]:
        """The cards that its boosters take from other sets."""
        return self.on_sheets - {entry.uuid for entry in self.cards}

    def for_drafting(self, more: list[Entry]) -> "SetData":
        """With one kind of booster, and only its cards, which may be among `more`."""
        entries, wanted = {entry.uuid: entry for entry in (*self.cards, *more)}, self.on_sheets
        wanted.update(*(entries[uuid].other_face_ids for uuid in wanted & entries.keys()))
        cards = [entry for entry in entries.values() if entry.uuid in wanted]
        booster = {self.kind: self.booster[self.kind]}
        return self.model_copy(update={"cards": cards, "booster": booster})


def read_json(document: object) -> Reading | None:
    match document:
        case {"data": {"code": str(), "cards": list()}}:
            return read_set(SetData.of(document))
    return None


def read_set(data: SetData) -> Reading:
    """The list has one of each card, though some share a name. The sheets have every printing."""
    entries, dealt = {entry.uuid: entry for entry in data.cards}, data.on_sheets
    cards = {
        uuid: _card(entry, entries, data.code)
        for uuid, entry in entries.items()
        if (uuid in dealt if data.booster else entry.side == "a")
    }
    different: dict[object, Card] = {}
    for card in cards.values():
        different.setdefault((card.name, playing_facts(card)), card)
    if not different:
        raise Refusal(f"That file has no cards of {data.name} to draft.")
    return Reading(
        tuple(different.values()),
        "a Magic set from MTGJSON",
        tuple(_warnings(data)),
        name=data.name if data.kind in ("", *_DRAFTED_KINDS) else f"{data.name} ({data.kind})",
        game="mtg",
        packs=_plan(data.booster[data.kind], cards) if data.booster else None,
        complete=True,
    )


def _warnings(data: SetData) -> Iterator[str]:
    if not data.booster:
        yield "The file has no booster data, so it is read as one of each card."
    elif missing := data.missing:
        yield (
            f"Its boosters also hold {count_of(len(missing), 'card')} of other sets, which are "
            f"left out. To have them too, choose the cards set:{data.code}."
        )


def _plan(booster: _Booster, cards: Mapping[str, Card]) -> PackPlan:
    if sum(len(pack.contents) for pack in booster.boosters) > _MOST_SLOTS:
        raise Refusal(f"A set's boosters may have at most {_MOST_SLOTS:,} slots in all.")
    held = {
        name: weights
        for name, sheet in booster.sheets.items()
        if (weights := {uuid: n for uuid, n in sheet.cards.items() if n and uuid in cards})
    }
    fixed = {name: sum(held[name].values()) for name in held if booster.sheets[name].fixed}
    if sum(fixed.values()) + sum(map(len, held.values())) > MAX_COPIES:
        raise Refusal(f"A set's sheets may hold at most {MAX_COPIES:,} cards.")
    sheets = {
        name: tuple(
            cards[uuid] for uuid, n in own.items() for _ in range(n if name in fixed else 1)
        )
        for name, own in held.items()
    }
    return PackPlan(
        sheets=sheets,
        layouts=_layouts(booster, sheets),
        with_replacement=True,
        duplicate_protection=False,  # A foil may repeat a card of another slot.
        colours=tuple(COLOURS.values()),
        orders={name: PrintRun(group=size) for name, size in fixed.items()},
        weights={name: tuple(own.values()) for name, own in held.items() if name not in fixed},
    )


def _layouts(booster: _Booster, sheets: Mapping[str, object]) -> dict[str, PackLayout]:
    """A layout that needs an absent sheet is dropped. If all of them do, only that slot is."""
    possible = [pack for pack in booster.boosters if pack.weight]
    layouts = {}
    whole = [pack for pack in possible if pack.contents.keys() <= sheets.keys()]
    for number, pack in enumerate(whole or possible, 1):
        wanted = [(name, n) for name, n in pack.contents.items() if n and name in sheets]
        if not 0 < (size := sum(n for _, n in wanted)) <= _LARGEST_PACK:
            raise Refusal(f"That set has a booster of {size}. A pack holds 1 to {_LARGEST_PACK}.")
        # The file is in alphabetical order. A pack is shown with its smallest slots first.
        wanted.sort(key=lambda slot: ("rare" not in slot[0].lower(), _is_land(slot[0]), slot[1]))
        slots = tuple(_slot(name, n, booster.sheets[name]) for name, n in wanted)
        layouts[str(number)] = PackLayout(slots=slots, weight=pack.weight)
    if not layouts:
        raise Refusal("That set has no booster with a weight above 0.")
    return layouts


def _is_land(sheet: str) -> bool:
    return "basic" in sheet.lower() or "land" in sheet.lower()


def _slot(name: str, count: int, sheet: _Sheet) -> PackSlot:
    return PackSlot(
        count=count,
        sheets={name: 1},
        foil=sheet.foil,
        may_repeat=sheet.allow_duplicates,
        balanced=sheet.balance_colors,
    )


def _card(entry: Entry, entries: Mapping[str, Entry], set_code: str) -> Card:
    """Put as Scryfall would, so that a card has the same facts by either route."""
    # What two cards meld into is neither one's back.
    others = [] if entry.layout == "meld" else entry.other_face_ids
    sides = sorted([entry, *(entries[at] for at in others if at in entries)], key=lambda e: e.side)
    front, turned = sides[0], entry.layout in _ART_ON_EACH_SIDE
    faces = [
        _face(side, "back" if at else "front", turned or not at) for at, side in enumerate(sides)
    ]
    coloured = sides if entry.layout in _ONE_COLOUR_FOR_BOTH else [front]
    whole = faces[0].model_dump() | {
        "colors": [colour for side in coloured for colour in side.colors],
        "mana_cost": "" if turned else " // ".join(filter(None, (s.mana_cost for s in sides))),
    }
    return card_of(
        Printing(
            **whole,
            layout="split" if entry.layout == "aftermath" else entry.layout,
            color_identity=front.color_identity,
            rarity=front.rarity or None,
            set=front.set_code or set_code,
            collector_number=front.number,
            card_faces=faces if len(faces) > 1 else [],
        )
    )


def _face(entry: Entry, side: str, has_art: bool) -> Face:
    key = entry.identifiers.scryfall_id
    art = f"https://cards.scryfall.io/normal/{side}/{key[:1]}/{key[1:2]}/{key}.jpg"
    return Face(
        name=entry.face_name or entry.name,
        type_line=entry.type,
        oracle_text=entry.text,
        cmc=entry.mana_value,
        image_uris={"normal": art} if key and has_art else {},
        **entry.model_dump(include=Face.model_fields.keys() - {"name"}),
    )
