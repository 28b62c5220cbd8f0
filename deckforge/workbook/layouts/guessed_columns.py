"""Tells a table's columns from what they hold, where headings are missing or unknown.

The result is written as the option --columns, so what is offered to the user is what is read.
A key counts only if the table shows it; a reading that is merely likely becomes an Offer.
"""

import re
from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import replace
from itertools import groupby, islice
from operator import sub
from statistics import mean
from typing import NamedTuple

from deckforge.catalog.languages import find_truth
from deckforge.model.place import column_letters
from deckforge.model.text import fold, quoted
from deckforge.workbook.grid import EMPTY, Row, Sheet
from deckforge.workbook.headings import MARKERS, Role, heading_of
from deckforge.workbook.layouts.column_kinds import Kind, count_words, kind_of, names_key
from deckforge.workbook.layouts.columns import Block, headings_in
from deckforge.workbook.layouts.header import Header
from deckforge.workbook.layouts.heap_words import heap_words
from deckforge.workbook.layouts.labels import label_of, split_variants, variants_start
from deckforge.workbook.layouts.passages import LETTER
from deckforge.workbook.layouts.question_cells import has_question_mark
from deckforge.workbook.layouts.text_lines import asks
from deckforge.workbook.layouts.used_columns import adjust_to_rows
from deckforge.workbook.refusal import Offer

_SAMPLED_ROWS, _WIDEST = 400, 60
_MANY = 12  # keys, among which each variant is likely to be named
_UNLIKE = 2  # times as far from the variants' lengths, row by row
_SECOND = re.compile(r"[bB][.)]")  # a variant, whose neighbour was not recognised
_ANSWERS = (None, Role.VARIANT, Role.ANSWER, Role.CORRECT)


class Guess(NamedTuple):
    columns: str | None = None  # None leaves the reading to the headings
    offers: tuple[Offer, ...] = ()  # for when no variant turns out to be marked


def is_table(sheet: Sheet) -> bool:
    """Not a list whose numbers and labels have a column of their own."""
    rows = list(islice(sheet.rows.values(), _SAMPLED_ROWS))
    firsts = [row[min(row)].text for row in rows if len(row) < 4]
    labels = sum(bool(LETTER.fullmatch(text) or label_of(text[:3] + " ")) for text in firsts)
    lettered = labels if any(row[min(row)].text[:1] in "bB" for row in rows) else 0
    asking = [row for row in rows if has_question_mark(row[min(row)].text)]
    is_stacked = len(asking) * 8 >= len(rows) and all(len(row) == 1 for row in asking)
    is_wide = sum(len(row) > 1 for row in rows) >= 0.7 * len(rows) > 0
    return is_wide and lettered * 2 < len(rows) and not is_stacked


def guess_columns(sheet: Sheet, header: Header | None) -> Guess:
    if header and (len(header.blocks) > 1 or header.blocks[0].wrong or header.blocks[0].has_ticks):
        return Guess()
    top = header.row if header else 0
    below = (number for number, row in sheet.rows.items() if len(row) > 1 and number > top)
    numbers = list(islice(below, _SAMPLED_ROWS))
    if not header and len(numbers) > 1 and _heads(*(sheet.rows[n] for n in numbers[:30])):
        top = numbers.pop(0)
    # Repeated rows would make any column look like a category.
    rows = [
        *{tuple(c.text for c in sheet.rows[n].values()): sheet.rows[n] for n in numbers}.values()
    ]
    if not rows or max(map(len, rows)) > _WIDEST:
        return Guess()
    block = header and header.blocks[0]
    if header and block and block.rivals:
        block = replace(block, question=adjust_to_rows(block, sheet, header, numbers).question)
    return _Table(sheet, top, rows, block).guess()


def _heads(first: Row, *others: Row) -> bool:
    """Whether the first row is headings in words that we do not know."""
    texts = [cell.text for cell in first.values()]
    if all(heading_of(text).languages or fold(text) in heap_words("sides") for text in texts):
        return True
    if sum(bool(heading_of(text).languages) for text in texts) > 1 and not any(map(asks, texts)):
        return True
    stems = Counter(re.sub(r"\b\d\b", "", text) for text in set(texts) if len(text) > 3)
    if max(stems.values(), default=0) > 2 and not any(map(asks, texts)):
        return True  # `Svar 1 (max 60)`, `Svar 2 (max 60)`
    if any(
        has_question_mark(text) or count_words(text) > (2 if asks(text) else 3) for text in texts
    ):
        return False
    for column, cell in first.items():
        below = [row[column].text for row in others if column in row]
        is_asked = sum(asks(text) or count_words(text) > 4 for text in below) > 0.7 * len(others)
        if is_asked or (len(below) > 2 and all(map(str.isdecimal, below)) > cell.text.isdecimal()):
            return True
    return False


