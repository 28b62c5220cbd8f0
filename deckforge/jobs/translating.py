"""Adds the empty columns for a translation. It translates nothing."""

from collections.abc import Iterator, Sequence

from deckforge.catalog.languages import language_name, language_named
from deckforge.model.edits import AddColumns
from deckforge.model.errors import BadChoiceError
from deckforge.model.progress import show_progress
from deckforge.model.question import WORDED
from deckforge.workbook.editing.content import RefusedEditError
from deckforge.workbook.editing.layout import Layout
from deckforge.workbook.editing.revision import Revision
from deckforge.workbook.headings import MARKERS, Role, heading_of


@show_progress("Adding columns")
def add_languages(opened: Revision, names: Sequence[str]) -> Revision:
    """Each sheet gains the columns that it lacks, unless a sheet of its own translates it."""
    opened.require_changeable()
    languages = list(dict.fromkeys(map(language_named, names)))
    if (first := opened.first.setup.language) in languages:
        raise BadChoiceError(
            f"The deck is in {language_name(first)} already. If it is not, write its language "
            "beside “Language” on the Settings sheet."
        )
    edits = [
        AddColumns(tuple(f"{heading} ({language})" for heading in _headings(layout)), name)
        for language in languages
        for name, layout in opened.layouts.items()
        if not _has_its_own(opened, layout, language)
    ]
    revision = opened.apply(edits)
    if unread := [each for each in languages if each not in revision.draft.translated_into]:
        raise RefusedEditError(
            f"In this layout, new columns would not be read as {language_name(unread[0])}. "
            "`deckforge export --format xlsx` makes a workbook that can be translated."
        )
    return revision


def _has_its_own(opened: Revision, layout: Layout, language: str) -> bool:
    """A sheet, or columns that are headed in another way than ours, which would be doubled."""
    own = next(filter(None, (q.translations.get(language) for q in layout.questions)), None)
    if not own:
        return False
    place = own.text.place
    heading = layout.text(layout.section(place).row, place.column)
    return place.sheet != layout.sheet.name or not heading.endswith(f" ({language})")


def _headings(layout: Layout) -> Iterator[str]:
    """The first language's, for each column of words. The key is not translated."""
    section = layout.sections[0]
    row = layout.view.rows.get(section.row, {})
    answers = {v.place.column for question in layout.questions for v in question.variants}

    def heading(column: int, otherwise: str, *roles: Role) -> str:
        text = " ".join(row[column].text.split()) if column in row else ""
        is_plain = heading_of(text).role in roles and "(" not in text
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
