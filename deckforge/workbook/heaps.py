"""Reads a sheet of a heap, whose layout may have to be told from its content."""

import re
from collections import Counter
from itertools import islice, pairwise

from deckforge.catalog.languages import detect_language
from deckforge.model.draft import Entry, Unfit
from deckforge.model.place import Place, format_column
from deckforge.workbook.grid import EMPTY, Sheet
from deckforge.workbook.headings import MARKERS, Role, read_heading
from deckforge.workbook.layouts.column_kinds import MEDIA
from deckforge.workbook.layouts.header import Header
from deckforge.workbook.layouts.heaps.guessed_columns import Guess, guess_columns, is_table
from deckforge.workbook.layouts.heaps.heading_row import heads_no_answers
from deckforge.workbook.layouts.heaps.list_cells import break_typed_lines, part_lists
from deckforge.workbook.layouts.kinds import has_variants
from deckforge.workbook.layouts.named_columns import NamedColumns
from deckforge.workbook.layouts.question_cells import QuestionCells, SheetReading, has_question_mark
from deckforge.workbook.layouts.table import read_table
from deckforge.workbook.layouts.text.misfits import (
    check_cells,
    explain_unnamed_answers,
    find_misfits,
    refuse_if_shapeless,
)
from deckforge.workbook.layouts.text.passages import (
    LETTER,
    UNCLEAR,
    Passage,
    make_question_cells,
    remove_rare_bullets,
    split_bold_lists,
    split_keyed_lists,
)
from deckforge.workbook.layouts.text.records import find_records, guess_record_columns
from deckforge.workbook.layouts.text.running_text import RunningText, describe_skipped
from deckforge.workbook.layouts.text.typed_keys import (
    reduce_to_letter,
    take_keys_from_lines,
)
from deckforge.workbook.layouts.used_columns import is_number

SHOWN_ROWS = 8
_SECOND = re.compile(r"(?<!\w)[bBбБ][.)]\s")
_LATIN_WORD = re.compile(r"[A-Za-z]{3}")
_PICTURE_NAME = re.compile(
    r"(?ai)(?=.*(?:img|image|pic|photo|png|jpe?g))(?=.*\d)(?=.*[_/]|img)[-\w./]+"
)
_KEY = re.compile(rf"\d|{LETTER.pattern}")


def is_headings(sheet: Sheet, header: Header) -> bool:
    """`How many legs has an ant? | 4 | 6 | 8 | b` only looks like them."""
    block, row = header.blocks[0], sheet.rows[header.row]
    above = sum(len(sheet.rows[n]) >= len(row) - 1 > 2 for n in sheet.rows if n < header.row)
    texts = [cell.text for cell in row.values()]
    known = [text for text in texts if read_heading(text).languages]
    asks = any(text.endswith("?") and len(text.split()) > 4 for text in texts)
    like = sum(sheet.rows[n].keys() == row.keys() for n in sheet.rows if n < header.row)
    states = like > 2 and any(len(text.split()) > 6 and text not in known for text in texts)
    if (above > 2 and (len(known) < 2 or asks or states)) or (like and asks):
        return False  # one more row of the table
    words = {text for text in known if text[1:]}
    below = islice((other for n, other in sheet.rows.items() if n > header.row), 20)
    repeats = [len(words & {cell.text for cell in other.values()}) > 1 for other in below]
    if sum(repeats) * 2 > len(repeats):
        return False  # `correct` and `incorrect` stand beside the variants of every row
    if len(header.blocks) > 1 or Role.QUESTION in block.others:
        return True
    letters = sorted(block.variants)
    is_series = letters == list(range(len(letters))) and [*block.variants.values()] == sorted(
        block.variants.values()
    )
    are_named = len(words) > 2 and not asks  # `Option 1`, `Option 2`, `Option 3`
    return is_series and (are_named or not any("?" in x or len(x.split()) > 4 for x in texts))


