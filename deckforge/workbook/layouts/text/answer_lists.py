"""A list of keys that follows the questions: `Answers`, then `1. b`, `2. a`."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

from deckforge.model.text import fold
from deckforge.workbook.grid import join_cells
from deckforge.workbook.headings import MARKERS, Role, read_heading
from deckforge.workbook.layouts.heap_words import load_heap_words
from deckforge.workbook.layouts.question_cells import PlacedCell
from deckforge.workbook.layouts.text.key_rows import (
    Key,
    read_key_row,
    read_key_table,
    read_worded_row,
    spread_versions,
)
from deckforge.workbook.layouts.text.passages import LETTER, UNCLEAR, Passage
from deckforge.workbook.layouts.text.text_lines import NO_LINE, REMARK, Line, find_role, wraps

_ROW_KEY = re.compile("[0-8a-hA-H]")
_ROW = re.compile(
    r"(?:[0-8][,; \t]{1,3}){4,}[0-8]|(?:[a-hA-H][,; \t]{1,3}){4,}[a-hA-H]"
    r"|(?:[A-H]{5} ?){2,}+[A-H]{0,4}"
)
_LEADING_LETTER = re.compile(r"^\(?[a-hA-H](?:[.)]| [-–—:]) +")
_MOST_BETWEEN = 8
_LONGEST_HEADING = 50
_FEWEST_PLAIN, _MOST_PLAIN = 5, 300  # fewer may be as many as a question's variants by chance


def read_answer_list(lines: Sequence[Line], start: int) -> tuple[list[Key], int]:
    """The keys of a list that begins at this line, if one does, and the index of the next line."""
    first = lines[start]
    is_headed = first.number is None and _heads_answers(first)
    keys, index = read_key_row(first), start + 1
    if not (is_headed or keys):
        keys, rows = read_key_table(lines, start, is_headed=False)
        index += rows
    if not is_headed and not any(len(key.answer.cell.text) == 1 for key in keys):
        return [], start
    end = index
    # A round's name, or an explanation, may stand between the keys.
    while index < len(lines) and index - end < (_MOST_BETWEEN if is_headed else 2):
        line, following = lines[index], lines[index + 1] if index + 1 < len(lines) else NO_LINE
        if found := read_key_row(line) or (read_worded_row(line) if is_headed else []):
            keys += found
        elif (table := read_key_table(lines, index, is_headed=is_headed))[0]:
            keys, index = keys + (found := table[0]), index + table[1]
        elif line.number is not None:
            is_far = index - end > 1 and keys and line.number != keys[-1].number + 1
            asks = "?" in line.text and not _LEADING_LETTER.match(line.body.cell.text)
            if not is_headed or is_far or asks or following.letter == 0:
                break
            if following.is_key and line.body.cell.text:
                break
            answer = following if line.start == len(line.text) else line
            index += answer is following
            whole, index = _join_rest(_remove_word(answer.body), lines, index)
            keys += (found := [Key(line.number, whole)])
        index += 1
        end = index if found else end
    return (spread_versions(keys), end) if len(keys) > 1 else ([], start)


def _join_rest(answer: PlacedCell, lines: Sequence[Line], index: int) -> tuple[PlacedCell, int]:
    """An answer in words may be wrapped, or go on as a list. Gives the index of its last line."""
    for line in (
        () if LETTER.fullmatch(answer.cell.text) else lines[index + 1 : index + _MOST_BETWEEN]
    ):
        is_listed = line.is_item and (answer.cell.text.endswith(":") or "\n" in answer.cell.text)
        if line.number is not None or not (is_listed or wraps(answer.cell.text, line)):
            break
        cell = join_cells([answer.cell, line.cell], "\n" if is_listed else " ")
        answer, index = answer._replace(cell=cell), index + 1
    return answer, index


def _remove_word(answer: PlacedCell) -> PlacedCell:
    """`1. Answer: b`."""
    found = REMARK.match(answer.cell.text)
    is_named = found and find_role(found[1]) in (Role.ANSWER, Role.CORRECT)
    return answer._replace(cell=answer.cell.part(found.end())) if found and is_named else answer


def read_plain_answers(
    lines: Sequence[Line], start: int, passages: list[Passage], first: int
) -> tuple[list[Key], int]:
    """A list that lacks its heading or its numbers, but has a key for each passage from `first`."""
    count, line = len(passages) - first, lines[start]
    if not _FEWEST_PLAIN <= count <= _MOST_PLAIN:
        return [], start
    if len(keys := read_worded_row(line)) == count:
        return keys, start + 1
    if not _heads_answers(line):
        return _read_unheaded(lines, start, passages[first:]) if line.number else ([], start)
    answers, end = lines[start + 1 : start + 1 + count], start + 1 + count
    following = lines[end] if end < len(lines) else NO_LINE
    fits = len(answers) == count and following.after_gap
    fits &= not any(x.number is not None or x.role or x.asks for x in answers)
    fits &= not any(x.letter is not None for x in answers) or _name_variants(
        answers, passages[first:]
    )
    if not fits or any(x.after_gap for x in answers[1:]):
        return [], start
    numbers = (passage.number or index for index, passage in enumerate(passages[first:], 1))
    return [Key(number, x.body) for number, x in zip(numbers, answers, strict=True)], end


def _read_unheaded(
    lines: Sequence[Line], start: int, waiting: list[Passage]
) -> tuple[list[Key], int]:
    """The questions' numbers once more, before what names a variant or answers an open question."""
    answers: list[Line] = []
    end = start
    for passage in waiting:
        if answers and passage.number == 1 and end < len(lines) and lines[end].number is None:
            end += 1  # a round's name
        if (
            end == len(lines)
            or lines[end].number != (passage.number or -1)
            or "?" in lines[end].text
        ):
            return [], start
        answers.append(lines[end])
        end += 1
    following = lines[end] if end < len(lines) else NO_LINE
    are_open = all(passage.is_bare and not passage.loose for passage in waiting)
    are_open &= sum("?" in passage.text.cell.text for passage in waiting) * 2 > len(waiting)
    are_open &= not any(line.asks for line in answers)
    goes_on = following.number == (answers[-1].number or 0) + 1 and not following.asks
    if goes_on or not (are_open or _name_variants(answers, waiting)):
        return [], start
    return [Key(line.number or 0, line.body) for line in answers], end


