"""The record of a print: the whole deck and its cards' design, in a dated file.

It keeps content and not faces, so that a later release that draws a little differently does not
find every card changed.
"""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError

from deckforge.deck.cards import arrange_cards
from deckforge.layout.cards.design import CardDesign
from deckforge.layout.drawing import Size
from deckforge.model.base import Frozen
from deckforge.model.deck import choose_version
from deckforge.model.draft import Arrangement, DraftQuestion
from deckforge.model.errors import UnreadableFileError
from deckforge.model.question import parse_detail
from deckforge.model.style import CardStyle
from deckforge.model.text import LETTERS
from deckforge.workbook.refusal import RefusalError

FORMAT = "deckforge-print"
VERSION = 1

_NAME = re.compile(r"printed-(\d{4}-\d\d-\d\d)(?:-(\d+))?\.json")
_Millimetres = Annotated[float, Field(ge=30, le=300)]


class PrintedDesign(Frozen):
    """What the cards' faces depend on besides the deck."""

    size: tuple[_Millimetres, _Millimetres]
    safe: Annotated[float, Field(ge=0, le=15)]
    variants_on_front: bool
    style: CardStyle
    explanations: bool = False

    @classmethod
    def of(cls, design: CardDesign) -> "PrintedDesign":
        return cls(
            size=(design.size.width, design.size.height),
            safe=design.safe,
            variants_on_front=design.variants_on_front,
            style=design.look.style,
            explanations=design.explanations,
        )

    def applied_to(self, design: CardDesign) -> CardDesign:
        """The fonts stay those of `design`: the files of the earlier ones may be gone."""
        return replace(
            design,
            look=replace(design.look, style=self.style),
            size=Size(*self.size),
            safe=self.safe,
            variants_on_front=self.variants_on_front,
            explanations=self.explanations,
        )


class PrintRecord(Frozen):
    format: Literal["deckforge-print"] = "deckforge-print"
    version: Literal[1] = 1
    date: date
    file: str  # the deck's name
    options: str  # those that changed the design, as they are typed
    design: PrintedDesign
    deck: dict[str, Any]  # as `export` writes it, but with each picture's id alone

    @property
    def wording(self) -> list[object]:
        """What every card is sure to show. Empty if the deck is damaged."""
        with suppress(KeyError, TypeError):
            return [
                (card["number"], question["text"], question["variants"], question["correct"])
                for card in self.deck["cards"]
                for question in card["questions"]
            ]
        return []

    def arrange(self, path: Path) -> Arrangement:
        import json

        from deckforge.workbook.formats.deck_json import read_deck_json

        try:
            return arrange_cards(read_deck_json(json.dumps(self.deck), Path(self.file).stem))
        except RefusalError as refusal:
            raise _explain_damage(path) from refusal


def make_record(
    arrangement: Arrangement, design: CardDesign, file: str, options: str
) -> PrintRecord:
    """For an arrangement without errors."""
    return PrintRecord(
        date=date.today(),
        file=file.encode(errors="replace").decode(),
        options=options.encode(errors="replace").decode(),
        design=PrintedDesign.of(design),
        deck=_describe_deck(arrangement),
    )


def _describe_deck(arrangement: Arrangement) -> dict[str, Any]:
    """What `write_json` gives. Making a Deck for that would add a tenth to a print's memory."""
    setup = arrangement.setup
    cards = [
        {
            "number": card.number,
            "questions": [
                _describe_question(question, category.id)
                for category, question in zip(setup.categories, card.questions, strict=True)
                if question
            ],
        }
        for card in arrangement.cards
    ]
    version = choose_version(q for card in arrangement.cards for q in card.questions if q)
    return setup.model_dump(mode="json", exclude_none=True) | {"version": version, "cards": cards}


def _describe_question(question: DraftQuestion, category_id: str) -> dict[str, Any]:
    values: dict[str, Any] = {
        "category": category_id,
        "text": question.text.text,
        "variants": [variant.text for variant in question.variants],
        "correct": LETTERS[question.marks[0].chosen[0]],
    }
    if question.emphasis:
        values["emphasis"] = [span._asdict() for span in question.emphasis]
    for name, entry in question.details.items():
        if name != "picture" and (value := parse_detail(name, entry.text)):
            values[name] = value if isinstance(value, str) else list(value)
    if question.picture:
        values["picture"] = question.picture.model_dump(mode="json", exclude_none=True)
    if (place := question.text.place).row:
        values["source"] = {
            key: value for key, value in place.as_json().items() if value is not None
        }
    return values


def is_record(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return bool(re.search(rb'"format"\s*:\s*"%b"' % FORMAT.encode(), file.read(200)))
    except OSError:
        return False


def read_record(path: Path) -> PrintRecord:
    try:
        return PrintRecord.model_validate_json(path.read_bytes())
    except OSError as error:
        raise UnreadableFileError(f"Cannot read {path}: {error.strerror}.") from error
    except ValidationError as error:
        if any(e["loc"] == ("version",) for e in error.errors(include_input=False)):
            raise UnreadableFileError(
                f"The print record {path} is from a later deckforge; this one reads version "
                f"{VERSION}. Upgrade deckforge."
            ) from error
        raise _explain_damage(path) from error


def list_records(folder: Path) -> list[Path]:
    """The oldest first, by their names: copying a folder changes the files' own times."""
    try:
        names = [found for path in folder.iterdir() if (found := _NAME.fullmatch(path.name))]
    except OSError:
        return []
    return [folder / name[0] for name in sorted(names, key=lambda n: (n[1], int(n[2] or 1)))]


def name_next_record(folder: Path) -> Path:
    """It comes after every record in the folder, also if one was deleted or a clock was wrong."""
    day, number = date.today().isoformat(), 1
    for last in list_records(folder)[-1:]:
        if (name := _NAME.fullmatch(last.name)) and name[1] >= day:
            day, number = name[1], int(name[2] or 1) + 1
    return folder / (f"printed-{day}-{number}.json" if number > 1 else f"printed-{day}.json")


def _explain_damage(path: Path) -> UnreadableFileError:
    return UnreadableFileError(
        f"The print record {path} is damaged. Name an earlier record, or the deck as it was then."
    )