def read_heap_sheet(
    sheet: Sheet, header: Header | None, named: NamedColumns | None, *, is_alone: bool
) -> SheetReading | None:
    """`is_alone` says that no other sheet has headings: beside one, a list may be only notes."""
    break_typed_lines(sheet)
    is_tabular = is_table(sheet)
    if is_tabular and not (header or named) and heads_no_answers(next(iter(sheet.rows.values()))):
        return None
    if header and not (is_tabular or named) and _stands_below_lists(sheet, header):
        header = None
    if header and not named and (guess := _guess_beside_scores(sheet, header)):
        return _read_table(sheet, header, named, guess, is_alone=is_alone)
    if header and (is_tabular or (not named and header.blocks[0].answer_columns)):
        return _read_table(sheet, header, named, is_alone=is_alone)
    asked = sum(any(has_question_mark(c.text) for c in row.values()) for row in sheet.rows.values())
    may_guess = is_tabular and not named
    may_guess = may_guess and (is_alone or asked * 2 > len(sheet.rows) or _shows_keys(sheet))
    if may_guess and (reading := _read_table(sheet, None, None, is_alone=is_alone)):
        return reading
    is_wide = sum(len(row) > 3 for row in sheet.rows.values()) >= 0.9 * len(sheet.rows)
    if may_guess and is_wide and not sheet.is_document:
        return None  # a table, whose refusal says how to name its columns
    reading = _read_text(sheet, named, is_alone=is_alone)
    answered = [record for record in reading.records if has_variants(record) or record.keys]
    if not (is_alone or header or asked) and len(answered) < 3:
        return None  # instructions, such as `Question: what is asked`
    is_answered = bool(answered)
    has_few_columns = sum(len(row) > 2 for row in sheet.rows.values()) * 10 < len(sheet.rows)
    if header and not (is_answered and has_few_columns):
        return _read_table(sheet, header, named, is_alone=is_alone)
    return reading if is_answered or not is_tabular else None


def _shows_keys(sheet: Sheet) -> bool:
    """To variants, which no sheet of notes does."""
    guess = guess_columns(sheet, None)
    return guess.has_key and ",b=" in (guess.columns or "")


def _guess_beside_scores(sheet: Sheet, header: Header) -> Guess | None:
    """A host keeps the teams' points after open answers. They are no variants, and no key."""
    block = header.blocks[0]
    answer = block.question + 1
    if Role.QUESTION not in block.others or [*block.answer_columns, *block.keys] != [answer]:
        return None
    rows = [*islice((row for n, row in sheet.rows.items() if n > header.row), 100)]
    answers = [row[answer] for row in rows if block.question in row and answer in row]
    beside = [cell.text for row in rows for x, cell in row.items() if x > answer]
    are_words = sum(len(c.text) > 2 and not is_number(c.text) for c in answers) * 2 > len(rows)
    if not are_words or sum(map(is_number, beside)) <= max(0.9 * len(beside), 1.5 * len(rows)):
        return None
    if any(cell.spans or cell.tints or _SECOND.search(cell.text) for cell in answers):
        return Guess()  # they may be marked variants
    question, correct = format_column(block.question), format_column(answer)
    return Guess(f"question={question},correct={correct},header={header.row}")


def _stands_below_lists(sheet: Sheet, header: Header) -> bool:
    """Below questions in running text, `Question | Answer` heads only a table of their keys."""
    above = (row for number, row in sheet.rows.items() if number < header.row)
    return sum(bool(_SECOND.search(cell.text)) for row in above for cell in row.values()) > 2


def _read_table(
    sheet: Sheet,
    header: Header | None,
    named: NamedColumns | None,
    guess: Guess | None = None,
    *,
    is_alone: bool,
) -> SheetReading | None:
    guess = Guess() if named else guess or guess_columns(sheet, header)
    if guess.columns and (guessed := (told := NamedColumns(guess.columns)).header(sheet)):
        header, named = guessed._replace(language=header and header.language), told
    if not header:
        return None
    translations = [] if named else _find_translations(sheet, header)
    header = header._replace(blocks=header.blocks[:1]) if translations else header
    part_lists(sheet, header)
    reading = read_table(sheet, header, is_alone=is_alone)
    if translations:
        reading.notes.append(
            f"The questions in {', '.join(translations)} seem to be translations, and are not "
            "dealt. To print them, name their language in their headings: “question (de)”."
        )
    for record in reading.records:
        record.keys = [] if guess.doubts_keys else record.keys
        if record.text.place.row in sheet.shifted_rows:
            record.unfit = UNCLEAR
        elif _is_file_name(text := record.text.cell.text):
            record.unfit = Unfit("needs_picture", text)  # the question is a sound or a picture
    reading.offers, reading.first_rows = guess.offers, _list_first_rows(sheet)
    reading.keys_from = named.keys_from if named else None
    if sheet.origins:
        reading.understood = ["a question in each " + next(iter(sheet.origins.values())).unit]
    elif guess.columns:
        reading.understood.append("the columns were told from what they hold")
    return reading


def _is_file_name(text: str) -> bool:
    """Also as a program respells it: `p1_img2_png`."""
    is_word = not any(map(str.isspace, text[:200]))
    return is_word and bool(MEDIA.fullmatch(text) or _PICTURE_NAME.fullmatch(text[:200]))