def _name_variants(answers: Sequence[Line], passages: list[Passage]) -> bool:
    """Nearly each one repeats a variant of its question, with or without the label."""
    texts = (line.body.cell.text for line in answers)
    named = (
        passage.repeats_variant(_LEADING_LETTER.sub("", text))
        for text, passage in zip(texts, passages, strict=False)
    )
    return sum(named) >= 0.8 * len(passages)


def take_row_of_keys(lines: list[Line]) -> list[PlacedCell]:
    """`2, 1, 3, 3, 1` or `b a c c a`, above or below all the questions. It leaves the lines."""
    for index in (*range(min(3, len(lines))), -1) if lines else ():
        line = lines[index]
        is_numbered = read_key_table([*lines[index - 1 :][:1], line], 0, is_headed=True)[0]
        if _ROW.fullmatch(line.text, start := line.start if line.is_key else 0) and not is_numbered:
            del lines[index]
            spans = (found.span() for found in _ROW_KEY.finditer(line.text, start))
            return [PlacedCell(line.cell.part(*span), line.place) for span in spans]
    return []


def give_row_of_keys(keys: list[PlacedCell], passages: list[Passage]) -> bool:
    """False, with nothing given, unless there is one for each question, and digits fit them."""
    if len(keys) != len(passages) or any(p.keys or not p.has_variants for p in passages):
        return False
    if keys[0].cell.text.isdecimal():
        digits = [int(key.cell.text) for key in keys]
        count = max(len(passage.answer_lines) for passage in passages)
        if {*digits} not in ({*range(1, count + 1)}, {*range(count)}) or digits == sorted(digits):
            return False
    for key, passage in zip(keys, passages, strict=True):
        passage.keys.append(key)
    return True


