"""Tells a table's columns from what they hold, where headings are missing or unknown.

The result is written as the option --columns, so what is offered to the user is what is read.
A key counts only if the table shows it; a reading that is merely likely becomes an Offer.
"""

import re
from dataclasses import replace
from itertools import islice
from operator import sub
from statistics import mean
from typing import NamedTuple

from deckforge.model.place import parse_column
from deckforge.model.text import fold
from deckforge.workbook.grid import EMPTY, Row, Sheet
from deckforge.workbook.headings import MARKERS
from deckforge.workbook.layouts.column_kinds import SUM, Kind, count_words, names_key, split_heading
from deckforge.workbook.layouts.columns import Block
from deckforge.workbook.layouts.header import Header
from deckforge.workbook.layouts.heap_words import load_heap_words, names_group
from deckforge.workbook.layouts.heaps import offers
from deckforge.workbook.layouts.heaps.heading_row import is_heading_row
from deckforge.workbook.layouts.heaps.mixed_rows import find_rare_variants
from deckforge.workbook.layouts.heaps.table_sample import (
    WIDEST,
    TableSample,
    list_texts,
    name_variants,
    name_wrong_ones,
)
from deckforge.workbook.layouts.heaps.ticked_variants import find_ticked_variants
from deckforge.workbook.layouts.labels import (
    find_variants_start,
    is_marked,
    read_label,
    split_variants,
)
from deckforge.workbook.layouts.question_cells import has_question_mark
from deckforge.workbook.layouts.text.passages import LETTER
from deckforge.workbook.layouts.used_columns import adjust_to_rows
from deckforge.workbook.refusal import Offer

_SAMPLED_ROWS = 400
_MANY = 12  # keys, among which each variant is likely to be named
_UNLIKE = 2  # times as far from the variants' lengths, row by row
_SECOND = re.compile(r"[bB][.)]")  # a variant, whose neighbour was not recognised
_OPEN = re.compile(r"question=\w+,correct=(\w+),header=\d+")
_KEYLIKE = (Kind.LETTERS, Kind.DIGITS)


class Guess(NamedTuple):
    columns: str | None = None  # None leaves the reading to the headings
    offers: tuple[Offer, ...] = ()  # for when no variant turns out to be marked
    doubts_keys: bool = False  # where they count from, so that not even a heading makes them keys

    @property
    def has_key(self) -> bool:
        return "correct=" in (self.columns or "")


def is_table(sheet: Sheet) -> bool:
    """Not a list whose numbers and labels have a column of their own."""
    rows = list(islice(sheet.rows.values(), _SAMPLED_ROWS))
    while len(rows) > 1 and len(rows[-1]) == 1 and rows[-1][min(rows[-1])].text.isdecimal():
        rows.pop()  # numbers that wait for their questions
    narrow = (row for row in rows if len(row) < 4 and "?" not in row.get(2, EMPTY).text)
    firsts = [row[min(row)].text for row in narrow]
    labels = sum(bool(LETTER.fullmatch(text) or read_label(text[:3] + " ")) for text in firsts)
    lettered = labels if any(row[min(row)].text[:1] in "bB" for row in rows) else 0
    asking = [row for row in rows if has_question_mark(row[min(row)].text)]
    is_stacked = len(asking) * 8 >= len(rows) and all(len(row) == 1 for row in asking)
    is_wide = sum(len(row) > 1 for row in rows) >= 0.7 * len(rows) > 0
    return is_wide and lettered * 2 < len(rows) and not is_stacked


