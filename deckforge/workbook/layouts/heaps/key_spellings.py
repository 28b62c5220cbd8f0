"""The ways in which heaps spell a key, `Б`, `②`, `ACD`, `['b']` or `A,52`, as plain keys."""

import re
from collections import Counter
from unicodedata import normalize

from deckforge.catalog.languages import find_truth
from deckforge.model.draft import Entry, Unfit
from deckforge.model.text import quote
from deckforge.workbook.headings import MARKERS, Role, read_heading
from deckforge.workbook.layouts.heap_words import read_verdict
from deckforge.workbook.layouts.labels import ALPHABETS, CYRILLIC, LOOKALIKES, format_key
from deckforge.workbook.layouts.question_cells import QuestionCells, SheetReading

_ALEFS = {"الف": "ا", "هـ": "ه"}
TRUTH_SIGNS = dict.fromkeys("T√✓✔✅○◯〇⭕O", True) | dict.fromkeys("F×✗✘✕✖❌X", False)
_EXAMPLES = "보기"  # heads the variants, or beside them what the question asks about
_LONGEST_KEY = 12  # that is not a variant's text
_BRACKETS = re.compile(r"""[\[{]["' ]*([^\[\]{}]{1,30}?)["' ]*[\]}]""")
_PARTS = re.compile(r"""["']?(?: ?[,;|、/+&] ?| )["']?""")
_RUN = re.compile(r"(?!.*(.).*\1)[A-H]{2,8}")
_WITH_TEXT = re.compile(r"(?s)\(?([A-Ha-h])(?: ?[-–—.,:;)|、]+ ?| (?=\())(.+)")
_STATED = re.compile(r"([^:：]{2,20})[:：] *(.{1,200}?) *(?:\\n|\n|[.。](?:\s|$)|$)")
_INTRODUCED = re.compile(r"[^\W\d]{2,12}(?: [^\W\d]{2,12}){0,3} ?: ?(\(?[A-H][.)]?)")


def spells_letters(text: str) -> bool:
    """Whether it can be a key of one or more letters, in any alphabet."""
    parts = _split(text)
    alphabets = (MARKERS + LOOKALIKES, CYRILLIC, *ALPHABETS)
    return any({*parts} <= {*alphabet} for alphabet in alphabets)


def respell_keys(reading: SheetReading) -> None:
    """A key that is a variant's text stays as it is."""
    keyed = [r for r in reading.records if len(r.variants) > 1 and not r.correct_first]
    _move_explanations(keyed, reading.headings)
    _take_keys_from_explanations(keyed)
    keys = [(r, key) for r in keyed for key in r.keys if key.text]
    odd = [(r, key) for r, key in keys if key.text.casefold() not in _list_texts(r)]
    letters = _choose_letters({part for _record, key in keys for part in _split(key.text)})
    has_texts = sum(bool(_WITH_TEXT.fullmatch(key.text)) for _r, key in odd) >= 0.8 * len(keys)
    has_masks = sum(bool(_read_mask(key.text, r)) for r, key in odd) >= 0.8 * len(keys)
    # Under the headings B to E, a key A shows that the keys are plain letters.
    has_own = any(key.text == "A" and not _find_heading(key, r, reading) for r, key in keys)
    for record, key in odd:
        text = None if has_own and not key.text[1:] else _find_heading(key, record, reading)
        text = text or _find_truth(key, record)
        text = text or (_read_mask(key.text, record) if has_masks else None)
        text = text or _respell(key.text, record, letters, has_texts)
        if len(key.text) > len(text) + max(map(len, _list_texts(record))) + _LONGEST_KEY:
            record.details.setdefault("explanation", key)
        record.keys[record.keys.index(key)] = key._replace(text=text)


def _move_explanations(records: list[QuestionCells], headings: dict[int, str]) -> None:
    """Beside a column of keys, a `Solution` that names no variant explains."""
    counts: Counter[int | None] = Counter()
    worded: Counter[int | None] = Counter()
    for record in records:
        for key in record.keys:
            counts[key.place.column] += 1
            is_named = any(
                key.text.casefold().endswith(text) for text in _list_texts(record) if text
            )
            worded[key.place.column] += len(key.text) > _LONGEST_KEY and not is_named
    remarks = {column for column in counts if worded[column] * 2 > counts[column]}
    for record in records if len(remarks) < len(counts) else ():
        for key in [key for key in record.keys if key.place.column in remarks]:
            record.keys.remove(key)
            column, first = key.place.column or 0, record.variants[0].place.column or 0
            if key.text and headings.get(column) == _EXAMPLES and column < first:
                record.unfit = record.unfit or Unfit("other_kind", quote(key.text))
            if record.details.setdefault("explanation", key) is not key:
                record.own_columns["Solution"] = key


