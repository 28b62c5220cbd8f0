"""Adds the empty columns for a translation, and takes what translators wrote in their copies."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path

from deckforge.catalog.languages import name_language, require_language
from deckforge.deck.matching import join_spaces, make_wording_key
from deckforge.model.draft import Draft, DraftQuestion, Entry, Settings
from deckforge.model.edits import AddColumns, Edit, SetDetail, SetSetting, SetText, SetVariant
from deckforge.model.errors import BadChoiceError
from deckforge.model.progress import show_progress
from deckforge.model.question import WORDED
from deckforge.model.text import format_ranges, pluralize
from deckforge.workbook.editing.content import RefusedEditError
from deckforge.workbook.editing.layout import Layout
from deckforge.workbook.editing.revision import Revision
from deckforge.workbook.headings import MARKERS, Role, read_heading
from deckforge.workbook.reading import read_draft

_SKIPPED = {
    "changed": "the question is not in the deck, or its wording has changed since",
    "key": "it marks another variant as correct, so its variants may be in another order",
    "extra": "it has a variant that the question lacks",
    "odd": "a cell holds an error, a date or struck-out text. Format it as Text and type it anew",
    "differs": "the deck has another translation",
}


@dataclass
class Merge:
    revision: Revision
    notes: list[str] = field(default_factory=list)  # what was taken and what was not
    differing: list[str] = field(default_factory=list)  # languages in which the deck's were kept


@show_progress("Adding columns")
def add_languages(opened: Revision, names: Sequence[str]) -> Revision:
    """Each sheet gains the columns that it lacks, unless a sheet of its own translates it."""
    opened.require_changeable()
    languages = list(dict.fromkeys(map(require_language, names)))
    if (first := opened.first.setup.language) in languages:
        raise BadChoiceError(
            f"The deck is in {name_language(first)} already. If it is not, write its language "
            "beside “Language” on the Settings sheet."
        )
    edits = [
        AddColumns(tuple(f"{heading} ({language})" for heading in _list_headings(layout)), name)
        for language in languages
        for name, layout in opened.layouts.items()
        if not _has_its_own(opened, layout, language)
    ]
    revision = opened.apply(edits)
    if unread := [each for each in languages if each not in revision.draft.translated_into]:
        raise RefusedEditError(
            f"In this layout, new columns would not be read as {name_language(unread[0])}. "
            "`deckforge export --format xlsx` makes a workbook that can be translated."
        )
    return revision


def _has_its_own(opened: Revision, layout: Layout, language: str) -> bool:
    """A sheet, or columns that are headed in another way than ours, which would be doubled."""
    own = next(filter(None, (q.translations.get(language) for q in layout.questions)), None)
    if not own:
        return False
    place = own.text.place
    heading = layout.read_text(layout.find_section(place).row, place.column)
    return place.sheet != layout.sheet.name or not heading.endswith(f" ({language})")


def _list_headings(layout: Layout) -> Iterator[str]:
    """The first language's, for each column of words. The key is not translated."""
    section = layout.sections[0]
    row = layout.view.rows.get(section.row, {})
    answers = {v.place.column for question in layout.questions for v in question.variants}

    def heading(column: int, otherwise: str, *roles: Role) -> str:
        text = " ".join(row[column].text.split()) if column in row else ""
        is_plain = read_heading(text).role in roles and "(" not in text
        return text if is_plain or (text and len(section.blocks) > 1) else otherwise

    for block in section.blocks:
        yield heading(block.question, "question", Role.QUESTION)
        for index, column in block.variants.items():
            yield heading(column, MARKERS[index], Role.VARIANT)
        for column in (column for column in block.keys if column in answers or block.wrong):
            yield heading(column, "correct", Role.CORRECT, Role.ANSWER)
        for number, column in enumerate(block.wrong, 1):
            yield heading(column, f"wrong {number}", Role.WRONG)
        if block.packed:
            yield heading(block.packed, "answers", Role.ANSWER)
        for role in filter(block.others.__contains__, map(Role, WORDED)):
            yield heading(block.others[role], role.value, role)


