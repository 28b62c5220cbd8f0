"""The first rows of a table, and what their values tell about each column."""

import re
from collections import Counter
from collections.abc import Container, Iterable
from itertools import groupby, pairwise, takewhile
from statistics import mean

from deckforge.catalog.languages import find_truth
from deckforge.model.place import format_column, parse_column
from deckforge.model.text import fold
from deckforge.workbook.grid import EMPTY, Cell, Row, Sheet
from deckforge.workbook.headings import MARKERS, Heading, Role, read_heading
from deckforge.workbook.layouts.column_kinds import (
    Kind,
    count_words,
    detect_kind,
    names_key,
    split_heading,
)
from deckforge.workbook.layouts.columns import Block, read_headings
from deckforge.workbook.layouts.heap_words import load_heap_words, names_group, read_verdict
from deckforge.workbook.layouts.heaps.list_cells import find_list_sign
from deckforge.workbook.layouts.labels import find_variants_start, read_label, split_variants
from deckforge.workbook.layouts.question_cells import has_question_mark
from deckforge.workbook.layouts.text.text_lines import asks
from deckforge.workbook.layouts.used_columns import NUMBERING

WIDEST = 60
_MANY = 8
_KEYLIKE = (Kind.LETTERS, Kind.DIGITS)
_ANSWERS = (None, Role.VARIANT, Role.ANSWER, Role.CORRECT)


