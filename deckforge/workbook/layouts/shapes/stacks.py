"""A question that takes several rows, whose columns say more than its lines of text would.

Those have a tick beside a variant, a key beside the question, or several variants in a row.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from itertools import compress, dropwhile, pairwise

from deckforge.workbook.headings import MARKERS, Role, read_heading
from deckforge.workbook.layouts.column_kinds import Kind, count_words, detect_kind
from deckforge.workbook.layouts.columns import Block
from deckforge.workbook.layouts.heap_words import read_verdict
from deckforge.workbook.layouts.question_cells import PlacedCell
from deckforge.workbook.layouts.shapes.placed_rows import (
    PlacedRow,
    PlacedRows,
    find_share,
    is_question,
    is_sentence,
    make_heading,
    read_role,
    remove_digits,
)
from deckforge.workbook.layouts.tick_columns import find_ticked, read_signs

_FEWEST = 4
_MOST = 0.8


@dataclass(slots=True)
class _Stack:
    top: PlacedRow  # the question's row
    lines: list[PlacedRow] = field(default_factory=list)  # of variants
    fields: dict[str, PlacedCell] = field(default_factory=dict)  # by their label: `Points | 5`
    after: list[PlacedRow] = field(default_factory=list)  # rows that are no part of it


@dataclass(slots=True)
class _Columns:
    """What the columns hold in the lines of variants."""

    variants: list[int] = field(default_factory=list)
    letters: list[int] = field(default_factory=list)
    ticks: list[int] = field(default_factory=list)
    constant: list[int] = field(default_factory=list)


def join_stacks(table: PlacedRows, block: Block | None) -> PlacedRows | None:
    """`block` is what any headings say."""
    if block and (block.variants or block.wrong):
        return None
    column = table.find_question_column()
    rows = table.rows if block else _blank_repeats(table.rows, column)
    found = (_find_starts(rows, column, test) for test in (is_question, is_sentence))
    if len(starts := next(filter(None, found), [])) < _FEWEST:
        return None
    above, stacks = _split(rows, starts)
    columns = _classify(stacks)
    if _begin_beside(stacks, columns, column):
        for stack in stacks:
            stack.lines.insert(0, {x: stack.top.pop(x) for x in [*stack.top] if x > column})
        columns = _classify(stacks)
    if block and len(named := [x for x in columns.ticks if x in (block.packed, *block.keys)]) == 1:
        columns.constant += [x for x in columns.ticks if x not in named]  # a pupil's own ticks
        columns.ticks = named
    _end_at_last_variant(stacks, columns)
    if block and Role.QUESTION in block.others and columns.variants == block.answer_columns:
        return None  # the reader of tables knows variants that stand under their heading
    slots = [_fill_slots(stack, columns, column) for stack in stacks]
    if not _shows_more_than_text(stacks, columns, slots):
        return None
    joined = table.follow(_tabulate(above, stacks, slots), "a question over several rows")
    usual = Counter(len(stack.lines) for stack in stacks).most_common(1)[0][0]
    joined.unclear |= {s.top[column].place for s in stacks if _is_unclear(s, columns, usual)}
    return joined


def join_wrong_ones(table: PlacedRows, block: Block) -> PlacedRows | None:
    """Under `Correct | Wrong`, further wrong answers stand below the first."""
    if len(block.wrong) != 1 or len(block.keys) != 1:
        return None
    (wrong,), last = block.wrong, max(x for row in table.rows for x in row) + 1
    rows: list[PlacedRow] = []
    for row in table.rows:
        answers = [row[x] for x in (wrong, *block.keys) if x in row]
        if rows and block.question in rows[-1] and answers and block.question not in row:
            if block.keys[0] in row:
                table.unclear.add(rows[-1][block.question].place)  # has several right answers
            rows[-1] = row | rows[-1] | dict(enumerate(answers, max(last, *rows[-1]) + 1))
        else:
            rows.append(dict(row))
    further = sorted({x for row in rows for x in row if x > last})
    headed = (row for row in rows if wrong in row and read_role(row[wrong].cell.text) is Role.WRONG)
    if not (further and (headings := next(headed, None))):
        return None
    headings |= {
        x: make_heading(f"wrong {n}", headings) for n, x in enumerate([wrong, *further], 1)
    }
    return table.follow(rows, "wrong answers below one another")


def _blank_repeats(rows: list[PlacedRow], column: int) -> list[PlacedRow]:
    """The question may stand again beside each of its variants."""
    texts = [row[column].cell.text if column in row else "" for row in rows]
    repeats = [bool(text) and text == above for above, text in pairwise(["", *texts])]
    if find_share(repeats) < 0.5:
        return rows
    return [
        {x: row[x] for x in row if x > column or not is_repeat}
        for row, is_repeat in zip(rows, repeats, strict=True)
    ]


def _find_starts(rows: list[PlacedRow], column: int, asks: Callable[[str], bool]) -> list[int]:
    """The rows that look like those that ask: by their cells, or by their label."""

    def list_filled(row: PlacedRow) -> tuple[int, ...]:
        return tuple(x for x in row if x < column or (x == column and len(row[x].cell.text) > 2))

    def is_short(row: PlacedRow) -> bool:
        return count_words(row[column].cell.text) < 3

    looks: tuple[Callable[[PlacedRow], Hashable], ...] = (
        list_filled,
        lambda row: tuple(remove_digits(row[x].cell.text) for x in row if x < column),
        lambda row: (*list_filled(row), len(row)),
    )
    asking = [column in row and asks(row[column].cell.text) for row in rows]
    for look in looks if sum(asking) * 2 <= sum(map(bool, rows)) else ():
        seen = [look(row) if column in row else None for row in rows]
        every, theirs = Counter(seen), Counter(compress(seen, asking))
        own = {each for each, count in theirs.items() if count > 0.55 * every[each]}
        starts = [n for n, each in enumerate(seen) if each in own]
        is_spread = find_share(b - a > 1 for a, b in pairwise(starts)) > _MOST
        if is_spread and sum(theirs[each] for each in own) >= 0.95 * theirs.total():
            # Headings and titles may look the same.
            return [*dropwhile(lambda n: not asking[n] and is_short(rows[n]), starts)]
    return []


def _split(rows: list[PlacedRow], starts: list[int]) -> tuple[list[PlacedRow], list[_Stack]]:
    """The rows above the first question, and the questions. A gap ends the lines of each."""
    labels = _find_labels([rows[n] for n in {*range(len(rows))} - {*starts}], len(starts))
    leading = labels & {*map(_read_label, rows[: starts[0]])}  # stand above their question
    stacks = [_Stack(dict(rows[n])) for n in starts]
    above: list[PlacedRow] = []
    index, has_ended = -1, False
    for number, row in enumerate(rows):
        label = _read_label(row)
        owner = stacks[min(index + (label in leading), len(stacks) - 1)]
        if index + 1 < len(starts) and number == starts[index + 1]:
            index, has_ended = index + 1, False
        elif not row:
            has_ended = index >= 0 and bool(stacks[index].lines)
        elif label in labels:
            _label, *values = row.values()
            for count, value in enumerate(values):
                owner.fields.setdefault(f"{label} {count + 1}" if count else label, value)
        elif index < 0:
            above.append(row)
        else:
            (stacks[index].after if has_ended else stacks[index].lines).append(row)
    return above, stacks


def _read_label(row: PlacedRow) -> str:
    return remove_digits(next(iter(row.values())).cell.text) if len(row) > 1 else ""


def _find_labels(rows: list[PlacedRow], questions: int) -> set[str]:
    """Words that begin one row of each question. `A` is one only where there is no `B`."""
    counts = Counter(label for row in rows if any(map(str.isalpha, label := _read_label(row))))
    letters = {label for label in counts if read_heading(label).role is Role.VARIANT}
    return {
        label
        for label, count in counts.items()
        if (_MOST * questions <= count or read_heading(label).role is Role.EXPLANATION)
        and count <= 1.2 * questions
        and (len(letters) == 1 if label in letters else len(label) > 1 or len(counts) == 1)
        and (read_verdict(label) is None or read_heading(label).role is Role.CORRECT)
    }


def _classify(stacks: list[_Stack]) -> _Columns:
    columns = _Columns()
    lines = [line for stack in stacks for line in stack.lines]
    is_single = len(lines) < 1.2 * len(stacks)
    for x in sorted({x for line in lines for x in line}):
        texts = [line[x].cell.text for line in lines if x in line]
        if not is_single and _holds_ticks(stacks, x):
            columns.ticks.append(x)
        elif len(texts) < (0.3 if is_single else 1.5) * len(stacks):
            continue  # a remark, or once a question
        elif is_single and len({*texts}) > 1:
            columns.variants.append(x)
        elif _holds_letters(stacks, x):
            columns.letters.append(x)
        else:
            (columns.variants if len({*texts}) > 1 else columns.constant).append(x)
    return columns


def _holds_ticks(stacks: list[_Stack], x: int) -> bool:
    """One sign on just one line of most questions, and nothing or a denial on the others."""
    signs = [read_signs(line[x].cell for line in stack.lines if x in line) for stack in stacks]
    ticked = find_ticked(signs)
    used = {row[index] for row, chosen in zip(signs, ticked, strict=True) for index in chosen}
    places = {
        n
        for s in stacks
        for n, line in enumerate(s.lines)
        if x in line and line[x].cell.text.lower() in used
    }
    has_zeros = any("0" in row for row in signs)  # beside the right one's points
    is_sign = all(
        read_verdict(s)
        or s in ("1", "100", "100%", "x")
        or (has_zeros and s.isdecimal())
        or not any(map(str.isalnum, s))
        for s in used
    )
    return is_sign and len(places) > 1 and find_share(len(each) == 1 for each in ticked) >= 0.6


def _read_letter(placed: PlacedCell | None) -> int | None:
    heading = read_heading(placed.cell.text if placed else "")
    return heading.letter if heading.role is Role.VARIANT else None


def _holds_letters(stacks: list[_Stack], x: int) -> bool:
    """The same few, rising in each question. Variants that are small numbers differ."""
    runs = [tuple(_read_letter(line[x]) for line in s.lines if x in line) for s in stacks]
    longest = Counter(runs).most_common(1)[0][0]
    is_series = None not in longest and len(longest) == len({*longest})
    return (
        is_series
        and find_share(run[: len(longest)] == longest[: len(run)] for run in runs) >= _MOST
    )


def _begin_beside(stacks: list[_Stack], columns: _Columns, column: int) -> bool:
    """Whether the first variant is in the question's row. Points or a key may stand there too."""
    if len(columns.variants) != 1 or (x := columns.variants[0]) <= column:
        return False
    texts = [stack.top[x].cell.text for stack in stacks if x in stack.top]
    return len(texts) >= _MOST * len(stacks) and detect_kind(texts) is Kind.FREE


