"""Tells what the lines of running text are from what the whole file does again and again.

Each pass builds on those before it. This module holds their order, and the reasons for it.
"""

from deckforge.workbook.grid import Sheet
from deckforge.workbook.layouts.text import extra_lines, line_labels, line_roles, question_starts
from deckforge.workbook.layouts.text.fields import join_fields, read_unknown_fields
from deckforge.workbook.layouts.text.flashcards import read_flashcards
from deckforge.workbook.layouts.text.html_breaks import remove_html_breaks
from deckforge.workbook.layouts.text.markdown import remove_markdown
from deckforge.workbook.layouts.text.statements import split_statements
from deckforge.workbook.layouts.text.text_lines import Line, classify, split_lines
from deckforge.workbook.layouts.text.variant_rows import split_variant_rows
from deckforge.workbook.layouts.text.wrapped_lines import (
    join_counted_questions,
    join_listed_answers,
    join_lone_letters,
    join_wrapped_questions,
    join_wrapped_variants,
)


def read_lines(sheet: Sheet) -> tuple[list[Line], list[Line]]:
    """The lines that count, and those that only recur with every question: `View answer`."""
    # Markup goes first, since it hides how a line begins.
    lines = remove_markdown(remove_html_breaks(split_lines(sheet)), sheet.indented_rows)
    lines = read_flashcards(lines)

    # `classify` knows only a), b), c), and would take the variants 1, 2, 3 for questions.
    lines = join_lone_letters(lines)
    line_labels.respell_labels(lines)
    line_labels.respell_numbers(lines)
    for line in _leave_out_code(lines):
        classify(line)

    # Only now is it known which lines have no label.
    lines, heads = extra_lines.remove_page_heads(lines)
    lines = split_statements(split_variant_rows(lines))

    # `Answer:` alone on its line joins its text, so that the passes below see one line.
    lines, asides = join_fields(lines)
    lines = join_listed_answers(lines)
    typed = _leave_out_code(lines)
    _read_roles(typed)

    # Labels are now settled, so the lists of variants count the questions for all that follows.
    ends = line_roles.find_list_ends(typed)
    _read_keys_and_numbers(typed, ends)

    # Only a line that no pass has explained may be dropped or joined. A filler between two
    # variants would be joined to the first, and a variant's last letter would pass for a tag.
    lines, fields = read_unknown_fields(lines, len(ends))
    lines, fillers = extra_lines.remove_fillers(lines, len(ends))
    lines, blanks = extra_lines.remove_blanks_to_fill(lines)
    lines = join_wrapped_questions(line_roles.lower_keys(lines))
    lines = join_wrapped_variants(join_counted_questions(lines))
    lines, tags = extra_lines.remove_tags(lines)
    extra_lines.read_ruled_headings(lines)
    extra_lines.read_tagged_headings(lines)
    lines = extra_lines.read_headings(lines)

    # The last resorts, which count the lines that are left.
    question_starts.read_bold_questions(lines)
    question_starts.close_inner_gaps(lines)
    return lines, heads + asides + fields + fillers + blanks + tags


def _leave_out_code(lines: list[Line]) -> list[Line]:
    return [line for line in lines if not line.is_fenced]


def _read_roles(lines: list[Line]) -> None:
    # A program's signs hide the words and numbers after them.
    line_roles.read_leading_signs(lines)
    line_roles.read_pointed_variants(lines)
    line_roles.read_marked_tests(lines)
    # These three mend what `classify` saw, before the next ones go by the neighbours' labels.
    line_roles.read_named_variants(lines)
    line_roles.forget_equations(lines)
    line_roles.forget_categories(lines)
    # `A:` must be known as a key before `A. Lincoln` below it is known as a name.
    line_roles.read_initials(lines)
    line_roles.forget_names(lines)
    # Each takes only lines that have no role yet, so the surer evidence comes first.
    line_roles.read_bare_initials(lines)
    line_roles.read_leading_words(lines)
    line_roles.read_unknown_words(lines)
    question_starts.read_bulleted_questions(lines)
    line_roles.read_bullets(lines)
    line_roles.read_pointed_answers(lines)
    line_roles.read_numbered_answers(lines)
    line_roles.forget_headings(lines)


def _read_keys_and_numbers(lines: list[Line], ends: list[int]) -> None:
    if ends:
        # A key's letter can be respelt, and can end a search for statements, once it is found.
        line_roles.read_keys(lines, ends)
        line_labels.respell_keys(lines)
        question_starts.read_statements(lines)
    # A fold is the key only where no words have named one.
    line_roles.read_spoilers(lines)
    # Statements have lost their numbers by now. A bare number is the weakest sign, so it is last.
    question_starts.read_counters(lines, len(ends))
    question_starts.read_bare_numbers(lines, len(ends))
    question_starts.read_next_numbers(lines)
    question_starts.read_missing_numbers(lines)
    question_starts.forget_wrapped_numbers(lines)
    # `Round 2` may have passed for a question's number by now.
    question_starts.read_numbered_headings(lines)
    question_starts.keep_lone_numbers(lines)
