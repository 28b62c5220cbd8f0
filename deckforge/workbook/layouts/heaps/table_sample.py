"""The first rows of a table, and what their values tell about each column."""

import re
from collections import Counter
from collections.abc import Container, Iterable
from itertools import groupby
from statistics import mean

from deckforge.catalog.languages import find_truth
from deckforge.model.place import format_column
from deckforge.workbook.grid import EMPTY, Row, Sheet
from deckforge.workbook.headings import MARKERS, Role, read_heading
from deckforge.workbook.layouts.column_kinds import Kind, count_words, detect_kind
from deckforge.workbook.layouts.columns import Block, read_headings
from deckforge.workbook.layouts.heap_words import names_group
from deckforge.workbook.layouts.labels import split_variants
from deckforge.workbook.layouts.question_cells import has_question_mark
from deckforge.workbook.layouts.text.text_lines import asks
from deckforge.workbook.layouts.used_columns import NUMBERING

WIDEST = 60
_ANSWERS = (None, Role.VARIANT, Role.ANSWER, Role.CORRECT)


class TableSample:
    """`top` is the row of headings, or 0. `block` is what the known ones among them say."""

    def __init__(self, sheet: Sheet, top: int, rows: list[Row], block: Block | None) -> None:
        self.top, self.rows, self.block = top, rows, block
        self.unit = sheet.place(top + 1, 1).unit  # `line` or `item`, where it was no sheet
        headings = sheet.rows.get(top, {})
        self.headings = {column: cell.text for column, cell in headings.items()}
        self.texts = {
            column: [row[column].text for row in rows if column in row]
            for column in sorted({column for row in rows for column in row})[:WIDEST]
        }
        self.kinds = {column: detect_kind(texts) for column, texts in self.texts.items()}
        self.question = self._choose_question()
        roles = {column: heading.role for column, heading in read_headings(headings).items()}
        # The columns that may hold variants or keys.
        self.others = [x for x in self.texts if x != self.question and roles.get(x) in _ANSWERS]

    def write_option(self, columns: dict[str, int]) -> str:
        """The value of --columns that reads the table so."""
        named = {"question": self.question} | columns
        pairs = (f"{name}={format_column(column)}" for name, column in named.items())
        return f"{','.join(pairs)},header={self.top}"

    def _choose_question(self) -> int:
        """Under a heading `Question` may stand only numbers, or nothing."""
        if not (block := self.block):
            return self._find_question(())
        worded = sum(not text.isdecimal() for text in self.texts.get(block.question, ()))
        if worded > len(self.rows) / 4:
            return block.question
        return self._find_question({*block.answer_columns, *block.keys}) or block.question

    def _find_question(self, taken: Container[int]) -> int:
        shares = {
            column: sum(map(asks, texts)) / len(self.rows)
            for column, texts in self.texts.items()
            if column not in taken
            and (self.kinds[column] is Kind.FREE or all(map(has_question_mark, texts)))
            and sum(has_question_mark(text) or not NUMBERING.fullmatch(text) for text in texts)
            > len(self.rows) / 2
        }
        if max(shares.values(), default=0) >= 0.3:
            return max(shares, key=shares.__getitem__)
        long = [x for x in shares if mean(map(count_words, self.texts[x])) >= 3]
        return next(iter(shares if len(self.texts) == 2 else long), 0)

    def find_free(self) -> list[int]:
        """The columns after the question whose values may be variants."""
        after = [column for column in self.others if column > self.question]
        pair = [self.question + 1, self.question + 2]
        truths = sum(find_truth(list_texts(row, pair)) is not None for row in self.rows)
        if truths * 2 > len(self.rows):
            return pair + [x for x in after if x > pair[1] and self.kinds[x] is Kind.FREE]
        return [column for column in after if self._may_be_variant(column)]

    def _may_be_variant(self, column: int) -> bool:
        """In sums, or among few names, variants repeat. Leaving one out would shift every key."""
        kind, values = self.kinds[column], {*self.texts[column]}
        if kind in (Kind.FREE, Kind.LETTERS, Kind.TRUTHS):
            return kind is Kind.FREE
        so_far = [self.texts.get(x, [""]) for x in range(self.question + 1, column + 1)]
        are_numbers = all(text[-1:].isdigit() for texts in so_far for text in texts)
        if are_numbers and column + 1 in self.texts:
            following = self.texts[column + 1]
            return len(so_far) > 1 or all(text[-1].isdigit() for text in following)
        beside = {text for x in (column - 1, column + 1) for text in self.texts.get(x, ())}
        return kind is not Kind.DIGITS and len(values & beside) * 2 >= len(values)

    def find_run(self, columns: list[int]) -> list[int]:
        """The most of these columns that stand together, less a remark at either end."""
        steps = groupby(enumerate(columns), lambda pair: pair[1] - pair[0])
        run = max(([x for _, x in run] for _, run in steps), key=len, default=[])
        if self.headings and run:
            stem, count = Counter(map(self._cut_marker, run)).most_common(1)[0]
            run = [x for x in run if self._cut_marker(x) == stem] if count > 1 else run
        if len(run) > 2 and not self.are_a_series(run):
            after_gaps = sum(run[-1] in row and run[-2] not in row for row in self.rows)
            run = run[:-1] if after_gaps * 4 > len(self.texts[run[-1]]) else run
        for end in (-1, 0):
            lengths = [mean(map(len, self.texts[column])) for column in run]
            if len(run) > 1 + (end == 0) and lengths.pop(end) > max(35, 2.5 * mean(lengths)):
                run.pop(end)
        return run[: len(MARKERS)]

    def find_ticked(self) -> list[int]:
        """Variants with true or false after each."""
        ticked = [
            column
            for column in self.others
            if self.kinds[column] is Kind.FREE
            and column + 1 in self.texts
            and (self.kinds[column + 1] is Kind.TRUTHS or {*self.texts[column + 1]} <= {"0", "1"})
        ]
        return ticked[: len(MARKERS)] if len(ticked) > 1 else []

    def find_echo(self, variants: list[int]) -> int | None:
        """The column that repeats one of the variants in each row."""
        known = self.block.variants.values() if self.block else ()
        columns = [x for x in self.others if x not in known and self.kinds[x] is not Kind.DIGITS]
        return next((x for x in reversed(columns) if self.echoes(x, variants)), None)

    def echoes(self, column: int, variants: list[int]) -> bool:
        others = [x for x in variants if x != column]
        found = sum(
            row[column].text.casefold() in map(str.casefold, list_texts(row, others))
            for row in self.rows
            if column in row
        )
        return len(others) > 1 and found >= 0.8 * len(self.rows)

    def holds_letters(self, column: int, count: int) -> bool:
        """Whether it names the first `count` variants, and not as levels or groups would."""
        texts = self.texts[column]
        if self.kinds[column] is not Kind.LETTERS or names_group(self.headings.get(column, "")):
            return False
        if column < self.question and len(texts) >= 8 and texts[count:] == texts[:-count]:
            return False  # teams or versions, in turn
        is_sorted = len(texts) >= 8 and len(set(texts)) > 1 and texts == sorted(texts)
        within = sum((read_heading(text).letter or 0) < count for text in texts)
        return within >= 0.9 * len(texts) and not is_sorted

    def holds_lists(self, column: int) -> bool:
        def is_list(row: Row) -> bool:
            """Commas part variants only if the next cell may be a key to them."""
            parts, key = re.split(", ?", row[column].text), row.get(column + 1, EMPTY).text
            is_keyed = key in parts or (len(parts) > 2 and len(key) == 1)
            return (len(parts) > 1 and is_keyed) or len(split_variants(row[column])) > 2

        return sum(is_list(row) for row in self.rows if column in row) * 2 > len(self.rows)

    def is_filled(self, column: int) -> bool:
        return len(self.texts[column]) >= 0.7 * len(self.rows)

    def is_headed_correct(self, column: int) -> bool:
        return read_heading(self.headings.get(column, "")).role is Role.CORRECT

    def are_a_series(self, columns: list[int]) -> bool:
        """Whether their headings differ only in a number or a last letter."""
        stems = {*map(self._cut_marker, columns)}
        return all(column in self.headings for column in columns) and len(stems) == 1

    def _cut_marker(self, column: int) -> str:
        return re.sub(r"\d+|.$", "", self.headings.get(column, ""))


def list_texts(row: Row, columns: Iterable[int]) -> list[str]:
    return [row.get(column, EMPTY).text for column in columns]


def name_variants(columns: list[int], key: int | None = None) -> dict[str, int]:
    return dict(zip(MARKERS, columns, strict=False)) | ({"correct": key} if key else {})


def name_wrong_ones(correct: int, wrong: list[int]) -> dict[str, int]:
    return {"correct": correct} | {f"wrong{n}": column for n, column in enumerate(wrong, 1)}