class TableSample:
    """`top` is the row of headings, or 0. `block` is what the known ones among them say."""

    def __init__(
        self, sheet: Sheet, top: int, rows: list[Row], block: Block | None, question: int = 0
    ) -> None:
        self.top, self.rows, self.block = top, rows, block
        self.unit = sheet.place(top + 1, 1).unit  # `line` or `item`, where it was no sheet
        headings = sheet.rows.get(top, {})
        self.headings = {column: cell.text for column, cell in headings.items()}
        self.texts = {
            column: [row[column].text for row in rows if column in row]
            for column in sorted({column for row in rows for column in row})[:WIDEST]
        }
        self.kinds = {column: detect_kind(texts) for column, texts in self.texts.items()}
        self.labels = self._find_labels()
        self.question = question or self._choose_question()
        self.is_asked = sum(map(asks, self.texts.get(self.question, ()))) >= 0.3 * len(rows)
        named = read_headings(headings).items()
        roles = {x: heading.role for x, heading in named if not self._is_lettered(x, heading)}
        # The columns that may hold variants or keys.
        self.others = [x for x in self.texts if x != self.question and roles.get(x) in _ANSWERS]
        self.others = [x for x in self.others if x not in self.labels and not self._is_hint(x)]

    def write_option(self, columns: dict[str, int]) -> str:
        """The value of --columns that reads the table so."""
        named = {"question": self.question} | columns
        pairs = (f"{name}={format_column(column)}" for name, column in named.items())
        return f"{','.join(pairs)},header={self.top}"

    def _is_lettered(self, column: int, heading: Heading) -> bool:
        """`qA` heads a question's variant, unless the texts below it ask."""
        texts = self.texts.get(column, [])
        is_lettered = heading.role is Role.QUESTION and heading.letter is not None
        return is_lettered and not self.block and sum(map(asks, texts)) * 10 < len(texts)

    def _is_hint(self, column: int) -> bool:
        return fold(self.headings.get(column, "").rstrip("0123456789")) in load_heap_words("hints")

    def _find_labels(self) -> list[int]:
        """Columns that only label the variants after them: `a | Ann | b | Bo`."""
        lone = {x: t[0].strip("().: ").lower() for x, t in self.texts.items() if len({*t}) == 1}
        for first in lone if len(self.rows) > 1 else ():
            for series in (MARKERS, "12345678"):
                places = takewhile(
                    lambda p: lone.get(p[0]) == p[1],
                    zip(range(first, WIDEST, 2), series, strict=False),
                )
                if len(labels := [column for column, _label in places]) > 1:
                    return labels
        return []

    def _choose_question(self) -> int:
        """Under `Question` may stand only numbers, and next to the variants only levels."""
        if not (block := self.block):
            return self._find_question(())
        worded = sum(not text.isdecimal() for text in self.texts.get(block.question, ()))
        is_level = (
            self.kinds.get(block.question) is Kind.OTHER and Role.QUESTION not in block.others
        )
        if worded > len(self.rows) / 4 and not is_level:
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
        last = max(self.texts)
        own, keys = ([row[x] for row in self.rows if x in row] for x in (column, last))
        if is_usual_variant(own, keys if column != last else own):
            return True
        if self.unit and kind is Kind.GROUPS and not self.is_filled(column):
            return column - 1 in self.texts  # a further line of some questions: `None of these`
        sides = (column - 1, column + 1)
        is_within = kind is Kind.GROUPS and self.question not in sides and len(self.rows) < _MANY
        if is_within and all(self.are_alike(column, x) for x in sides):
            return True  # among few rows, one repeats by chance
        so_far = [self.texts.get(x, [""]) for x in range(self.question + 1, column + 1)]
        are_numbers = all(text[-1:].isdigit() for texts in so_far for text in texts)
        if are_numbers and column + 1 in self.texts:
            following = self.texts[column + 1]
            return len(so_far) > 1 or all(text[-1].isdigit() for text in following)
        beside = {text for x in (column - 1, column + 1) for text in self.texts.get(x, ())}
        return kind is not Kind.DIGITS and len(values & beside) * 2 >= len(values)

    def find_run(self, columns: list[int]) -> list[int]:
        """The most of these columns that stand together, less a remark at either end."""
        run = find_longest_run(columns, self.labels)
        usual = [x for x in self.texts if len(self.texts[x]) * 10 > len(self.rows)]
        if sum(x in usual for x in run) < 2:  # merged cells or boxes to tick may stand between
            filled = [x for x in columns if x in usual]
            spaced = find_longest_run(filled, [x - 1 for x in filled if x - 1 not in usual])
            run = spaced if len(spaced) > 2 else run
        labelled = [x for x in run if self._has_label(x, x - run[0])]
        if len(labelled) > 2 and labelled == run[: len(labelled)]:
            return labelled
        if self.headings and run:
            stem, count = Counter(map(self._cut_marker, run)).most_common(1)[0]
            over = self.block.packed if self.block and not stem else None  # heads the next ones too
            run = [x for x in run if self._cut_marker(x) == stem or x == over] if count > 1 else run
        if len(run) > 2 and not self.are_a_series(run):
            sizes = [mean(map(len, self.texts[column])) for column in run]
            remarks = (n for n in range(3, len(run)) if _is_remark(sizes[n], sizes[:n]))
            run = run[: next(remarks, None)]  # what follows an explanation is no variant either
            after_gaps = sum(run[-1] in row and run[-2] not in row for row in self.rows)
            run = run[:-1] if after_gaps * 4 > len(self.texts[run[-1]]) else run
        for end in (-1, 0):
            lengths = [mean(map(len, self.texts[column])) for column in run]
            if len(run) > 1 + (end == 0) and _is_remark(lengths.pop(end), lengths):
                run.pop(end)
        serial = [] if self.are_a_series(run) else [x for x in run if self._is_serial(x)]
        if len(serial) == 1 and (serial == run[1:][-1:] or (serial == run[:1] and len(run) > 3)):
            run.remove(serial[0])
        return run[: len(MARKERS)]

    def _is_serial(self, column: int) -> bool:
        """Points, dates or names such as `pic7`, which differ only in their digits."""
        shapes = Counter(re.sub(r"\d+", "0", text) for text in self.texts[column])
        shape, times = shapes.most_common(1)[0]
        return "0" in shape and times >= max(_MANY, 0.95 * shapes.total())

    def have_labels(self, variants: list[int]) -> bool:
        """Whether the cells of each begin with its own letter."""
        return all(self._has_label(column, letter) for letter, column in enumerate(variants))

    def _has_label(self, column: int, letter: int) -> bool:
        labels = [read_label(text.lstrip("*")) for text in self.texts[column]]
        return sum(bool(x and x.letter == letter) for x in labels) * 2 > len(labels)

    def find_echo(self, variants: list[int]) -> int | None:
        """The column that repeats one of the variants in each row."""
        known = self.block.variants.values() if self.block else ()
        columns = [x for x in self.others if x not in known and self.kinds[x] is not Kind.DIGITS]
        return next((x for x in reversed(columns) if self.echoes(x, variants)), None)

    def echoes(self, column: int, variants: list[int]) -> bool:
        others = [x for x in variants if x != column]
        found = sum(
            _names_one(row[column].text, list_texts(row, others))
            for row in self.rows
            if column in row
        )
        return len(others) > 1 and found >= 0.8 * len(self.rows)

    def is_copy(self, column: int, original: int | None) -> bool:
        return original in self.texts and self.texts[column] == self.texts[original]

    def holds_letters(self, column: int, count: int) -> bool:
        """Whether it names the first `count` variants, and not as levels or groups would."""
        texts = self.texts[column]
        heading = self.headings.get(column, "")
        is_other = not load_heap_words("not_a_category").isdisjoint(split_heading(heading))
        if self.kinds[column] is not Kind.LETTERS or names_group(heading):
            return False
        if is_other and not names_key(heading):
            return False  # the authors' initials
        if column < self.question and len(texts) >= 8 and texts[count:] == texts[:-count]:
            return False  # teams or versions, in turn
        is_sorted = len(texts) >= 8 and len(set(texts)) > 1 and texts == sorted(texts)
        within = sum((read_heading(text).letter or 0) < count for text in texts)
        return within >= 0.9 * len(texts) and not is_sorted

    def holds_lists(self, column: int) -> bool:
        sizes = [len(split_variants(row[column])) for row in self.rows if column in row]
        return sum(size > 2 for size in sizes) * 2 > len(sizes) or bool(
            find_list_sign(self.rows, column)
        )

    def is_in_lists(self, column: int, lists: int) -> bool:
        pairs = (list_texts(row, (column, lists)) for row in self.rows if column in row)
        found = [_unlabel(own) in listed.casefold() for own, listed in pairs if listed]
        return sum(found) * 2 > max(len(found), len(self.rows) / 4)

    def are_wrong_ones(self, key: int, lists: int) -> bool:
        """Whether each list has a few texts that are like the answer, and not the answer."""

        def is_apart(own: str, listed: str) -> bool:
            parts = [f" {fold(part)} " for part in re.split(r"[|;,\n]", listed[:2000])]
            answer = f" {fold(own)} "
            is_named = any(answer in part or part in answer for part in parts)
            is_like = len(own) < len(listed) < 12 * len(own) + 12
            return is_like and not (is_named or read_label(listed) or read_label(own))

        pairs = [list_texts(row, (key, lists)) for row in self.rows if key in row and lists in row]
        return sum(is_apart(*pair) for pair in pairs) >= 0.8 * len(pairs) >= 3

    def count_labels(self, column: int) -> int:
        """How many labelled variants most of its cells hold."""
        cells = (row[column] for row in self.rows if column in row)
        lists = (cell.part(find_variants_start(cell.text) or 0) for cell in cells)
        sizes = Counter(len(split_variants(cell)) * bool(read_label(cell.text)) for cell in lists)
        return sizes.most_common(1)[0][0]

    def write_numbered(self, named: dict[str, int], key: int, count: int) -> str:
        """The option that reads `key`, if it has no heading and names each of `count` variants."""
        texts = self.texts.get(key, [])
        is_headed = not self.headings.get(key, "0").isdecimal()
        if is_headed or len(texts) < max(_MANY, 0.9 * len(self.rows)) or not self.is_mixed(key):
            return ""
        firsts = (n for n in (0, 1) if {*texts} == {*map(str, range(n, n + count))})
        return "".join(f"{self.write_option(named | {'correct': key})},from={n}" for n in firsts)

    def add_named(self, variants: list[int], key: int) -> list[int]:
        """A last variant that is the same in most rows, `None of these`, counts if keys name it."""
        column = variants[-1] + 1
        if column == key or column not in self.others or len(variants) == len(MARKERS):
            return variants
        is_named = any(
            row[key].text.lower() in (MARKERS[len(variants)], row[column].text.lower())
            for row in self.rows
            if key in row and column in row
        )
        return [*variants, column] if is_named and self.kinds[column] not in _KEYLIKE else variants

    def find_passed_over(self, variants: list[int], key: int) -> int | None:
        """A column like the variants just before them. Keys would count from it, if it is one."""
        column = variants[0] - 1
        is_first = re.search(r"(?i)(?<![a-z])a$|[01]\W*$", self.headings.get(variants[0], ""))
        if column not in self.others or self.kinds[key] not in _KEYLIKE or is_first:
            return None
        is_like = self.is_filled(column) and self.are_alike(variants[0], column)
        return column if is_like and column != key and not self._is_serial(column) else None

    def find_answers_before(self) -> list[int]:
        """The only other text, if it stands before the question and is no id or title of it."""
        column = self.question - 1
        if [x for x in self.others if self.kinds[x] is Kind.FREE] != [column] or self.headings:
            return []
        pairs = (list_texts(row, (column, self.question)) for row in self.rows)
        titles = sum(
            bool(NUMBERING.fullmatch(own)) or own.lower() in text.lower() for own, text in pairs
        )
        return [column] if self.is_asked and titles * 4 < len(self.rows) else []

    def find_term(self) -> int:
        """The first column of free text."""
        return next((column for column, kind in self.kinds.items() if kind is Kind.FREE), 0)

    def fits_keys(self, option: str) -> bool:
        """Whether the keys that the option names choose each of its variants, and no other."""
        pairs = dict(pair.split("=") for pair in option.split(",") if pair)
        variants = [parse_column(pairs[letter]) for letter in MARKERS if letter in pairs]
        if len(variants) < 3 or "correct" not in pairs:
            return False
        keyed = [list_texts(row, [parse_column(pairs["correct"]), *variants]) for row in self.rows]
        named = {MARKERS[v.index(key)] if key in v else key.lower() for key, *v in keyed if key}
        return named == {*MARKERS[: len(variants)]}

    def is_about_question(self, column: int) -> bool:
        """Whether it is headed as an author, a source or a note is, and not as an answer."""
        heading = self.headings.get(column, "")
        known = load_heap_words("not_a_category") | load_heap_words("asides") - {"weight"}
        return fold(heading) in known and not names_key(heading)

    def is_called_right(self, column: int) -> bool:
        """`true`, `answer 1 (correct)`."""
        verdicts = [*map(read_verdict, split_heading(self.headings.get(column, ""))[:6])]
        return True in verdicts and False not in verdicts

    def list_called_wrong(self) -> list[int]:
        """Two or more together, under `wrong` or `false 1` in any language, that hold texts."""
        words = {x: re.sub(r"[\W\d_]+$", "", text) for x, text in self.headings.items()}
        known = self.block.wrong if self.block else []
        wrong = known or [
            x for x, word in words.items() if word[3:] and read_verdict(word) is False
        ]
        run = find_longest_run([x for x in wrong if x in self.texts], [])
        return run if len(run) > 1 and self.kinds[run[0]] is Kind.FREE else []

    def is_mixed(self, column: int) -> bool:
        """Keys change from row to row, as levels and groups do not, and not in turn."""
        texts = self.texts[column]
        changes = sum(a != b for a, b in pairwise(texts))
        turn = len(set(texts))
        return changes * 3 > len(texts) and texts[turn:] != texts[:-turn]

    def are_labelled(self, variants: list[int]) -> bool:
        """By letters or numbers: in their cells, in the columns before them, or in headings."""
        second = variants[1]
        labels = sum(bool(read_label(text)) for text in self.texts[second])
        heading = self.headings.get(second, "")
        is_headed = re.search(r"(?:^|[\W_])[bB](?:$|[\W_])|[a-z]B$|^[bB]\d$", heading)
        return bool(is_headed) or labels * 2 > len(self.rows) or second - 1 in self.labels

    def are_alike(self, first: int, column: int) -> bool:
        """Whether it is as long as `first` row by row, and has numbers in the same rows."""
        pairs = [list_texts(row, (first, column)) for row in self.rows]
        alike = sum(
            len(a) < 3 * len(b) + 3 and len(b) < 3 * len(a) + 3 and a[0].isdigit() == b[0].isdigit()
            for a, b in pairs
            if a and b and a != b
        )
        return self.kinds.get(column) is Kind.FREE and alike >= 0.75 * len(pairs)

    def is_filled(self, column: int) -> bool:
        return len(self.texts[column]) >= 0.7 * len(self.rows)

    def is_headed_correct(self, column: int) -> bool:
        return read_heading(self.headings.get(column, "")).role is Role.CORRECT

    def are_a_series(self, columns: list[int]) -> bool:
        """Whether their headings differ only in a number or a last letter."""
        stems = {*map(self._cut_marker, columns)}
        return all(column in self.headings for column in columns) and len(stems) == 1

    def _cut_marker(self, column: int) -> str:
        return re.sub(r"\d+|(?<=\w )[^\W\d]{2,3}$|.$", "", self.headings.get(column, ""))