def _find_translations(sheet: Sheet, header: Header) -> list[str]:
    """The columns of the further blocks, if they are headed alike and differ in language."""
    headings = {sheet.rows.get(header.row, {}).get(b.question, EMPTY).text for b in header.blocks}
    titles = {block.title and block.title[0] for block in header.blocks}
    if len(header.blocks) < 2 or len(headings) > 1 or len(titles) > 1:
        return []
    rows = [*islice((row for n, row in sheet.rows.items() if n > header.row), 200)]
    asked = [[row[b.question].text for row in rows if b.question in row] for b in header.blocks]
    languages = {*map(detect_language, asked)} - {None}
    scripts = {sum(map(bool, map(_LATIN_WORD.search, x))) * 2 > len(x) for x in asked if x}
    columns = [format_column(block.question) for block in header.blocks[1:]]
    are_worded = all(sum(map(str.isalpha, x)) * 2 > len(x) for x in map("".join, asked))  # no sums
    return columns if len(languages) > 1 or (len(scripts) > 1 and are_worded) else []


def _list_first_rows(sheet: Sheet) -> list[list[str]]:
    """From row 1 and column A, with the gaps, so that a position in it is a cell."""
    numbers = range(1, min(max(sheet.rows, default=0), min(sheet.rows, default=0) + SHOWN_ROWS) + 1)
    rows = [sheet.rows.get(number, {}) for number in numbers[:200]]
    width = min(max((max(row, default=0) for row in rows), default=0), 60)
    return [[row[x].text if x in row else "" for x in range(1, width + 1)] for row in rows]


def _read_text(sheet: Sheet, named: NamedColumns | None, *, is_alone: bool) -> SheetReading:
    text = RunningText(sheet)
    passages = text.passages
    are_marked = sum(passage.has_lone_letter for passage in passages) * 4 > len(passages)
    take_keys_from_lines(passages)
    remove_rare_bullets(passages)
    split_keyed_lists(passages)
    split_bold_lists(passages)
    find_misfits(passages)
    bare = [passage for passage in passages if passage.is_bare and passage.loose]
    reading = SheetReading(sheet.name, [], ["questions in running text"])
    tabled: dict[Passage, QuestionCells] = {}
    if len(bare) * 2 > len(passages) and is_alone:
        regular = _keep_regular(bare, has_clear_ends=text.has_clear_ends)
        table = _tabulate(regular, sheet)
        header = named.header(table) if named else None
        if not text.has_clear_ends and _are_run_together(bare, regular):
            reading.is_run_together = True
        elif found := _read_table(table, header, named, is_alone=False):
            owners = {id(line.cell): p for p in regular for line in (p.text, *p.loose)}
            asked = (record for record in found.records if id(record.text.cell) in owners)
            tabled = {owners[id(record.text.cell)]: record for record in asked}
            reading = found
            reading.offers = reading.offers if len(regular) > 1 else ()  # any list could be one
            reading.understood = ["questions with their answers on the lines below them"]
    lone = sum(len(p.lettered) + len(p.listed) == 1 for p in passages) * 2 > len(passages)
    lone = lone and not are_marked
    reading.records = []
    for passage in passages:
        is_unclear = bool(tabled or reading.is_run_together) and passage not in tabled
        is_unclear &= passage.is_bare and bool(passage.loose)
        record = tabled.get(passage) or make_question_cells(passage, lone_is_answer=lone)
        if record.keys and passage in tabled:  # so that a lost variant is noticed
            record.drop_empty_variants()
        record.category, record.details = passage.category, passage.details
        record.unfit = passage.unfit or (UNCLEAR if is_unclear else record.unfit)
        reading.records.append(record)
        reduce_to_letter(record)
    check_cells(reading.records)
    reading.has_categories = any(passage.category.place.row for passage in passages)
    is_plain = passages and not text.skipped and all(p.lettered and p.keys for p in passages)
    is_plain = is_plain and not any(record.unfit for record in reading.records)
    shaped = _read_records(sheet, named) if is_alone and not is_plain else None
    is_bare = sum(passage.is_bare for passage in passages) * 2 >= len(passages)
    if shaped and _is_better(shaped, reading, is_bare=is_bare):
        return shaped
    if is_alone and not reading.is_run_together:
        refuse_if_shapeless(reading.records)
    explain_unnamed_answers(passages, reading.records)
    reading.name = sheet.name
    reading.notes += [*text.notes, *describe_skipped(text.skipped)]
    reading.is_text, reading.has_indexes = True, text.has_indexes
    return reading


