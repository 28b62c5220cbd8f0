"""The optional Settings sheet: a name in one column, its value in the next."""

import re
from collections.abc import Iterator
from functools import cache

from deckforge.catalog.languages import split_language
from deckforge.catalog.rule_options import parse_rule_key
from deckforge.catalog.words import list_languages, load_phrases
from deckforge.model.draft import LOOK_SETTINGS, Entry, Settings
from deckforge.model.game import RULE_OPTIONS
from deckforge.model.place import Place
from deckforge.model.text import fold, name_key, quote, suggest_name
from deckforge.workbook.grid import Cell, Sheet
from deckforge.workbook.headings import Role, read_heading
from deckforge.workbook.refusal import RefusalError

FORMAT = "deckforge-workbook"
VERSION = 2  # only for a workbook that has open questions
LEFT_OVER = "Left over"  # the sheet where `deal` keeps what is on no card


_FORMAT = re.compile(rf"{FORMAT} (\d{{1,6}})")
_SINGLE = ("title", "language", "game", "credits", "card_size", "spelling")
_KEYED = ("rules", "colors", "icons")
_ALL = _SINGLE + _KEYED + LOOK_SETTINGS
_GAP = re.compile(r"[\s:._–-]+")


def is_settings(sheet: Sheet) -> bool:
    return fold(sheet.name or "") in _load_words()["sheet"]


def read_settings(sheet: Sheet, notes: list[str]) -> tuple[Settings, int]:
    """The settings, and the workbook's format version: 0 unless deckforge wrote it."""
    settings, own_version = _list_category_rows(sheet), 0
    for name, value in _read_pairs(sheet):
        kind, key = _parse_name(name.text)
        if kind in _SINGLE:
            setattr(settings, kind, value)
        elif kind == "accepted_words":
            settings.accepted_words.append(value)
        elif kind in _KEYED and key:
            getattr(settings, kind)[key] = value
        elif kind in _KEYED and (listed := re.findall(r"([^=:,;\n]+)[=:]([^,;\n]+)", value.text)):
            for key, text in listed:
                getattr(settings, kind)[key.strip()] = Entry(text.strip(), value.place)
        elif kind and kind in (*LOOK_SETTINGS, "colors"):  # a colour of no category is the game's
            settings.look["color" if kind == "colors" else kind] = value
        elif kind == "format" and (version := _FORMAT.fullmatch(value.text)):
            settings.format, own_version = value, _require_known(int(version[1]))
        elif kind != "heading" and not _take_translation(settings, name.text, value):
            known = [name.replace("_", " ").capitalize() for name in _SINGLE + LOOK_SETTINGS]
            notes.append(
                f"{quote(name.text)} in {name.place} is no setting, and was skipped."
                f"{suggest_name(name.text, known)}"
            )
    return settings, own_version


def _list_category_rows(sheet: Sheet) -> Settings:
    """Every colour and icon, as if empty: the order of the rows tells a renamed category's."""
    settings = Settings()
    for number, row in sheet.rows.items():
        kind, key = _parse_name(row[min(row)].text)
        if kind in ("colors", "icons") and key:
            getattr(settings, kind)[key] = Entry("", Place(sheet.name, number))
    return settings


def find_setting(sheet: Sheet, name: str) -> Place | None:
    """The cell for this setting's value, under whichever of its names the sheet has it."""

    def identity(text: str) -> tuple[str, str]:
        kind, key = _parse_name(text)
        if not kind and (translated := _parse_translated(text)):
            return " ".join(translated[:2]), name_key(translated[2])
        return kind or fold(text), parse_rule_key(key) if kind == "rules" else name_key(key)

    places = [
        value.place for own, value in _read_pairs(sheet) if identity(own.text) == identity(name)
    ]
    used = {column for row in sheet.rows.values() for column in row}
    for number, row in sheet.rows.items() if not places else ():
        if identity(row[left := min(row)].text) == identity(name):  # its value is empty
            right = min((column for column in used if column > left), default=left + 1)
            places.append(Place(sheet.name, number, right))
    return places[-1] if places else None