def _end_at_last_variant(stacks: list[_Stack], columns: _Columns) -> None:
    """A cell alone below it, in another column, may be the next round's name."""
    for stack in stacks:
        while stack.lines and stack.lines[-1].keys().isdisjoint(columns.variants):
            if len(stack.lines[-1]) > 1 and columns.variants:
                break
            stack.after.insert(0, stack.lines.pop())


Slots = dict[tuple[int, int, str], PlacedCell]  # by their order, with their heading


def _fill_slots(stack: _Stack, columns: _Columns, column: int) -> Slots:
    slots: Slots = {
        (0, x, "question" * (x == column)): p for x, p in stack.top.items() if x <= column
    }
    slots |= {(2, x, ""): placed for x, placed in stack.top.items() if x > column}
    slots |= {(3, 0, label): placed for label, placed in stack.fields.items()}
    is_row = len(columns.variants) > 1 and not columns.letters
    taken = {*columns.variants, *columns.letters, *columns.ticks, *columns.constant}
    for number, line in enumerate(stack.lines):
        for x in line.keys() - taken:
            slots.setdefault((2, x, ""), line[x])
        for x in columns.variants:
            if is_row and x in line:
                slots.setdefault((1, x, ""), line[x])
            elif x in line:
                letter = _read_letter(line.get(x - 1)) if x - 1 in columns.letters else None
                index = (number if letter is None else letter) % len(MARKERS)
                slots[1, 2 * index, MARKERS[index]] = line[x]
                for tick in columns.ticks:
                    blank = make_heading("0", line)
                    slots[1, 2 * index + 1, "correct"] = line.get(tick, blank)
    return slots


