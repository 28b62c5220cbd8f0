"""Finds the objects that are questions in other programs' JSON, however it is nested."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, permutations
from typing import Any, NamedTuple

from deckforge.model.text import fold, quote
from deckforge.workbook.formats.quizzes.json_fields import (
    MOST_FIELDS,
    Fields,
    ends_with_truth,
    find_text,
    says,
    to_text,
)
from deckforge.workbook.headings import MARKERS, VAGUE, Role, read_heading
from deckforge.workbook.layouts.column_kinds import count_words, names_key, split_heading
from deckforge.workbook.layouts.text.text_lines import asks
from deckforge.workbook.refusal import (
    MAX_DEPTH,
    MAX_QUESTIONS,
    RefusalError,
    explain_depth,
    explain_question_limit,
)

_GROUP_NAMES = ("name", "title", "nombre", "nome", "nom", "titulo", "titel", "nazwa", "nazev")
_PASSAGE_NAMES = ("passage", "stimulus", "scenario", "reading")
_LEGENDS = ("format", "schema")  # describe the fields of a question
_ANSWERS = (Role.VARIANT, Role.ANSWER, Role.CORRECT, Role.WRONG)
_FEWEST_MAPPED = 3
_SAMPLE = 50
_MOST_TABLES = 20
_POSITIONS = [
    *("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"),
    *("tenth", "eleventh", "twelfth"),
]


class Found(NamedTuple):
    fields: Fields
    groups: tuple[str, ...]  # the names of what it is nested in
    is_question: bool = True  # or else a record that questions may refer to


def find_questions(document: Any) -> list[Found]:
    found, count = [], 0
    for record in _walk(document, (), 0):
        found.append(record)
        if (count := count + record.is_question) > MAX_QUESTIONS:
            raise explain_question_limit()
    return [record for record in _join_tables(found) if record.is_question]


def _walk(value: Any, groups: tuple[str, ...], depth: int) -> Iterator[Found]:
    if depth > MAX_DEPTH:
        raise explain_depth()
    if not (value and isinstance(value, list | dict)):
        return
    if records := _read_columns(value) or _read_rows(value) or _read_map(value, groups):
        yield from (Found(fields, groups) for fields in records)
    elif isinstance(value, list):
        yield from _walk_siblings([(each, groups) for each in value], depth)
    elif _is_question(value):
        yield Found(value, groups)
    elif not any(isinstance(child, list | dict) for child in value.values()):
        yield Found(value, groups, is_question=False)
    elif isinstance(value.get("fields"), dict) and "pk" in value:  # as Django exports a record
        yield from _walk(
            {"id": value["pk"]} | value["fields"], (str(value.get("model")),), depth + 1
        )
    else:
        texts = {
            name: text for name, text in islice(value.items(), _SAMPLE) if isinstance(text, str)
        }
        own = [
            text
            for name, text in texts.items()
            if read_heading(name).role is Role.CATEGORY or fold(name) in _GROUP_NAMES
        ]
        passage = next((texts[name] for name in _PASSAGE_NAMES if name in texts), "")
        children = [
            (child, (*groups, *own[:1], name))
            for name, child in value.items()
            if not (
                name.lstrip("_") in _LEGENDS and isinstance(child, dict) and _is_question(child)
            )
        ]
        for found in _walk_siblings(children, depth):
            yield found._replace(fields=found.fields | {"passage": passage}) if passage else found


def _walk_siblings(children: list[tuple[Any, tuple[str, ...]]], depth: int) -> Iterator[Found]:
    """Among questions, an object with their fields is one too, however little it holds."""
    sample = [child for child, _groups in children[:_SAMPLE] if isinstance(child, dict)]
    questions = [*filter(_is_question, sample)] if len(sample) > 2 else []
    usual = (
        {name for each in questions for name in each} if len(questions) * 2 > len(sample) else ()
    )
    for child, groups in children:
        if usual and isinstance(child, dict) and child.keys() <= usual and not _holds_any(child):
            yield Found(child, groups)
        else:
            yield from _walk(child, groups, depth + 1)


def _list_values(value: Any) -> list[Any]:
    return [*value.values()] if isinstance(value, dict) else value


def _take_first(value: Any) -> list[Any]:
    return [*islice(value.values() if isinstance(value, dict) else value, _SAMPLE)]


def _are_asked(values: Sequence[Any], share: float = 0.5) -> bool:
    return sum(isinstance(each, str) and asks(each) for each in values) > share * len(values)


def _is_sentence(value: Any) -> bool:
    return isinstance(value, str) and (asks(value) or count_words(value) > 2)


def _read_columns(value: Any) -> list[Fields]:
    """`{"questions": […], "answers": […]}`: lists in step, or maps with the same ids."""
    if len(value) > (len(_POSITIONS) if isinstance(value, list) else MOST_FIELDS):
        return []
    named = value if isinstance(value, dict) else dict(zip(_POSITIONS, value, strict=False))
    columns = {n: each for n, each in named.items() if isinstance(each, list | dict) and each}
    if len(columns) < 2 or any(names_key(name) for name in named.keys() - columns.keys()):
        return []
    asking = [name for name, column in columns.items() if _lists_questions(name, column)]
    return _pair_columns(columns.pop(asking[0]), columns) if len(asking) == 1 else []


def _pair_columns(questions: Any, columns: Fields) -> list[Fields]:
    if isinstance(questions, dict) and _are_asked([*islice(questions, _SAMPLE)]):
        columns["answer"], questions = [*questions.values()], [*questions]
    records = [q if isinstance(q, dict) else {"question": q} for q in _list_values(questions)]
    ids = [*questions] if isinstance(questions, dict) else [to_text(r.get("id")) for r in records]
    is_paired, are_objects = False, "question" not in records[0] or len(records[0]) > 1
    for name, column in columns.items():
        if are_objects and not (says(name, *_ANSWERS) or name in _POSITIONS):
            continue
        if any(map(_find_reference, _list_objects(column))):
            continue  # a table of its own
        if all(ids) and all(isinstance(each, dict) and "id" in each for each in column):
            column = {to_text(each["id"]): each for each in column}
        if isinstance(column, dict) and sum(each in column for each in ids) * 2 > len(ids):
            column = [*map(column.get, ids)]
        if isinstance(column, dict):
            continue
        if len(column) == len(records):
            records, is_paired = [r | {name: x} for r, x in zip(records, column, strict=True)], True
        elif says(name, Role.ANSWER, Role.CORRECT) and len(column) > len(records) / 2 > 1:
            raise RefusalError(
                f"it has {len(records)} questions, but its list {quote(name)} has {len(column)} "
                "entries, so they cannot be paired. Give that list one entry for each question."
            )
    return records if is_paired else []


def _lists_questions(name: str, column: Any) -> bool:
    """Questions that do not hold their own keys."""
    sample = _take_first(column)
    if all(isinstance(each, dict) for each in sample):
        return len(sample) > 1 and all(
            _has_question(each, surely=True) and not any(map(_is_key_field, each.items()))
            for each in sample
        )
    if not all(isinstance(each, str) for each in sample):
        return False
    is_named = says(name, Role.QUESTION) and not says(name, *_ANSWERS)
    is_named = is_named and any(map(_is_sentence, sample)) and read_heading(name).rank != VAGUE
    names = [*islice(column, _SAMPLE)]
    return (is_named and len(sample) > 1) or (
        len(sample) > 3 and (_are_asked(sample) or _are_asked(names))
    )


def _read_rows(value: Any) -> list[Fields]:
    """`[["Who?", "Ann", "Bo", "b"], …]`: a list for each question, perhaps under headings."""
    value = _unpack_first_cells(value) or value
    sample = _take_first(value)
    if not all(isinstance(row, list) and 1 < len(row) <= len(_POSITIONS) for row in sample):
        return []
    rows = [row for row in _list_values(value) if isinstance(row, list) and row]
    if len(rows) < len(value) or (isinstance(value, dict) and any(map(_is_sentence, value))):
        return []
    first = rows[0]
    if all(isinstance(x, str) and not asks(x) for x in first) and any(map(_names_question, first)):
        return [dict(zip(first, row, strict=False)) for row in rows[1:]]
    if sum(_are_asked(row) and len(row) > 2 for row in sample) * 2 > len(sample):
        return []  # each is a list of questions
    if all(isinstance(x, list) and len(x) == 2 for row in sample for x in row):
        is_ticked = all(isinstance(row[1][1], bool) and _is_sentence(row[0][0]) for row in sample)
        return [{"question": to_text(row[0]), "options": row[1:]} for row in rows if is_ticked]
    cells = [[row[x] for row in sample if x < len(row)] for x in range(3)]
    asked = [x for x in range(3) if cells[x] and _are_asked(cells[x], 0.3)]
    if len(sample) > _FEWEST_MAPPED and len({*map(len, sample)}) == 1 and isinstance(value, list):
        sizes = [sum(len(each) for each in column if isinstance(each, str)) for column in cells]
        worded = (x for x in (0, 1) if sum(map(_is_sentence, cells[x])) > 0.8 * len(sample))
        asked += [x for x in worded if sizes[x] > 1.5 * sizes[x + 1]]  # unlike variants
    if not asked or any(_holds_any({"": row}) for row in sample):
        return []
    names = [*_POSITIONS[: asked[0]], "question", *_POSITIONS[asked[0] + 1 :]]
    if asked[0] and len({*map(str, cells[0])}) > max(4, 0.8 * len(sample)):
        names[0] = "id"
    # What stands before the question is no variant, so it must not stand next to them.
    return [
        dict([*pairs[asked[0] :], *pairs[: asked[0]]])
        for pairs in ([*zip(names, row, strict=False)] for row in rows)
    ]


def _unpack_first_cells(value: Any) -> list[list[Any]]:
    """`[["Who?", "Bo"], "Ann", "Bo"]`."""

    def is_packed(row: Any) -> bool:
        return isinstance(row, list) and [*map(type, row[:2])] == [list, str]

    return [[*row[0], *row[1:]] for row in value] if all(map(is_packed, value)) else []


def _read_map(value: Any, groups: tuple[str, ...]) -> list[Fields]:
    """`{"Who wrote Emma?": "Austen", …}`, or each with its variants."""
    if not isinstance(value, dict):
        return []
    names = [*islice(value, 200)]
    if not (sentences := sum(map(_is_sentence, names))) or _has_question(value, surely=True):
        return []
    sample = _take_first(value)
    is_named = any(read_heading(name).role in (Role.QUESTION, Role.ANSWER) for name in groups[-1:])
    # A few under `options` may be one question's variants, each with its verdict.
    is_named &= len(value) > len(MARKERS)
    are_answered = all(
        isinstance(each, dict) and _has_answers(each) and not _has_question(each, surely=False)
        for each in sample
    )
    are_asked = _are_asked(names, 0.25) and (len(value) >= _FEWEST_MAPPED or "?" in "".join(names))
    if not (are_asked or (sentences >= 0.8 * len(names) and (is_named or are_answered))):
        return []
    if _holds_any(dict(zip(names, sample, strict=False))):
        return []  # categories whose names ask
    return [{"question": name} | _read_answers(answers) for name, answers in value.items()]


def _read_answers(value: Any) -> Fields:
    if isinstance(value, dict):
        is_flat = any(read_heading(name).role in _ANSWERS or names_key(name) for name in value)
        return value if is_flat else {"options": value}
    if isinstance(value, list) and len({isinstance(each, list | dict) for each in value}) > 1:
        return dict(zip(_POSITIONS[1:], value, strict=False))
    return {"answer": value}


def _is_question(fields: Fields) -> bool:
    if len(fields) > 2 * MOST_FIELDS:
        return False
    children = _list_children(fields)
    if any(_has_question(child, surely=True) and len(child) > 1 for child in children):
        return _has_question(fields, surely=True) and not _holds_any(fields)
    return (
        len(fields) > 1
        and _has_question(fields, surely=False)
        and (_has_answers(fields) or _has_question(fields, surely=True))
        and not any(_has_list(child) and _has_question(child, surely=False) for child in children)
    )


def _holds_any(fields: Fields) -> bool:
    """Whether whole questions are nested in it. A lone one may be its own text and variants."""
    fields = dict(islice(fields.items(), _SAMPLE))
    beside = any(names_key(n) and not isinstance(v, list | dict) for n, v in fields.items())
    own = {n: v for n, v in fields.items() if not (beside and isinstance(v, dict))}
    return any(
        _has_answers(child) and _has_question(child, surely=not _has_list(child))
        for child in _list_children(own)
    )


def _list_children(fields: Fields) -> list[Fields]:
    return [
        child
        for name, value in islice(fields.items(), _SAMPLE)
        if (objects := _list_objects(value)) and not _are_variants(objects, name, fields)
        for child in objects
    ]


def _list_objects(value: Any) -> list[Fields]:
    """The first few, which stand for all."""
    values = value[:3] if isinstance(value, list) else [value]
    return [each for each in values if isinstance(each, dict)]


def _are_variants(objects: list[Fields], name: str, parent: Fields) -> bool:
    """A variant may end with a question mark too, as a title does."""
    if read_heading(name).role in _ANSWERS and any(map(_is_question_field, parent.items())):
        return True
    if any(_has_list(each) or any(map(_is_question_field, each.items())) for each in objects):
        return False
    if read_heading(name).role in _ANSWERS:
        return _has_question(parent, surely=True)
    are_ticked = all(any(isinstance(v, bool) for v in each.values()) for each in objects)
    is_asked = any(map(_is_question_field, parent.items()))
    return is_asked and are_ticked and not all(_has_question(o, surely=True) for o in objects)


def _names_question(name: str) -> bool:
    heading = read_heading(name)
    return heading.role is Role.QUESTION and heading.rank != VAGUE


def _is_question_field(field: tuple[str, Any]) -> bool:
    return isinstance(field[1], str) and _names_question(field[0]) and not field[1].isdecimal()


def _is_key_field(field: tuple[str, Any]) -> bool:
    name, value = field
    return _names_key(name) and (says(name, Role.CORRECT) or not isinstance(value, list | dict))


def _has_question(fields: Fields, *, surely: bool) -> bool:
    for name, value in islice(fields.items(), _SAMPLE):
        role = read_heading(name).role
        if isinstance(value, dict) and role is Role.QUESTION and not _list_children(value):
            value = find_text(value)
        elif isinstance(value, dict) and role is Role.QUESTION:
            value = next((x for x in value.values() if _is_sentence(x)), None)
        elif isinstance(value, list) and value and _names_question(name):
            value = _has_answers({n: v for n, v in fields.items() if n != name}) and value[0]
        if not isinstance(value, str) or role in (Role.CORRECT, Role.WRONG, Role.ANSWER):
            continue
        if (
            not surely
            or value.rstrip().endswith(("?", "？", "؟"))
            or _is_question_field((name, value))
        ):
            return True
    return False


def _has_answers(fields: Fields) -> bool:
    return _has_list(fields) or any(
        (read_heading(name).role in _ANSWERS and not isinstance(value, list))
        or _names_key(name)
        or (isinstance(value, bool) and ends_with_truth(name))
        for name, value in fields.items()
    )


_names_key = lru_cache(maxsize=2048)(names_key)


def _has_list(fields: Fields) -> bool:
    return any(
        isinstance(value, list)
        and len(value) > 1
        and (isinstance(value[0], str) or says(name, *_ANSWERS))
        for name, value in fields.items()
    )


def _join_tables(found: list[Found]) -> list[Found]:
    """As a database keeps them: variants name their question's id, and it names its category's."""
    tables: dict[tuple[str, ...], list[Found]] = defaultdict(list)
    for record in found:
        tables[record.groups].append(record)
    if not 1 < len(tables) <= _MOST_TABLES:
        return found
    for ours, theirs in permutations(list(tables), 2):
        if ours not in tables or theirs not in tables or not _are_questions(tables[ours]):
            continue
        if _are_questions(tables[theirs]):
            continue
        if joined := _add_variants(tables[ours], tables[theirs], "".join(theirs[-1:])):
            tables[ours] = joined
            del tables[theirs]
        else:
            _name_categories(tables[ours], tables[theirs])
    is_joined = sum(map(len, tables.values())) < len(found)
    return [record for table in tables.values() for record in table] if is_joined else found


def _are_questions(table: list[Found]) -> bool:
    sample = table[:_SAMPLE]
    return sum(_has_question(each.fields, surely=True) for each in sample) * 3 > len(sample)


def _find_reference(fields: Fields, role: Role = Role.QUESTION) -> str | None:
    """The name of a field such as `question_id`."""
    return next(
        (
            name
            for name, value in fields.items()
            if isinstance(value, str)
            and not _is_sentence(value)
            and (says(name, role) or (role is Role.QUESTION and name.lower() == "qid"))
            and (value.isdecimal() or name.lower().endswith("id") or "id" in split_heading(name))
        ),
        None,
    )


def _get_id(fields: Fields, reference: str) -> str:
    names = (reference, "id", "Id", "ID", "_id")
    return next(
        (to_text(fields[n]) for n in names if n in fields and not _is_sentence(fields[n])), ""
    )


def _add_variants(questions: list[Found], table: list[Found], name: str) -> list[Found]:
    if not (reference := _find_reference(table[0].fields)):
        return []
    owned = defaultdict(list)
    for record in table:
        own = {n: value for n, value in record.fields.items() if n != reference}
        owned[to_text(record.fields.get(reference))].append(own)
    ids = [_get_id(question.fields, reference) for question in questions]
    if len({*ids}) < len(ids) or len(owned.keys() & ids) * 2 < len(owned):
        return []
    if len(owned) == len(table):
        more = {key: each[0] for key, each in owned.items()}
    else:
        more = {key: {name if says(name, *_ANSWERS) else "options": x} for key, x in owned.items()}
    pairs = zip(questions, ids, strict=True)
    return [Found(more.get(key, {}) | each.fields, each.groups) for each, key in pairs]


def _name_categories(questions: list[Found], table: list[Found]) -> None:
    reference = _find_reference(questions[0].fields, Role.CATEGORY)
    if reference and any(says(name, Role.CATEGORY) for name in table[0].groups):
        names = {_get_id(each.fields, reference): find_text(each.fields) for each in table}
        for fields, *_ in questions:
            if name := names.get(to_text(fields.get(reference))):
                del fields[reference]
                fields["category"] = name
