"""A file that holds each text in several languages, as the file that it would be in one of them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

from deckforge.catalog.languages import find_language
from deckforge.workbook.headings import Role, read_heading
from deckforge.workbook.refusal import MAX_DEPTH, explain_depth

MOST_LANGUAGES = 8
_SAMPLE = 20
_SUFFIX = re.compile(r"(.+?)(?:[-_ ]|(?<=[a-z\d])(?=[A-Z]))([A-Za-z]{2}(?:[-_][A-Z]{2})?)")
_LANGUAGE_FIELDS = ("lang", "language", "locale", "xml:lang")
_OTHER_WORDS = ("id", "no")  # more often than Indonesian and Norwegian
# Moodle's two ways, also as XML and GIFT escape them.
_MARK = re.compile(
    r"(?:<|&lt;)(?:(?P<span>span\b(?:(?!&gt;)[^<>]){0,300}+)|(?P<end>/span))(?:>|&gt;)"
    r"|\\?\{mlang(?: +(?P<code>[\w, -]{2,40}))?\\?\}"
)
_LANG = re.compile(r"""\blang\\?=(?:["']|&quot;)([\w-]+)""")


def list_marked_languages(text: str) -> list[str]:
    """Those of Moodle's filters, in the order in which they first stand."""
    if "multilang" not in text and "{mlang" not in text:
        return []
    return [*dict.fromkeys(code for code, _outer, _inner in _find_blocks(text) if code)]


def keep_marked_language(text: str, language: str) -> str:
    """As in Moodle, a text that lacks the language shows its first. No line moves."""
    runs: list[list[tuple[str, slice, slice]]] = []
    for block in _find_blocks(text):
        follows = runs and not text[runs[-1][-1][1].stop : block[1].start].strip()
        if follows and all(block[0] != code for code, *_ in runs[-1]):
            runs[-1].append(block)
        else:
            runs.append([block])
    pieces, end = [], 0
    for run in runs:
        kept = min(run, key=lambda block: (block[0] != language, bool(block[0])))[2]
        start, stop = run[0][1].start, run[-1][1].stop
        breaks = text.count("\n", start, stop) - text[kept].count("\n")
        pieces += [text[end:start], text[kept], "\n" * breaks]
        end = stop
    return "".join([*pieces, text[end:]])


def _find_blocks(text: str) -> Iterator[tuple[str, slice, slice]]:
    """Each one's language, which is empty for “other”, and its text with and without its marks."""
    opening, name, depth = None, "", 0
    for mark in _MARK.finditer(text):
        lang = mark["span"] and "multilang" in mark["span"] and _LANG.search(mark["span"])
        if lang or mark["code"]:
            opening, name, depth = mark, lang[1] if lang else mark["code"], 0
        elif opening and bool(opening["span"]) == bool(mark["span"] or mark["end"]):
            depth += 1 if mark["span"] else -1
            if depth < 0:
                code = find_language(re.split("[-_, ]", name)[0]) or ""
                yield code, slice(opening.start(), mark.end()), slice(opening.end(), mark.start())
                opening = None


def list_named_languages(document: Any) -> list[str]:
    """Of JSON, by names such as `fr` and `question_fr`. First is "" if one has no such name."""
    counts = Counter(_list_codes(document, 0))
    usual = max(counts.values(), default=0) / 4
    return sorted((code for code in counts if counts[code] >= usual), key=bool)


def _list_codes(value: Any, depth: int) -> Iterator[str]:
    if depth > MAX_DEPTH:
        raise explain_depth()
    if isinstance(value, list):
        yield from _index_by_language(value)
    elif isinstance(value, dict) and len(value) < _SAMPLE**2:
        for name, versions in _group_names(tuple(value)).items():
            codes = [code for code in versions if _is_language(code, value[versions[code]])]
            is_question = read_heading(name).role is Role.QUESTION
            yield from codes if any(codes) and (len(codes) > 1 or is_question) else ()
    for child in islice(value.values() if isinstance(value, dict) else value, _SAMPLE):
        if isinstance(child, list | dict):
            yield from _list_codes(child, depth + 1)


def lift_translations(value: Any, depth: int = 0) -> Any:
    """`"i18n": {"fr": {"text": …}}` beside `text` becomes `text_fr`."""
    if depth > MAX_DEPTH:
        return value  # refused later, if questions lie there
    if isinstance(value, list):
        first = [lift_translations(each, depth + 1) for each in value[:_SAMPLE]]
        if first == value[:_SAMPLE]:
            return value  # as most lists are, and copying them all is slow
        return first + [lift_translations(each, depth + 1) for each in value[_SAMPLE:]]
    if not isinstance(value, dict):
        return value
    lifted: dict[str, Any] = {}
    for name, child in value.items():
        if isinstance(child, dict) and child and all(_translates(*x, value) for x in child.items()):
            lifted |= {f"{n}_{code}": x for code, own in child.items() for n, x in own.items()}
        else:
            lifted[name] = lift_translations(child, depth + 1)
    return lifted


def _translates(code: str, fields: Any, first: dict[str, Any]) -> bool:
    is_part = isinstance(fields, dict) and bool(fields) and fields.keys() <= first.keys()
    return is_part and len(code) == 2 and find_language(code) is not None


def keep_named_language(value: Any, language: str, known: list[str], depth: int = 0) -> Any:
    """Where a text lacks the language, it is in the first of the `known` that it has."""
    if depth > MAX_DEPTH:
        raise explain_depth()

    def keep(child: Any) -> Any:
        return keep_named_language(child, language, known, depth + 1)

    if isinstance(value, list):
        if entries := _index_by_language(value):
            return keep(entries.get(language, value[0]))
        return [*map(keep, value)]
    if not isinstance(value, dict):
        return value
    kept: dict[str, Any] = {}
    for name, versions in _group_names(tuple(value)).items():
        codes = [x for x in (language, *known, "") if x in versions]
        codes = [code for code in codes if _is_language(code, value[versions[code]])]
        kept |= {own: keep(value[own]) for code, own in versions.items() if code not in codes}
        if codes:
            chosen = keep(value[versions[codes[0]]])
            if not name and len(versions) == len(value):
                return chosen
            kept |= chosen if not name and isinstance(chosen, dict) else {name or "text": chosen}
    return kept


def _is_language(code: str, value: Any) -> bool:
    return code not in _OTHER_WORDS or not isinstance(value, str) or " " in value.strip()


def _index_by_language(entries: list[Any]) -> dict[str, Any]:
    """`[{"lang": "en", …}, {"lang": "fr", …}]`."""
    if not 1 < len(entries) < _SAMPLE or not all(isinstance(each, dict) for each in entries):
        return {}
    name = next((name for name in _LANGUAGE_FIELDS if name in entries[0]), None)
    found = {find_language(str(each.get(name))) or "": each for each in entries} if name else {}
    return found if len(found) == len(entries) and "" not in found else {}


@lru_cache(maxsize=256)
def _group_names(names: tuple[str, ...]) -> dict[str, dict[str, str]]:
    """By the rest of each name, and then by its language."""
    groups: dict[str, dict[str, str]] = defaultdict(dict)
    for name in names:
        found = _SUFFIX.fullmatch(name) if len(name) < 40 else None
        rest, code = name, ""
        if found and (own := find_language(found[2])):
            rest, code = found[1], own
        elif len(name) < 15 and (own := find_language(name)):
            rest, code = "", own
        # Two regions of one language are two texts.
        groups[name if code in groups[rest] else rest]["" if code in groups[rest] else code] = name
    return groups