def guess_columns(sheet: Sheet, header: Header | None) -> Guess:
    block = header and header.blocks[0]
    if header and block and (header.blocks[1:] or (block.wrong and block.keys) or block.has_ticks):
        return Guess()
    top = header.row if header else 0
    below = (number for number, row in sheet.rows.items() if len(row) > 1 and number > top)
    numbers = list(islice((n for n in below if n not in sheet.shifted_rows), _SAMPLED_ROWS))
    if not header and len(numbers) > 1 and is_heading_row(*(sheet.rows[n] for n in numbers[:30])):
        top = numbers.pop(0)
    # Repeated rows would make any column look like a category.
    rows = [
        *{tuple(c.text for c in sheet.rows[n].values()): sheet.rows[n] for n in numbers}.values()
    ]
    if not rows or max(map(len, rows)) > WIDEST:
        return Guess()
    if header and block and block.rivals:
        block = replace(block, question=adjust_to_rows(block, sheet, header, numbers).question)
    if not block and all([*row] == [1, 2] and SUM.fullmatch(row[1].text) for row in rows):
        return Guess(f"question=A,correct=B,header={top}")
    table = TableSample(sheet, top, rows, block)
    guess = _guess_stacked(table) or _guess_answers(table)
    if not guess.has_key and (choices := _find_choices(table)):
        # Open questions and remarks among the others hide what a key column holds.
        theirs = _guess_answers(TableSample(sheet, top, choices, block))
        offered = {offer.columns for offer in guess.offers}
        is_new = any(offer.columns not in offered for offer in theirs.offers)
        guess = theirs if theirs.has_key or is_new else guess
    if not (block or table.is_asked) and (term := table.find_term()):
        # `Allegro | fast | slow | loud | a` asks nothing, but its keys show where the variants are.
        terms = TableSample(sheet, top, rows, None, term)
        theirs = _guess_answers(terms)
        are_numbered = not table.question and any(",from=" in x.columns for x in theirs.offers)
        guess = theirs if terms.fits_keys(theirs.columns or "") or are_numbered else guess
    if (answer := _find_open_answers(table, guess)) and (
        named := find_rare_variants(table, answer)
    ):
        return Guess(table.write_option(named))
    if not guess.columns and block and block.question != table.question:
        return guess._replace(columns=table.write_option({}))
    return guess


def _guess_stacked(table: TableSample) -> Guess | None:
    """Below each question, rows with only a text and true or false: its variants."""
    block = table.block
    if not block or block.answer_columns or len(block.keys) != 1:
        return None
    asked, key = table.texts.get(block.question, ()), block.keys[0]
    below = sum(row.keys() == {key - 1, key} for row in table.rows)
    if table.kinds.get(key) is not Kind.TRUTHS or not 2 < len(asked) * 2 <= below:
        return None
    columns = {"question": block.question, "answers": key - 1, "correct": key}
    return Guess(table.write_option(columns))


def _find_open_answers(table: TableSample, guess: Guess) -> int:
    """Their column, if that is all that the guess or the headings name."""
    if guess.columns:
        found = _OPEN.fullmatch(guess.columns)
        return parse_column(found[1]) if found else 0
    block = table.block
    named = [*block.answer_columns, *block.keys] if block else [table.question + 1]
    return named[0] if len(named) == 1 and table.question else 0


def _find_choices(table: TableSample) -> list[Row]:
    """The rows that have variants, if most rows do but not all."""
    known = [*table.block.variants.values()] if table.block else []
    needed = {table.question, *(known or table.find_run(table.find_free()))[:2]}
    choices = [row for row in table.rows if needed <= row.keys()]
    are_most = len(table.rows) / 2 < len(choices) < len(table.rows)
    return choices if len(needed) > 2 and are_most else []


def _guess_answers(table: TableSample) -> Guess:
    block = table.block
    if not table.question:
        return Guess()
    if wrong := table.list_called_wrong():
        # Whatever its heading, the one column beside them that is like them is the right one.
        sides = (x for x in (wrong[0] - 1, wrong[-1] + 1) if x in table.others)
        if len(right := [x for x in sides if table.are_alike(wrong[0], x)]) == 1:
            return Guess(table.write_option(name_wrong_ones(right[0], wrong)))
    if block and block.wrong:
        return Guess()
    has_key = block and block.variants and len(block.keys) not in (0, len(block.variants))
    if not has_key and (ticked := find_ticked_variants(table)):
        ticks = {f"correct{index}": column for index, column in enumerate(ticked.values(), 1)}
        return Guess(table.write_option(name_variants([*ticked]) | ticks))
    if block and block.variants:
        variants = [column for column in block.variants.values() if column in table.texts]
        return _guess_beside_headed(table, variants, block.keys) if len(variants) > 1 else Guess()
    return _guess_free_columns(table)