def _take_translation(settings: Settings, name: str, value: Entry) -> bool:
    if not (translated := _parse_translated(name)):
        return False
    language, kind, key = translated
    own = settings.translations.setdefault(language, Settings())
    if key:
        own.names[key] = value
    else:
        setattr(own, kind, value)
    return True


def _parse_translated(name: str) -> tuple[str, str, str] | None:
    """`Title (pt)`, or a category's name: `Category: Film (pt)` gives `pt`, `names` and `Film`."""
    if not (marked := split_language(name)):
        return None
    language, rest = marked
    if (kind := _parse_name(rest)[0]) in ("title", "credits"):
        return language, kind, ""
    word, _colon, category = rest.partition(":")
    if category.strip() and read_heading(word).role is Role.CATEGORY:
        return language, "names", category.strip()
    return (language, "names", rest) if name.endswith(")") and not kind else None


def _require_known(version: int) -> int:
    if version > VERSION:
        raise RefusalError(
            f"it has workbook format {version}, from a later deckforge; "
            f"this one reads format {VERSION}. Upgrade deckforge."
        )
    return version


def _read_pairs(sheet: Sheet) -> Iterator[tuple[Entry, Entry]]:
    """Names and values side by side, or in a table under a row of names."""
    names: dict[int, Entry] = {}
    used = {column for row in sheet.rows.values() for column in row}
    for number, row in sheet.rows.items():
        entries = {x: Entry(_read_value(c), Place(sheet.name, number, x)) for x, c in row.items()}
        first = entries[left := min(entries)]
        value = entries.get(min((x for x in used if x > left), default=0))
        kinds = [_parse_name(entry.text) for entry in entries.values()]
        by_category = read_heading(first.text).role is Role.CATEGORY
        are_names = all(kind in _ALL and not key for kind, key in kinds[by_category:])
        # Of two alone, the second may be a value: a deck can have the title “Game”.
        if (
            are_names
            and len(kinds) > 1
            and (by_category or len(kinds) > 2 or kinds[1][0] not in ("game", *LOOK_SETTINGS))
        ):
            names = entries
        elif (
            names and read_heading(names[min(names)].text).role is Role.CATEGORY and not kinds[0][0]
        ):
            for x in (names.keys() & entries.keys()) - {left}:
                yield names[x]._replace(text=f"{names[x].text}: {first.text}"), entries[x]
        elif names and not kinds[0][0]:
            yield from ((names[x], entries[x]) for x in names.keys() & entries.keys())
        elif value and fold(value.text) not in _load_words()["value"]:
            yield first, value


def _read_value(cell: Cell) -> str:
    """A spreadsheet shows a barcode as 9.78031E+12."""
    if cell.number and "E+" in cell.text and float(cell.number.value).is_integer():
        return f"{cell.number.value:.0f}"
    return cell.text


def _parse_name(name: str) -> tuple[str | None, str]:
    """`Colour: Film` and `Film colour` give `colors` and `Film`."""
    words = _load_words()
    if kind := next(
        (k for k in words if k not in ("sheet", "value") and fold(name) in words[k]), None
    ):
        return kind, ""
    if parse_rule_key(name) in RULE_OPTIONS:
        return "rules", name
    for gap in _GAP.finditer(name[:200]):
        before, after = name[: gap.start()], name[gap.end() :]
        for word, key in ((before, after), (after, before)):
            if kind := next((kind for kind in _KEYED if fold(word) in words[kind]), None):
                return kind, name.partition(":")[2].strip() if word == before and ":" in gap[
                    0
                ] else key
    return None, ""


@cache
def _load_words() -> dict[str, set[str]]:
    words: dict[str, set[str]] = {}
    for language in list_languages("headers"):
        for kind, names in load_phrases(language, "headers")["settings"].items():
            words.setdefault(kind, set()).update(map(fold, names))
    return words