def _take_keys_from_explanations(records: list[QuestionCells]) -> None:
    """Where nothing else is marked, and nearly each begins as `Answer: Lima. It was founded…`."""
    if any(record.keys or record.marks for record in records):
        return
    keys = {}
    for record in (record for record in records if "explanation" in record.details):
        entry = record.details["explanation"]
        found = _STATED.match(entry.text)
        is_key = found and read_heading(found[1]).role in (Role.ANSWER, Role.CORRECT)
        rest = entry.text[found.start(2) :] if found else ""
        named = max(filter(rest.startswith, record.variant_texts), key=len, default="")
        # `George H` ends at a full stop too, in `George H. W. Bush`.
        if found and is_key and named == found[2]:
            keys[record] = entry._replace(text=found[2], span=None)
    for record, key in keys.items() if len(keys) >= max(3, 0.8 * len(records)) else ():
        record.keys = [key]


def _find_truth(key: Entry, record: QuestionCells) -> str | None:
    """`T`, `✓` or another language's “true”, for variants that are true and false."""
    truth = find_truth([placed.cell.text for placed in record.variants])
    sign = key.text.removesuffix("\ufe0f")
    if truth is None or (verdict := TRUTH_SIGNS.get(sign, read_verdict(key.text))) is None:
        return None
    return record.variants[truth if verdict else 1 - truth].cell.text


def _read_mask(text: str, record: QuestionCells) -> str | None:
    """`0010` or `[false, true, false]`, with a place for each variant."""
    marks = re.findall("true|false|[01]", text := text[:80].lower())
    filled = [index for index, placed in enumerate(record.variants) if placed.cell.text]
    if re.sub(r"true|false|[01\W]", "", text) or not len(marks) == len(filled) > 2:
        return None
    letters = record.letters or range(len(record.variants))
    chosen = [letters[i] for i, mark in zip(filled, marks, strict=True) if mark in ("1", "true")]
    return format_key(chosen) if chosen else None


def _list_texts(record: QuestionCells) -> list[str]:
    return [placed.cell.text.casefold() for placed in record.variants]


def _split(text: str) -> list[str]:
    text = normalize("NFKC", text[:40])
    text = found[1] if (found := _BRACKETS.fullmatch(text)) else text
    parts = text if _RUN.fullmatch(text) else _PARTS.split(text)
    return [_ALEFS.get(bare := part.strip("().").lower(), bare) for part in parts]


def _choose_letters(used: set[str]) -> dict[str, str]:
    """The Latin letter for each. В is the third Cyrillic letter, but looks like the second."""
    letters = {each: MARKERS[i] for its in ALPHABETS for i, each in enumerate(its)}
    if used & {*"бгд"} and not used & {*"сcd"}:
        return letters | dict(zip(CYRILLIC, MARKERS, strict=False)) | {"b": "?"}
    is_latin = used & {*"сbcd"} and "б" not in used
    return letters | dict(zip(LOOKALIKES if is_latin else "а", MARKERS, strict=False))


def _find_heading(key: Entry, record: QuestionCells, reading: SheetReading) -> str | None:
    """The letter of the variant whose heading the key repeats: `option0` may be the first."""
    headings = [reading.headings.get(placed.place.column or 0, "") for placed in record.variants]
    if key.text.isdecimal() or headings.count(key.text) != 1:
        return None
    position = headings.index(key.text)
    return f"{MARKERS[record.letters[position]]})" if position < len(record.letters) else None


def _respell(text: str, record: QuestionCells, letters: dict[str, str], has_texts: bool) -> str:
    if len(text) == 1 and text.isascii() and letters.get(text.lower()) != "?":
        return text
    parts = _split(found[1] if (found := _INTRODUCED.fullmatch(text)) else text)
    if all(part in letters for part in parts):
        respelt = ", ".join(letters[part] for part in parts)
        return f"Latin {text}" if "?" in respelt else text if respelt == text.lower() else respelt
    if len(parts) == 1 and re.fullmatch(r"\d", parts[0]) and text[0] != "(":
        return str(int(parts[0]))
    if not (found := _WITH_TEXT.fullmatch(text)):
        return text
    # The text after the letter may be shortened, or explain. It must not be another variant's.
    index, rest, texts = MARKERS.index(found[1].lower()), found[2].casefold(), _list_texts(record)
    named = [(record.letters or range(len(texts)))[i] for i, t in enumerate(texts) if t == rest]
    is_list = bool(re.match(r"(?:\w{1,3} )?[a-h]\b[.)]?(?:$|[,;])", rest) and not named)
    is_several = bool(re.search(r"[\n,;|] ?\(?[a-h][.)] ", rest))
    return (
        f"{found[1]})"
        if index in named or (has_texts and not (named or is_list or is_several))
        else text
    )