def is_usual_variant(cells: list[Cell], keys: list[Cell]) -> bool:
    """A text that hardly changes, `None of these`, is a variant if it is right at times."""
    usual, times = Counter(cell.text for cell in cells).most_common(1)[0]
    stem = max(re.findall(r"[^\W\d][\w ]{2,}\w", usual[:80]), key=len, default="")
    if not stem or times * 2 <= len(cells) or re.search(r"[:=\d]", usual):  # `Level 1` is a field
        return False
    # `Art history` beside `Art` is another category, and no mark.
    rests = (cell.text.replace(stem, "", 1) for cell in cells if stem in cell.text != usual)
    marked = sum(not (word := fold(rest)) or read_verdict(word) is True for rest in rests)
    bold = sum(cell.is_bold() or bool(cell.tints) for cell in cells)
    keyed = 0 if keys is cells else sum(key.text == usual for key in keys)
    return any(1 < count <= len(cells) / 2 for count in (marked, bold, keyed))


def _is_remark(length: float, others: list[float]) -> bool:
    return length > max(35, 2.5 * mean(others))


def _names_one(key: str, variants: list[str]) -> bool:
    """By its text, or as `b) Lima: founded in 1535` does."""
    bare, texts = _unlabel(key), [*map(_unlabel, variants)]
    named = texts[label.letter :][:1] if (label := read_label(key)) else []
    return bare in texts or any(text[1:] and bare.startswith(text) for text in named)


def _unlabel(text: str) -> str:
    label = read_label(text)
    return (text[label.end :].strip() if label and text[label.end :] else text).casefold()


def find_longest_run(columns: list[int], skipped: list[int]) -> list[int]:
    def find_start(pair: tuple[int, int]) -> int:
        return pair[1] - pair[0] - sum(x < pair[1] for x in skipped)

    runs = ([x for _, x in run] for _, run in groupby(enumerate(columns), find_start))
    return max(runs, key=len, default=[])


def list_texts(row: Row, columns: Iterable[int]) -> list[str]:
    return [row.get(column, EMPTY).text for column in columns]


def name_variants(columns: list[int], key: int | None = None) -> dict[str, int]:
    return dict(zip(MARKERS, columns, strict=False)) | ({"correct": key} if key else {})


def name_wrong_ones(correct: int, wrong: list[int]) -> dict[str, int]:
    return {"correct": correct} | {f"wrong{n}": column for n, column in enumerate(wrong, 1)}