class _Table:
    def __init__(self, sheet: Sheet, top: int, rows: list[Row], block: Block | None) -> None:
        self._sheet, self._top, self._rows, self._block = sheet, top, rows, block
        self._unit = sheet.place(top + 1, 1).unit
        headings = sheet.rows.get(top, {})
        self._headings = {column: cell.text for column, cell in headings.items()}
        roles = {column: heading.role for column, heading in headings_in(headings).items()}
        self._texts = {
            column: [row[column].text for row in rows if column in row]
            for column in sorted({column for row in rows for column in row})[:_WIDEST]
        }
        self._kinds = {column: kind_of(texts) for column, texts in self._texts.items()}
        self._question = block.question if block else self._find_question()
        if block and not self._is_worded(block.question):
            self._question = (
                self._find_question({*block.answer_columns, *block.keys}) or block.question
            )
        self._others = [x for x in self._texts if x != self._question and roles.get(x) in _ANSWERS]

    def guess(self) -> Guess:
        guess = self._guess_answers()
        if "correct=" not in (guess.columns or "") and (choices := self._find_choices()):
            # Open questions and remarks among the others hide what a key column holds.
            theirs = _Table(self._sheet, self._top, choices, self._block)._guess_answers()
            if "correct=" in (theirs.columns or "") or len(theirs.offers) > len(guess.offers):
                guess = theirs
        if not guess.columns and self._block and self._block.question != self._question:
            return guess._replace(columns=self._spec({}))
        return guess

    def _find_choices(self) -> list[Row]:
        """The rows that have variants, if most rows do but not all."""
        known = [*self._block.variants.values()] if self._block else []
        free = [x for x in self._others if x > self._question and self._may_be_variant(x)]
        needed = {self._question, *(known or self._neighbours(free))[:2]}
        choices = [row for row in self._rows if needed <= row.keys()]
        return (
            choices
            if len(needed) > 2 and len(self._rows) / 2 < len(choices) < len(self._rows)
            else []
        )

    def _is_worded(self, column: int) -> bool:
        """Under `Question` may stand only numbers, or nothing."""
        return (
            sum(not text.isdecimal() for text in self._texts.get(column, ())) > len(self._rows) / 4
        )

    def _guess_answers(self) -> Guess:
        block = self._block
        if not self._question:
            return Guess()
        if block and block.variants:
            variants = [column for column in block.variants.values() if column in self._texts]
            if len(variants) < 2:
                return Guess()
            if block.keys:
                return self._beside_wrong_ones(variants, block.keys[0])
            if key := self._find_key_among(variants):
                return Guess(self._spec(self._variants(variants[:-1]) | {"correct": key}))
            guess = self._with_variants(variants, self._find_echo(variants))
            return guess if "correct=" in (guess.columns or "") else guess._replace(columns=None)
        if ticked := self._ticked():
            return Guess(self._spec(self._variants(ticked) | self._ticks(ticked)))
        free = [x for x in self._others if x > self._question and self._may_be_variant(x)]
        free = self._truth_pair() or free
        echo = self._find_echo(free)
        variants = self._neighbours([column for column in free if column != echo])
        if len(variants) > 1 and not self._is_packed(variants[0]):
            guess = self._with_variants(variants, echo)
            is_answered = block and (block.keys or block.packed)
            return guess if not is_answered or self._are_a_series(variants) or echo else Guess()
        if block and block.packed and not block.keys:
            whole = self._spec({"correct": block.packed})
            return Guess(None, (Offer(f"all of {self._name(block.packed)} is the answer", whole),))
        return Guess() if block and block.keys else self._with_one_cell(free)

    def _find_key_among(self, variants: list[int]) -> int | None:
        """The last of the columns headed as variants may hold their keys, whatever it is called."""
        *others, last = variants
        if len(others) < 2 or len(self._rows) < 4 or self._kinds[others[-1]] is Kind.LETTERS:
            return None
        is_letters = self._are_letters_of(last, len(others)) and not self._is_sorted(last)
        return last if is_letters or self._echoes(last, others) else None

    def _find_question(self, taken: Container[int] = ()) -> int:
        def share(column: int) -> float:
            return sum(map(asks, self._texts[column])) / len(self._rows)

        texts = [
            column
            for column, texts in self._texts.items()
            if self._kinds[column] is Kind.FREE
            and column not in taken
            and sum(not text.isdecimal() for text in texts) > len(self._rows) / 2
        ]
        if texts and share(best := max(texts, key=share)) >= 0.3:
            return best
        long = [x for x in texts if mean(map(count_words, self._texts[x])) >= 3]
        return next(iter(texts if len(self._texts) == 2 else long), 0)

    def _may_be_variant(self, column: int) -> bool:
        """In sums, or among few names, variants repeat. Leaving one out would shift every key."""
        kind, values = self._kinds[column], {*self._texts[column]}
        if kind in (Kind.FREE, Kind.LETTERS, Kind.TRUTHS):
            return kind is Kind.FREE
        so_far = [self._texts.get(x, [""]) for x in range(self._question + 1, column + 1)]
        are_numbers = all(text[-1:].isdigit() for texts in so_far for text in texts)
        if are_numbers and column + 1 in self._texts:
            following = self._texts[column + 1]
            return len(so_far) > 1 or all(text[-1].isdigit() for text in following)
        beside = {text for x in (column - 1, column + 1) for text in self._texts.get(x, ())}
        return kind is not Kind.DIGITS and len(values & beside) * 2 >= len(values)

    def _truth_pair(self) -> list[int]:
        pair = [self._question + 1, self._question + 2]
        rows = [[row.get(column, EMPTY).text for column in pair] for row in self._rows]
        is_usual = sum(find_truth(texts) is not None for texts in rows) * 2 > len(rows)
        free = [x for x in self._others if x > pair[1] and self._kinds[x] is Kind.FREE]
        return pair + free if is_usual else []

    def _ticked(self) -> list[int]:
        """Variants with true or false after each."""
        ticked = [
            column
            for column in self._others
            if self._kinds[column] is Kind.FREE
            and column + 1 in self._texts
            and (self._kinds[column + 1] is Kind.TRUTHS or {*self._texts[column + 1]} <= {"0", "1"})
        ]
        return ticked[: len(MARKERS)] if len(ticked) > 1 else []

    def _find_echo(self, variants: list[int]) -> int | None:
        """The column that repeats one of the variants in each row."""
        known = self._block.variants.values() if self._block else ()
        columns = [x for x in self._others if x not in known and self._kinds[x] is not Kind.DIGITS]
        return next(
            (column for column in reversed(columns) if self._echoes(column, variants)), None
        )

    def _echoes(self, column: int, variants: list[int]) -> bool:
        others = [x for x in variants if x != column]
        found = sum(
            row[column].text.casefold() in [row.get(x, EMPTY).text.casefold() for x in others]
            for row in self._rows
            if column in row
        )
        return len(others) > 1 and found >= 0.8 * len(self._rows)

    def _neighbours(self, columns: list[int]) -> list[int]:
        """The longest run of columns, less a remark at either end."""
        runs = [
            [x for _, x in run] for _, run in groupby(enumerate(columns), lambda p: p[1] - p[0])
        ]
        run = max(runs, key=len, default=[])
        if self._headings:
            stem, count = Counter(map(self._stem, run)).most_common(1)[0] if run else ("", 0)
            run = [column for column in run if self._stem(column) == stem] if count > 1 else run
        for end in (-1, 0):
            lengths = [mean(map(len, self._texts[column])) for column in run]
            if len(run) > 1 + (end == 0) and lengths.pop(end) > max(35, 2.5 * mean(lengths)):
                run.pop(end)
        return run[: len(MARKERS)]

    def _stem(self, column: int) -> str:
        return re.sub(r"\d+|.$", "", self._headings.get(column, "")) or str(len(self._headings))

    def _are_a_series(self, columns: list[int]) -> bool:
        return all(x in self._headings for x in columns) and len({*map(self._stem, columns)}) == 1

    def _with_variants(self, variants: list[int], echo: int | None) -> Guess:
        named = self._variants(variants)
        spare = [x for x in self._others if x not in variants and self._is_filled(x)]
        headed = [column for column in spare if names_key(self._headings.get(column, ""))]
        keylike = [column for column in spare if self._kinds[column] in (Kind.LETTERS, Kind.DIGITS)]
        letters = [column for column in keylike if self._are_letters_of(column, len(variants))]
        letters = [column for column in letters if column == variants[-1] + 1] or letters
        key = echo or next((x for x in headed if x in keylike), None)
        key = key or (letters[0] if len(letters) == 1 and not self._is_sorted(letters[0]) else None)
        if key:  # never numbers without a heading: levels and points look just the same
            return self._with_key(variants, key)
        if (
            headed
            and self._block
            and (guess := self._beside_wrong_ones(variants, headed[0])).columns
        ):
            return guess
        return Guess(self._spec(named), tuple(self._offers(variants, keylike)))

    def _with_key(self, variants: list[int], key: int) -> Guess:
        """A column at either end that no key of many names may be a hint, and not a variant."""

        def spec(columns: list[int]) -> str:
            return self._spec(self._variants(columns) | {"correct": key})

        keys = self._texts[key]
        is_known = (self._block and self._block.variants) or self._are_a_series(variants)
        if is_known or len(keys) < _MANY or len(variants) < 4 or len(set(keys)) < 3:
            return Guess(spec(variants))
        if self._kinds[key] not in (Kind.LETTERS, Kind.DIGITS):
            named = [
                x
                for x in variants
                if any(x in r and r[x].text == r.get(key, EMPTY).text for r in self._rows)
            ]
            is_varied = len(named) > 2
            return Guess(
                spec([x for x in variants if named[0] <= x <= named[-1]] if is_varied else variants)
            )
        used = {text.lower() for text in keys if len(text) == 1}
        if len(used) + 1 != len(variants) or not all(map(self._is_filled, variants)):
            return Guess(spec(variants))
        first, *middle, last = ([len(r.get(x, EMPTY).text) for r in self._rows] for x in variants)
        usual = [mean(lengths) for lengths in zip(*middle, strict=True)]
        first_gap, last_gap = (sum(map(abs, map(sub, end, usual))) for end in (first, last))
        if first_gap > _UNLIKE * last_gap:
            return Guess(spec(variants[1:]))
        return Guess(spec(variants[:-1] if last_gap > _UNLIKE * first_gap else variants))

    def _are_letters_of(self, column: int, count: int) -> bool:
        named = [heading_of(text).letter or 0 for text in self._texts[column]]
        within = sum(letter < count for letter in named)
        return self._kinds[column] is Kind.LETTERS and within >= 0.9 * len(named)

    def _is_sorted(self, column: int) -> bool:
        texts = self._texts[column]
        return len(texts) >= 8 and len(set(texts)) > 1 and texts == sorted(texts)

    def _offers(self, variants: list[int], keylike: list[int]) -> Iterator[Offer]:
        for column in keylike[:2]:
            spec = self._spec(self._variants(variants) | {"correct": column})
            where = f"{self._name(column)} ({', '.join(self._texts[column][:3])}…)"
            if self._kinds[column] is Kind.LETTERS:
                yield Offer(f"{where} names the right answer", spec)
            for first in (1, 0) if self._kinds[column] is Kind.DIGITS else ():
                if {*self._texts[column]} <= {*map(str, range(first, first + len(variants)))}:
                    condition = f"{where} is the right answer's number, counted from {first}"
                    yield Offer(condition, f"{spec},from={first}")
        for column in (variants[0] - 1, variants[-1] + 1):
            is_like = column in self._others and self._kinds[column] is Kind.FREE
            if is_like and column in self._headings and self._is_filled(column):
                condition = f"{self._name(column)} is the right answer, beside only wrong ones"
                yield Offer(condition, self._wrong(column, variants))
        if not self._are_lettered(variants):
            first, *others = variants
            yield Offer("the first answer is always the right one", self._wrong(first, others))
            if len(variants) > 2 and not keylike and not self._headings and not self._unit:
                last = variants[-1]
                yield Offer(
                    "the last answer is always the right one", self._wrong(last, variants[:-1])
                )
            if len(variants) == 2:
                condition = "it is the only answer, and what follows it is a remark"
                yield Offer(condition, self._spec({"correct": first}))

    def _name(self, column: int) -> str:
        """As its author knows it: lines and fields have no letter."""
        if self._unit == "item":
            return f"the field {quoted(self._headings.get(column, '').removesuffix(' field'))}"
        return "the line of one character" if self._unit else f"column {column_letters(column)}"

    def _are_lettered(self, variants: list[int]) -> bool:
        """Nobody who letters the variants keeps the right one first."""
        heading = self._headings.get(variants[1], "")
        labels = sum(bool(label_of(text)) for text in self._texts[variants[1]])
        is_headed = re.search(r"(?:^|[\W_])[bB](?:$|[\W_])|[a-z]B$|^[bB]\d$", heading)
        return bool(is_headed) or labels * 2 > len(self._rows)

    def _beside_wrong_ones(self, variants: list[int], key: int) -> Guess:
        """An answer that is like none of the options beside it, in any row, is one more."""
        if self._kinds.get(key) is not Kind.FREE or len(self._rows) < 4 or len(variants) > 4:
            return Guess()
        keylike = (x for x, kind in self._kinds.items() if kind in (Kind.LETTERS, Kind.DIGITS))
        if any(names_key(self._headings.get(column, "")) for column in keylike):
            return Guess()
        alike = 0
        for row in self._rows:
            answer = fold(row.get(key, EMPTY).text)
            texts = [f" {fold(row[column].text)} " for column in variants if column in row]
            is_named = len(answer) < 2 or label_of(row[key].text) or "," in row[key].text[:3]
            alike += bool(is_named or any(f" {answer} " in t or t in f" {answer} " for t in texts))
        is_marked = any(row.get(x, EMPTY).is_bold() for row in self._rows for x in variants)
        is_extra = alike * 8 <= len(self._rows) and not is_marked and not self._find_echo(variants)
        is_extra = is_extra and not any(
            row.get(key) and row[key].text in [row.get(x, EMPTY).text for x in variants]
            for row in self._rows
        )
        return Guess(self._wrong(key, variants) if is_extra and variants else None)

    def _with_one_cell(self, free: list[int]) -> Guess:
        """The variants are in one cell, or in the question's, or there are none."""
        kinds = (Kind.LETTERS, Kind.DIGITS, Kind.TRUTHS)
        keys = [x for x in self._others if self._kinds[x] in kinds and self._is_filled(x)]
        keys = [x for x in keys if x > self._question]
        free = [column for column in free if self._is_filled(column)]
        half = len(self._rows) / 2
        if sum(bool(variants_start(text)) for text in self._texts[self._question]) > half:
            letters = [x for x in keys if self._kinds[x] is Kind.LETTERS] or free
            return Guess(self._spec({"correct": letters[0]})) if letters else Guess()
        if not free:
            return Guess(self._spec({"correct": keys[0]})) if len(keys) == 1 else Guess()
        letters = [column for column in keys if self._kinds[column] is Kind.LETTERS]
        if self._is_packed(free[0]):
            key = dict(zip(["correct"], letters or free[1:], strict=False))
            return Guess(self._spec({"answers": free[0]} | key))
        is_alone = len(self._neighbours(free)) == 1 and free[-1] <= free[0] + 1
        is_judged = any(self._kinds[column] is not Kind.DIGITS for column in keys)
        is_variant = sum(bool(_SECOND.match(text)) for text in self._texts[free[0]]) > half
        is_last = sum(x > free[0] and self._is_filled(x) for x in self._others) < 4
        if is_alone and is_last and not (is_judged or is_variant):
            return Guess(self._spec({"correct": free[0]}))
        if len(free) < 2 or self._unit or is_variant:
            return Guess()
        return Guess(self._spec(self._variants(free[:2])), tuple(self._offers(free[:2], [])))

    def _is_packed(self, column: int) -> bool:
        def is_list(row: Row) -> bool:
            """Commas part variants only if the next cell repeats one of them."""
            parts = row[column].text.split(", ")
            is_repeated = len(parts) > 1 and row.get(column + 1, EMPTY).text in parts
            return is_repeated or len(split_variants(row[column])) > 2

        return sum(is_list(row) for row in self._rows if column in row) * 2 > len(self._rows)

    def _is_filled(self, column: int) -> bool:
        return len(self._texts[column]) >= 0.7 * len(self._rows)

    @staticmethod
    def _variants(columns: list[int]) -> dict[str, int]:
        return dict(zip(MARKERS, columns, strict=False))

    @staticmethod
    def _ticks(variants: list[int]) -> dict[str, int]:
        return {f"correct{index}": column + 1 for index, column in enumerate(variants, 1)}

    def _wrong(self, correct: int, wrong: list[int]) -> str:
        return self._spec({"correct": correct} | {f"wrong{i}": x for i, x in enumerate(wrong, 1)})

    def _spec(self, columns: dict[str, int]) -> str:
        named = {"question": self._question} | columns
        pairs = (f"{name}={column_letters(column)}" for name, column in named.items())
        return f"{','.join(pairs)},header={self._top}"