def _guess_free_columns(table: TableSample) -> Guess:
    """No heading says that a column holds a variant."""
    block = table.block
    free = table.find_free()
    echo = table.find_echo(free)
    variants = table.find_run([column for column in free if column != echo])
    if echo and len(variants) > 2 and not table.echoes(echo, variants):
        echo = None  # it repeats a remark
    has_choices = len(variants) > 1 and len(table.texts[variants[1]]) * 4 > len(table.rows)
    is_pair = len(variants) == 2 and block is not None
    if is_pair and block and echo and table.is_copy(echo, block.packed):
        return Guess(table.write_option({"correct": echo}))  # the other column is no variant
    is_key_first = has_choices and (is_pair or table.is_in_lists(*variants[:2]))
    if has_choices and not any(map(table.holds_lists, variants[: 1 + is_key_first])):
        is_answered = block and (block.keys or block.packed)
        are_variants = not is_answered or table.are_a_series(variants) or echo
        return (
            guess_key(table, variants, echo) if are_variants else _guess_unheaded(table, variants)
        )
    if block and (block.packed or block.keys):
        return _guess_beside_list(table, block, free)
    return _guess_one_cell(table, free)


def _guess_beside_list(table: TableSample, block: Block, free: list[int]) -> Guess:
    """A list that holds the answer beside it is the variants, and else may be the wrong ones."""
    known = [column for column in (block.packed, *block.keys) if column in table.texts]
    lists = [column for column in free if table.holds_lists(column)]
    keys = [x for x in known if x not in lists and table.kinds[x] is Kind.FREE]
    if len(lists) == len(keys) == 1 and lists[0] not in known and table.is_in_lists(*keys, *lists):
        return Guess(table.write_option({"answers": lists[0], "correct": keys[0]}))
    if len(lists) == len(keys) == 1 and table.are_wrong_ones(keys[0], lists[0]):
        if lists[0] in known:
            return Guess(table.write_option(name_wrong_ones(keys[0], lists)))
        if lists[0] == keys[0] + 1 and table.is_filled(lists[0]):
            return _offer_wrong_ones(table, keys[0], lists)
    if block.packed and not block.keys:
        headed = (x for x in table.others if names_key(table.headings.get(x, "")))
        keylike = [x for x in headed if table.kinds[x] in _KEYLIKE and table.is_filled(x)]
        if len(keylike) == 1 and table.holds_lists(block.packed):
            return Guess(table.write_option({"answers": block.packed, "correct": keylike[0]}))
        return Guess(None, (offers.offer_whole_cell(table, block.packed),))
    return Guess()


def _offer_wrong_ones(table: TableSample, key: int, wrong: list[int]) -> Guess:
    """They are read as unmarked variants, so that the user is asked."""
    likely = offers.offer_beside_wrong_ones(table, key, wrong), offers.offer_whole_cell(table, key)
    return Guess(table.write_option(name_variants(sorted([key, *wrong]))), likely)


def _guess_unheaded(table: TableSample, columns: list[int]) -> Guess:
    """Beside a column of answers, others in unknown words may be variants, or hints and sources."""
    assert table.block
    key = [*table.block.keys, table.block.packed or 0][0]
    columns = [column for column in columns if column != key]
    keys = {*table.texts.get(key, ())}
    named = {text for text in keys if len(text) == 1} or keys  # and not `CD`, for two
    if table.kinds.get(key) in _KEYLIKE and len(named) == len(columns) > 2:
        return Guess(table.write_option(name_variants(columns, key)))
    words = {word for column in columns for word in split_heading(table.headings.get(column, ""))}
    if not words.isdisjoint(load_heap_words("not_a_category")):
        return Guess()  # an author, a source or a hint
    is_beside = key in (columns[0] - 1, columns[-1] + 1) and all(map(table.is_filled, columns))
    are_alike = len(columns) > 1 and all(table.are_alike(key, column) for column in columns)
    are_bare = all(column not in table.headings for column in columns)
    if is_beside and (are_alike or are_bare) and table.is_headed_correct(key):
        return _guess_wrong_ones(table, columns, key)
    return _offer_wrong_ones(table, key, columns) if is_beside and are_alike else Guess()


