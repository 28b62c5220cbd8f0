"""Questions filled into a form: each row has a label, which recurs, and its value."""

from collections import Counter

from deckforge.workbook.layouts.shapes.placed_rows import (
    PlacedRow,
    PlacedRows,
    find_share,
    is_sentence,
    make_heading,
    read_role,
    remove_digits,
)

_FEWEST = 4


def join_forms(table: PlacedRows) -> PlacedRows | None:
    """The labels become headings. A value without one is another of the label above it."""
    column = table.find_question_column()
    rows = [row for row in table.rows if row]
    labels = _read_labels(rows, column)
    asking = Counter(
        label
        for label, row in zip(labels, rows, strict=True)
        if label and column in row and is_sentence(row[column].cell.text)
    )
    filled = [label for label in labels if label is not None]
    if not asking or len(filled) - sum(max(row) > column for row in rows) < 0.9 * len(rows):
        return None
    question, count = asking.most_common(1)[0]
    if not _FEWEST <= count <= len(filled) / 2.5 or all(map(read_role, filled)):
        return None  # labels that we know are read as running text
    times = Counter(filled)
    opener = next(label for label in filled if label and times[label] >= count)
    if times[opener] != times[question]:
        return None
    return table.follow(_tabulate(rows, labels, column, opener), "a form for each question")


def _read_labels(rows: list[PlacedRow], column: int) -> list[str | None]:
    """Empty for a value alone, and None for a row that is no part of a form."""
    texts = [row[min(row)].cell.text.rstrip(" :") for row in rows]
    times = Counter(texts)
    # `Option 2` is a label of its own, but `Question 2` only counts.
    labels = [text if times[text] > 2 else remove_digits(text) for text in texts]
    times = Counter(labels)

    def read(label: str, row: PlacedRow) -> str | None:
        if min(row) == column:
            return ""
        is_label = times[label] > 1 and any(map(str.isalpha, label))
        return label if is_label and sum(x < column for x in row) == 1 else None

    return [*map(read, labels, rows)]


def _tabulate(
    rows: list[PlacedRow], labels: list[str | None], column: int, opener: str
) -> list[PlacedRow]:
    forms: list[dict[tuple[str, int], PlacedRow]] = []
    strays: dict[int, list[PlacedRow]] = {}  # by the number of forms above them
    last = ""
    for label, row in zip(labels, rows, strict=True):
        if label == opener:
            forms.append({})
        if label is None or not forms:
            strays.setdefault(len(forms), []).append(row)
        else:
            last = label or last
            forms[-1][last, sum(name == last for name, _ in forms[-1]) + 1] = row
    fields = dict.fromkeys(field for form in forms for field in form)
    names = [*dict.fromkeys(name for name, _ in fields)]
    order = {f: x for x, f in enumerate(sorted(fields, key=lambda f: (names.index(f[0]), f[1])), 1)}
    several = {name for name in names if find_share((name, 2) in form for form in forms) > 0.3}
    headings = {
        x: make_heading(f"{name} {turn}" if name in several or turn > 1 else name, rows[0])
        for (name, turn), x in order.items()
    }
    table = [*strays.get(0, ()), headings]
    for number, form in enumerate(forms, 1):
        values = {order[field]: row[column] for field, row in form.items() if column in row}
        remarks = (row[x] for row in form.values() for x in row if x > column)
        table.append(values | dict(enumerate(remarks, len(order) + 2)))
        table += strays.get(number, ())
    return table