def _shows_more_than_text(stacks: list[_Stack], columns: _Columns, slots: list[Slots]) -> bool:
    if not columns.variants:
        return find_share("a" in stack.fields for stack in stacks) >= _MOST
    if len(columns.variants) > 1:
        are_lettered = [x + 1 for x in columns.letters] == columns.variants
        is_row = find_share(len(stack.lines) == 1 for stack in stacks) >= 0.9
        is_wide = find_share(len(s.lines[0]) > 2 for s in stacks if s.lines) >= _MOST
        is_row &= find_share(sum(part == 2 for part, *_ in each) < 2 for each in slots) >= _MOST
        return not columns.ticks and (are_lettered or (is_row and is_wide))
    beside: dict[int, list[str]] = defaultdict(list)
    for (part, x, _heading), placed in (pair for each in slots for pair in each.items()):
        beside[x] += [placed.cell.text] * (part == 2)
    keys = [t for t in beside.values() if len(t) >= _MOST * len(stacks) and len({*t}) > 1]
    has_key = any(detect_kind(texts) is Kind.LETTERS for texts in keys)
    is_listed = find_share(len(stack.lines) > 1 for stack in stacks) > 0.5
    return is_listed and (len(columns.ticks) == 1 or (has_key and not columns.ticks))


def _is_unclear(stack: _Stack, columns: _Columns, usual: int) -> bool:
    """A line that is no variant, such as the rest of the question, would shift the key."""
    if columns.letters:
        pairs = [(line, x) for line in stack.lines for x in columns.variants if x in line]
        own = dict(zip(columns.variants, columns.letters, strict=False))
        letters = [_read_letter(line.get(own.get(x, 0))) for line, x in pairs]
        return {*letters} != {*range(len(letters))}
    return len(stack.lines) > (len(MARKERS) if columns.ticks else usual)