def _guess_beside_headed(table: TableSample, variants: list[int], keys: list[int]) -> Guess:
    """The last of the columns that are headed as variants may hold their keys."""
    first, *rest = variants
    if len(rest) == 1 and table.holds_lists(first) and table.is_in_lists(rest[0], first):
        return Guess(table.write_option({"answers": first, "correct": rest[0]}))
    if keys:
        return _guess_wrong_ones(table, variants, keys[0])
    marks = [sum(is_marked(row.get(x, EMPTY)) for x in variants) for row in table.rows]
    if marks.count(1) >= 0.8 * len(marks):
        return Guess()  # those are the keys, and other columns are the author's own
    *others, last = variants
    may_be_key = (
        len(others) > 1 and len(table.rows) > 3 and table.kinds[others[-1]] is not Kind.LETTERS
    )
    if may_be_key and (table.holds_letters(last, len(others)) or table.echoes(last, others)):
        return Guess(table.write_option(name_variants(others, last)))
    if may_be_key and table.kinds[last] is Kind.DIGITS is not table.kinds[others[-1]]:
        return guess_key(table, others, None)
    guess = guess_key(table, variants, table.find_echo(variants))
    return guess if guess.has_key else guess._replace(columns=None)


def guess_key(table: TableSample, variants: list[int], echo: int | None) -> Guess:
    """Numbers without a heading only after labelled variants: levels look just the same."""
    spare = [x for x in table.others if x not in variants and table.is_filled(x)]
    headed = [column for column in spare if names_key(table.headings.get(column, ""))]
    headed = [column for column in headed if not _counts_variants(table, column, variants)]
    headed = headed or [column for column in spare if _is_short_key(table, column, len(variants))]
    keylike = [column for column in spare if table.kinds[column] in _KEYLIKE]
    letters = [column for column in keylike if table.holds_letters(column, len(variants))]
    letters = [column for column in letters if column == variants[-1] + 1] or letters
    names = {table.headings.get(column) for column in variants}
    named = (x for x in spare if {*table.texts[x]} <= names and table.kinds[x] is not Kind.DIGITS)
    echo = echo or next(named, None)  # `op2`
    key = echo or next((column for column in headed if column in keylike), None)
    if key := key or (letters[0] if len(letters) == 1 else None):
        return _trim_variants(table, variants, key)
    option = table.write_numbered(name_variants(variants), variants[-1] + 1, len(variants))
    if option and len(keylike) == 1 and table.are_labelled(variants):
        return Guess(option)
    if len(right := [x for x in variants if table.is_called_right(x)]) == 1:
        wrong = [column for column in variants if column != right[0]]
        return Guess(table.write_option(name_wrong_ones(right[0], wrong)))
    if headed and table.block and (guess := _guess_wrong_ones(table, variants, headed[0])).columns:
        return guess
    unkeyed = table.write_option(name_variants(variants))
    return Guess(unkeyed, offers.list_offers(table, variants, keylike))


def _counts_variants(table: TableSample, column: int, variants: list[int]) -> bool:
    """Under a heading that only mentions answers, a 4 beside four of them is how many there are."""
    counts = (list_texts(row, [column]) == [str(len(row.keys() & variants))] for row in table.rows)
    return sum(counts) >= max(4, 0.9 * len(table.rows))


def _is_short_key(table: TableSample, column: int, count: int) -> bool:
    """`ok` may head an author's ticks, so its numbers must name each of the variants."""
    is_named = fold(table.headings.get(column, "")) in load_heap_words("short_keys") - {"c"}
    return is_named and count > 2 and {*table.texts[column]} == {str(n + 1) for n in range(count)}