def give_keys(keys: list[Key], passages: list[Passage]) -> bool:
    """False, with nothing given, unless the numbers leave no doubt about whose each key is."""
    numbers = [key.number for key in keys]
    # Among questions with variants, a title or a numbered rule has no key.
    asked = [p for p in passages if p.has_variants or "?" in p.text.cell.text]
    listing = [p for p in passages if p.has_variants or len(p.loose) > 1]
    choices = [each for each in (passages, asked, listing) if len(each) * 2 > len(passages)]
    found = filter(None, (_find_owners(numbers, x) for x in choices))
    if not (owners := next((x for x in found if _may_own(x, keys)), None)):
        return False
    for key, passage in zip(keys, owners, strict=True):
        passage.keys.append(key.answer)
        if fold(key.answer.cell.text) == fold(passage.text.cell.text):
            passage.unfit = UNCLEAR  # the list repeats the question, and answers it below that
    return True


def _may_own(owners: list[Passage], keys: list[Key]) -> bool:
    """Without numbers, a title can make up for a lost question, and shift every key between."""
    letters = [fold(key.answer.cell.text) for key in keys]
    if any(owner.number is not None for owner in owners) or not {*letters} <= {*MARKERS}:
        return True
    return all(
        owner.has_variants or len(owner.loose) > max(1, MARKERS.index(letter))
        for owner, letter in zip(owners, letters, strict=True)
    )


def _find_owners(ours: list[int], passages: list[Passage]) -> list[Passage] | None:
    numbered = _list_numbered(passages)
    if len(numbered) * 2 < len(passages) or not numbered:
        # Only their count shows that no question was lost, and no other text taken for one.
        in_turn = all(b in (a + 1, 1) for a, b in pairwise([0, *ours]))
        if in_turn and len(ours) == len(passages):
            return passages
        if ours == sorted({*ours}) and ours[0] > 0 and ours[-1] == len(passages):
            return [passages[number - 1] for number in ours]
        if not numbered:
            return None
    theirs, owners = [*numbered.values()], [*numbered]
    if len({*theirs}) == len(theirs) and len({*ours}) == len(ours) and {*ours} <= {*theirs}:
        by_number = dict(zip(theirs, owners, strict=True))
        return [by_number[number] for number in ours]
    by_place = dict(zip(_tell_rounds(theirs), owners, strict=True))
    places = _tell_rounds(ours)
    if places[-1][0] == max(by_place)[0] and {*places} <= {*by_place}:
        return [by_place[place] for place in places]
    # Word has gone on counting, or only the questions count from 1 in each round.
    counts_on = ours == list(range(ours[0], ours[0] + len(theirs)))
    return owners if counts_on and ours[0] in (1, theirs[-1] + 1) else None


def _list_numbered(passages: list[Passage]) -> dict[Passage, int]:
    """A lone question between 6 and 8 is 7."""
    numbers = [None, *(passage.number for passage in passages), None]
    numbered = {}
    for passage, before, after in zip(passages, numbers, numbers[2:], strict=False):
        if passage.number is not None:
            numbered[passage] = passage.number
        elif before and after == before + 2 and passage.has_variants:
            numbered[passage] = before + 1
    return numbered


def _tell_rounds(numbers: list[int]) -> list[tuple[int, int]]:
    """Each number with its round. One begins wherever the count does not rise."""
    rounds = accumulate((b <= a for a, b in pairwise(numbers)), initial=0)
    return [*zip(rounds, numbers, strict=True)]


def find_last_list(lines: Sequence[Line]) -> int:
    """Where a headed list of keys begins that ends the text. Its numbers count no questions."""
    for index in range(len(lines) - 2, len(lines) // 2, -1):
        if "?" in lines[index].text:
            break
        if lines[index + 1].number == 1 and _heads_answers(lines[index]):
            return index
    return len(lines)


def _heads_answers(line: Line) -> bool:
    if line.start and line.text[line.start :]:
        return line.is_key and len(read_key_row(line)) > 1
    if len(line.text) > _LONGEST_HEADING or line.letter is not None or "?" in line.text:
        return False
    words = fold(line.text).split()
    phrases = [line.text, *words[:1], *words[-1:], " ".join(words[:2]), " ".join(words[-2:])]
    is_name = len(words) < 5 and not line.text.endswith(".")
    is_name &= load_heap_words("not_keys").isdisjoint(words)
    return (
        is_name
        and fold(line.text) not in load_heap_words("variants")
        and any(read_heading(phrase).role in (Role.ANSWER, Role.CORRECT) for phrase in phrases)
    )