def _is_better(shaped: SheetReading, running: SheetReading, *, is_bare: bool) -> bool:
    """Where variants have labels or marks, only their keys speak for the records."""
    fit = [[record for record in each.records if not record.unfit] for each in (shaped, running)]
    keys, other_keys = (sum(bool(record.keys) for record in records) for records in fit)
    lists, other_lists = (sum(len(record.variants) > 2 for record in records) for records in fit)
    if lists > 2 * other_lists and (is_bare or keys):
        return True  # its answers were lists of variants
    if keys != other_keys:
        return keys > other_keys and (is_bare or any(len(r.variants) > 1 for r in fit[0]))
    if lists == other_lists:
        return is_bare and (shaped.has_categories or not running.has_categories)
    return is_bare and lists > other_lists


def _read_records(sheet: Sheet, named: NamedColumns | None) -> SheetReading | None:
    """A program's file, as the table that its records make."""
    if not (records := find_records(sheet)):
        return None
    table, guess = records.table, guess_record_columns(records)
    header = named.header(table) if named else None
    if not (reading := _read_table(table, header, named, guess, is_alone=False)):
        return None
    read = {record.text.place: record for record in reading.records}
    category = Entry(sheet.name or "", Place(sheet.name))
    for number in table.rows:
        if not (record := read.get(table.place(number, records.question))):
            return None
        record.drop_empty_variants()
        record.category = category = records.headings.get(number, category)
    for first, *rest in records.misfits:
        lines = [line.whole for line in rest or [first]]
        reading.records.append(QuestionCells(first.whole, lines, category, unfit=UNCLEAR))
    reading.records.sort(key=lambda record: record.text.place.row or 0)
    check_cells(reading.records)
    reading.understood = ["questions with their answers on the lines below them"]
    reading.notes += describe_skipped(records.skipped)
    reading.has_categories, reading.is_text = bool(records.headings), True
    return reading


def _keep_regular(passages: list[Passage], *, has_clear_ends: bool) -> list[Passage]:
    """One with more lines than the others may be two, of which the second asks without a mark."""
    usual, times = Counter(len(passage.loose) for passage in passages).most_common(1)[0]
    are_lists = usual > 1 or times * 2 < len(passages)
    if has_clear_ends and are_lists and times < 0.8 * len(passages):
        return [passage for passage in passages if 1 < len(passage.loose) <= len(MARKERS) + 2]
    # A true-or-false question has fewer.
    lengths = (usual, 2, 3) if has_clear_ends and usual > 2 else (usual,)
    regular = [passage for passage in passages if len(passage.loose) in lengths]
    # Among notes of all lengths, a lone line may be only the first of its answer.
    return regular if usual > 1 or len(regular) > 0.6 * len(passages) else []


def _are_run_together(passages: list[Passage], regular: list[Passage]) -> bool:
    """Most lines are below questions that have too many, or no two questions have as many."""

    def is_crowded(passage: Passage) -> bool:
        texts = [line.cell.text for line in passage.loose]
        goes_on = any(_KEY.fullmatch(a) and len(b.split()) > 2 for a, b in pairwise(texts[2:-3]))
        return len(texts) > len(MARKERS) + 2 or (goes_on and bool(_KEY.fullmatch(texts[-1])))

    lines = sum(len(passage.loose) for passage in passages)
    crowded = sum(len(passage.loose) for passage in passages if is_crowded(passage))
    return crowded * 2 > lines or (len(regular) == 1 and len(passages) > 3)


def _tabulate(passages: list[Passage], sheet: Sheet) -> Sheet:
    """A row for each question, and a column for each of its lines. Keys at the end line up."""

    def ends_with_key(passage: Passage) -> bool:
        *others, last = (line.cell.text for line in passage.loose)
        return bool(others) and bool(last in others or _KEY.fullmatch(last))

    has_keys = sum(map(ends_with_key, passages)) >= 0.8 * len(passages)
    width = max((len(passage.loose) for passage in passages), default=0) + 1
    table = Sheet(sheet.name)
    for number, passage in enumerate(passages, 1):
        placed = dict(enumerate([passage.text, *passage.loose], 1))
        if has_keys and ends_with_key(passage):
            placed[width] = placed.pop(len(placed))
        table.rows[number] = {column: line.cell for column, line in placed.items()}
        for column, line in placed.items():
            place = line.place
            is_shared = column > 1 and place == passage.text.place  # a cell of several lines
            own_column = column if place.unit else None if is_shared else place.column
            table.origins[number, column] = place._replace(column=own_column)
    return table