def _trim_variants(table: TableSample, variants: list[int], key: int) -> Guess:
    """A column at either end that none of many keys names may be a hint, and not a variant."""

    def keep(columns: list[int]) -> Guess:
        return Guess(table.write_option(name_variants(columns, key)))

    def may_be_one(column: int) -> bool:
        """A few keys may pass a variant over by chance."""
        return len(keys) < 2 * _MANY and table.are_alike(variants[1], column)

    keys = table.texts[key]
    variants = table.add_named(variants, key)
    is_headed = table.block and table.block.variants
    if not is_headed and (before := table.find_passed_over(variants, key)):
        whole = [before, *variants]
        is_named = len({*map(str.lower, keys)}) == len(whole)
        return keep(whole) if is_named else _offer_either(table, whole, key)
    is_known = is_headed or table.are_a_series(variants) or table.have_labels(variants)
    if is_known or len(keys) < _MANY or len(variants) < 4 or len(set(keys)) < 3:
        return keep(variants)
    if table.kinds[key] not in _KEYLIKE:
        keyed = [row for row in table.rows if key in row]
        named = [x for x in variants if any(r.get(x, EMPTY).text == r[key].text for r in keyed)]
        return keep(
            [x for x in variants if len(named) < 3 or named[0] <= x <= named[-1] or may_be_one(x)]
        )
    used = {text.lower() for text in keys if len(text) == 1}
    if len(used) * 2 == len(variants) > 5:
        likely = offers.offer_key(table, name_variants(variants[::2]), key, len(used))
        return Guess(table.write_option(name_variants(variants)), tuple(likely), doubts_keys=True)
    if len(used) + 1 != len(variants) or not all(map(table.is_filled, variants)):
        return keep(variants)
    first, *middle, last = zip(
        *(map(len, list_texts(row, variants)) for row in table.rows), strict=True
    )
    usual = [mean(lengths) for lengths in zip(*middle, strict=True)]
    first_gap, last_gap = (sum(map(abs, map(sub, end, usual))) for end in (first, last))
    odd = variants[0 if first_gap > last_gap else -1]
    if max(first_gap, last_gap) > _UNLIKE * min(first_gap, last_gap) and not may_be_one(odd):
        return keep([column for column in variants if column != odd])
    # Among four, few authors put the right one last. A fifth that no key names is suspect.
    if len(variants) == 4 or len(keys) < 2 * _MANY:
        return keep(variants)
    return _offer_either(table, variants, key)


def _offer_either(table: TableSample, variants: list[int], key: int) -> Guess:
    """That the keys count from the first of the columns, or from the second."""
    either = (offers.offer_first_variant(table, each, key) for each in (variants, variants[1:]))
    return Guess(table.write_option(name_variants(variants)), tuple(either), doubts_keys=True)


def _guess_wrong_ones(table: TableSample, variants: list[int], key: int) -> Guess:
    """An answer that is like none of the options beside it, in any row, is one more."""
    keylike = (x for x, kind in table.kinds.items() if kind in _KEYLIKE)
    has_key = any(names_key(table.headings.get(column, "")) for column in keylike)
    if has_key or table.kinds.get(key) is not Kind.FREE or len(variants) > 4:
        return Guess()
    if min(mean(map(len, table.texts[x])) for x in variants) > 3 * mean(map(len, table.texts[key])):
        # Whole sentences beside a word are hints, unless their headings call them variants.
        is_headed = table.block and table.block.variants
        return Guess(None if is_headed else table.write_option({"correct": key}))
    doubts = same = 0
    for row in (row for row in table.rows if key in row):
        answer, *texts = list_texts(row, [key, *variants])
        gap = " " * (count_words(answer) <= len(answer.split()))  # Chinese has none between words
        own, *theirs = (f"{gap}{fold(text)}{gap}" for text in (answer, *filter(None, texts)))
        is_position = (
            (len(own.strip()) < 2 and answer.isascii()) or read_label(answer) or "," in answer[:3]
        )
        is_position = is_position and not _is_like_short_ones(answer, texts)
        doubts += bool(is_position or any(own in text or text in own for text in theirs))
        same += answer in texts  # a slip, if it is rare
    # A correct one and three others are the usual four.
    is_usual = len(variants) < 4 and table.is_headed_correct(key)
    has_bold = any(row.get(x, EMPTY).is_bold() for row in table.rows for x in variants)
    is_sure = not has_bold and (len(variants) < 4 or table.is_headed_correct(key))
    if len(table.rows) >= max(4, doubts * (3 if is_usual else 8), same * 20) and is_sure:
        return Guess(table.write_option(name_wrong_ones(key, variants)))
    return Guess(None, (offers.offer_beside_wrong_ones(table, key, variants),))


