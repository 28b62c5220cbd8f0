"""A deck that `export` wrote, read back as a Draft."""

import json
from typing import Any, get_args

from pydantic import ValidationError

from deckforge.catalog.games import check_game
from deckforge.catalog.icons import find_icon
from deckforge.catalog.validation import cite_origin
from deckforge.model.deck import Deck, Setup
from deckforge.model.draft import Draft, DraftQuestion
from deckforge.model.errors import BadChoiceError
from deckforge.model.picture import HeldBytes, PictureFile, label_copy
from deckforge.model.text import quote
from deckforge.workbook.refusal import MAX_QUESTIONS, RefusalError, explain_question_limit

_FORMAT = Setup.model_fields["format"].default
_VERSION = max(get_args(Setup.model_fields["version"].annotation))
_AGAIN = "Export the deck again, or give the spreadsheet itself."


def read_deck_json(text: str, name: str) -> Draft:
    deck = _validate(_parse_heading(text), text)
    _check_look(deck)
    names = {category.id: category.name for category in deck.categories}
    questions = [
        DraftQuestion.from_question(question, card.number, names[question.category])
        for card in deck.cards
        for question in card.questions
    ]
    if deck.pictures:
        _take_pictures(questions, deck.pictures)
    return Draft(
        name,
        questions,
        setup=Setup(**{key: getattr(deck, key) for key in Setup.model_fields}),
        notes=[f"Read a deckforge export, format version {deck.version}."],
    )


def _take_pictures(questions: list[DraftQuestion], addresses: dict[str, str]) -> None:
    from deckforge.workbook.pictures.attaching import give_pictures

    held = {key: HeldBytes.from_base64(text.partition(",")[2]) for key, text in addresses.items()}
    give_pictures(
        {
            q: PictureFile(read, q.text.place, label=label_copy(q.picture, read()))
            for q in questions
            if q.picture and (read := held.get(q.picture.id))
        }
    )


def _parse_heading(text: str) -> dict[str, Any]:
    """Only the top-level keys that say what the file is: the rest is dropped as it is parsed."""
    if text.count('"variants"') > MAX_QUESTIONS:
        raise explain_question_limit()
    if f'"{_FORMAT}"' not in text and (len(text) > 200 or text.rstrip().endswith(("}", "]"))):
        return {}

    def heading(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        return {key: value for key, value in pairs if key in ("format", "version")}

    try:
        document = json.loads(text, object_pairs_hook=heading)
    except json.JSONDecodeError as error:
        raise RefusalError(
            f"its JSON is damaged at line {error.lineno}, column {error.colno} "
            f"({error.msg.removesuffix(' at')}). {_AGAIN}"
        ) from error
    except (RecursionError, ValueError) as error:
        raise RefusalError(f"its JSON is damaged. {_AGAIN}") from error
    return document if isinstance(document, dict) else {}


def _validate(heading: dict[str, Any], text: str) -> Deck:
    if heading.get("format") != _FORMAT:
        raise RefusalError(
            "it is JSON, but not a deck that deckforge exported. "
            "Give a spreadsheet, or a file made by `deckforge export`."
        )
    version = heading.get("version")
    if isinstance(version, int) and version > _VERSION:
        raise RefusalError(
            f"it has format version {version}, from a later deckforge; "
            f"this one reads version {_VERSION}. Upgrade deckforge."
        )
    try:
        return Deck.model_validate_json(text)
    except ValidationError as error:
        mistake = error.errors(include_input=False)[0]
        steps = "".join(f"[{s}]" if isinstance(s, int) else f".{s}" for s in mistake["loc"])
        where = f" at {quote(steps.lstrip('.'))}" if steps else ""
        reason = mistake["msg"].removeprefix("Value error, ")
        raise RefusalError(f"the deck is damaged{where}: {reason}. {_AGAIN}") from error


def _check_look(deck: Deck) -> None:
    """What the model cannot tell, but drawing would fail on."""
    try:
        check_game(deck.game)
        for index, category in enumerate(deck.categories):
            with cite_origin(f"“categories[{index}].icon”"):
                find_icon(category.icon)
    except BadChoiceError as error:
        raise RefusalError(str(error)) from error