def merge_translations(opened: Revision, path: Path, replacing: Collection[str] = ()) -> Merge:
    """Fills the deck's empty cells from a translator's copy.

    A copy also holds the other languages as they were when it was sent. So what the deck has is
    replaced only in the languages that are named, and then no other is taken.
    """
    copy = read_draft(path)
    wanted = [require_language(name) for name in replacing] or copy.translated_into
    languages = [
        language
        for language in wanted
        if any(_is_begun(own) for q in copy.questions if (own := q.translations.get(language)))
    ]
    if not languages:
        raise BadChoiceError(
            f"{path.name} holds no translation to take. It belongs in its own columns, such as "
            f"“question ({(wanted or ['pt'])[0]})”, beside the unchanged first language."
        )
    lacking = [each for each in languages if each not in opened.draft.translated_into]
    merge = Merge(add_languages(opened, lacking) if lacking else opened)
    edits = [
        edit
        for language in languages
        for edit in _take_language(merge, copy, language, path.name, replaces=bool(replacing))
    ]
    merge.revision = merge.revision.apply(edits)
    return merge


def _take_language(
    merge: Merge, copy: Draft, language: str, file: str, *, replaces: bool
) -> Iterator[Edit]:
    deck = merge.revision.draft
    ours: dict[Hashable, list[DraftQuestion]] = {}
    for each in deck.questions:
        if language in each.translations:
            ours.setdefault(make_wording_key(each), []).append(each)
    taken = 0
    skipped: dict[str, list[int]] = {reason: [] for reason in _SKIPPED}
    for theirs in copy.questions:
        same = ours.get(make_wording_key(theirs))
        question = same.pop(0) if same else None  # one that stands twice has two translations
        if not (own := theirs.translations.get(language)) or not _is_begun(own):
            continue
        row = own.text.place.row or 0
        if not question:
            skipped["changed"].append(row)
        elif found := list(_compare_cells(question, theirs, language)):
            if fault := _find_fault(theirs, own):
                skipped[fault].append(row)
            elif not replaces and any(was for was, _edit in found):
                skipped["differs"].append(row)
            else:
                taken += 1
                yield from (edit for _was, edit in found)
    had = _list_settings(deck, language)
    yield from (
        SetSetting(name, text)
        for name, text in _list_settings(copy, language).items()
        if text != had.get(name) and (replaces or name not in had)
    )
    name = name_language(language)
    merge.notes += [f"{file}: {pluralize(taken, 'question')} in {name}."] * bool(taken)
    merge.notes += [
        f"{file}: the {name} in row{'s' * (len(rows) > 1)} {format_ranges(sorted(set(rows)))} "
        f"was not taken, as {_SKIPPED[reason]}."
        for reason, rows in skipped.items()
        if rows
    ]
    merge.differing += [language] * bool(skipped["differs"])


def _list_entries(question: DraftQuestion) -> list[Entry]:
    return [question.text, *question.variants, *map(question.detail, WORDED)]


def _is_begun(translation: DraftQuestion) -> bool:
    return any(entry.text for entry in _list_entries(translation))


def _find_fault(first: DraftQuestion, own: DraftQuestion) -> str | None:
    """One that the checks would find in the copy, but not in the bare texts taken from it."""
    marks = (mark for mark in own.marks if mark.chosen or (mark.key and mark.key.text))
    if any(mark.chosen != (first.correct,) for mark in marks):
        return "key"
    pairs = zip_longest(first.variants, own.variants, fillvalue=Entry(""))
    if any(translated.text and not variant.text for variant, translated in pairs):
        return "extra"
    return "odd" if any(entry.oddity for entry in _list_entries(own)) else None


def _compare_cells(
    ours: DraftQuestion, theirs: DraftQuestion, language: str
) -> Iterator[tuple[str, Edit]]:
    """Each text of the copy that differs: what the deck has there, and the edit that takes it."""
    old, new = ours.translations[language], theirs.translations[language]
    place = old.text.place
    if new.text.text not in ("", old.text.text):
        yield old.text.text, SetText(place, new.text.text, new.emphasis)
    texts = {
        join_spaces(a.text): b.text for a, b in zip(theirs.variants, new.variants, strict=False)
    }
    for index, variant in enumerate(ours.variants):
        was = old.variants[index].text if index < len(old.variants) else ""
        if (text := texts.get(join_spaces(variant.text))) and text != was:
            yield was, SetVariant(place, index, text)
    for name in WORDED:
        if (text := new.detail(name).text) and text != old.detail(name).text:
            yield old.detail(name).text, SetDetail(place, name, text)


def _list_settings(draft: Draft, language: str) -> dict[str, str]:
    settings = draft.settings.translations.get(language, Settings())
    entries = {"Title": settings.title, "Credits": settings.credits}
    entries |= {f"Category: {name}": entry for name, entry in settings.names.items()}
    return {f"{name} ({language})": own.text for name, own in entries.items() if own and own.text}