def _is_like_short_ones(answer: str, texts: list[str]) -> bool:
    """`4` beside `2` and `12`, or `a` beside `e` and `i`."""
    are_alike = all(len(text) < 5 and text[:1].isdigit() == answer.isdigit() for text in texts)
    return len(answer) == 1 and are_alike


def _find_verdicts(table: TableSample, keys: list[int], first_free: int) -> list[int]:
    """Columns of true and false that are headed as keys, or stand next after statements."""
    return [
        column
        for column in keys
        if table.kinds[column] is Kind.TRUTHS
        if names_key(table.headings.get(column, ""))
        or (
            not (table.headings or table.is_asked)
            and column < first_free
            and table.is_mixed(column)
        )
    ]


def _guess_one_cell(table: TableSample, free: list[int]) -> Guess:
    """The variants are in one cell, or in the question's, or there are none."""

    def answer_in(columns: list[int]) -> Guess:
        columns = [column for column in columns if not table.is_about_question(column)]
        return Guess(table.write_option({"correct": columns[0]})) if columns else Guess()

    half = len(table.rows) / 2
    filled = [x for x in table.others if x > table.question and table.is_filled(x)]
    keys = [column for column in filled if table.kinds[column] in (*_KEYLIKE, Kind.TRUTHS)]
    keys = [column for column in keys if not names_group(table.headings.get(column, ""))]
    letters, digits = ([x for x in keys if table.kinds[x] is kind] for kind in _KEYLIKE)
    free = [
        x for x in free if x in filled or (len(table.texts[x]) > half / 2 and table.holds_lists(x))
    ]
    if sum(bool(find_variants_start(text)) for text in table.texts[table.question]) > half:
        option = table.write_numbered({}, table.question + 1, table.count_labels(table.question))
        return Guess(option) if option else answer_in(letters or free)
    if not free:
        truths = [x for x in keys if x == table.question + 1 and table.kinds[x] is Kind.TRUTHS]
        is_pair = len(table.texts) == 2 and all(map(has_question_mark, table.texts[table.question]))
        after = truths or (keys if len(keys) == 1 else filled * is_pair)
        return answer_in(after or table.find_answers_before())
    if len(free) > 1 and table.holds_lists(free[1]) and table.is_in_lists(free[0], free[1]):
        free = [free[1], free[0]]
    if table.holds_lists(first := free[0]):
        echoes = [column for column in free[1:] if table.is_in_lists(column, first)]
        size = max(len(split_variants(row.get(first, EMPTY), ", ")) for row in table.rows)
        letters = letters or [x for x in table.others if table.holds_letters(x, max(size, 3))]
        headed = [x for x in table.others if x != first and names_key(table.headings.get(x, ""))]
        named = letters or echoes or [x for x in headed if table.kinds[x] is Kind.OTHER]
        packed, key = {"answers": first}, dict(zip(["correct"], named, strict=False))
        likely = [o for x in digits[:1] for o in offers.offer_key(table, packed, x, len(MARKERS))]
        likely.append(offers.offer_whole_cell(table, first))
        option = "" if key else table.write_numbered(packed, first + 1, table.count_labels(first))
        return Guess(option or table.write_option(packed | key), tuple(likely))
    if sum(bool(_SECOND.match(text)) for text in table.texts[first]) > half:
        return Guess()
    if (verdicts := _find_verdicts(table, keys, first)) and all(
        mean(map(count_words, table.texts[x])) > 5 for x in free
    ):
        return answer_in(verdicts)  # beside statements and their translations or sources
    is_alone = len(table.find_run(free)) == 1 and free[-1] <= first + 1
    is_alone |= len(free) == 2 and first == table.question + 1 and first < [*digits, 0][0] < free[1]
    if is_alone and keys == digits and sum(column > first for column in filled) < 4:
        return answer_in(free)
    if len(free) < 2 or table.unit:
        return Guess()
    return Guess(
        table.write_option(name_variants(free[:2])), offers.list_offers(table, free[:2], [])
    )