def _tabulate(above: list[PlacedRow], stacks: list[_Stack], slots: list[Slots]) -> list[PlacedRow]:
    order = {slot: x for x, slot in enumerate(sorted({s for each in slots for s in each}), 1)}
    question = next(x for slot, x in order.items() if slot[2] == "question")
    named = above[-1] if above and len(above[-1]) > 1 else {}
    headings = {
        x: make_heading("answer" if slot[::2] == (3, "a") else slot[2], stacks[0].top)
        for slot, x in order.items()
        if slot[2]
    }
    headings |= {
        x: named[slot[1]]
        for slot, x in order.items()
        if slot[0] in (0, 2) and not slot[2] and slot[1] in named
    }
    if any(slot[0] == 3 and read_role(slot[2]) in (Role.ANSWER, Role.CORRECT) for slot in order):
        # Beside a heading for the key, columns without one would not be variants.
        bare = (x for slot, x in order.items() if slot[::2] == (1, ""))
        headings |= {
            x: make_heading(name, headings) for x, name in zip(bare, MARKERS, strict=False)
        }
    rows = [{question: placed} for row in above if len(row) == 1 for placed in row.values()]
    rows += [headings] * (len(headings) > 1)
    for stack, own in zip(stacks, slots, strict=True):
        rows.append({order[slot]: own[slot] for slot in sorted(own)})
        rows += [dict(enumerate(row.values(), question)) for row in stack.after]
    return rows
