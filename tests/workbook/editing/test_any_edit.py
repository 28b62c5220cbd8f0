"""Random edits to a deck in a random layout must read back as exactly those edits."""

import random
from dataclasses import dataclass, replace

import pytest

from deckforge.jobs.steps.loading import DeckRequest, read_arrangement
from deckforge.model import edits
from deckforge.model.draft import DraftQuestion, Entry, Mark
from deckforge.storage.undo import undo_last
from tests.editing import edit_deck
from tests.workbook.sheets import Bold, rich, text_file, workbook

CATEGORIES = ["Art", "Film", "Music"]
WORDS = ["žába", "İzmir", "São", "1968", "3/4", "50%", "=x", '"so"', "a,b", "<i>", "R&B"]
SHAPES = ["question", "carried", "no-card", "card", "sheet"]
FORMS = ["columns", "labelled", "lines", "spaces", "in-question"]
SIGNS = {"star": "{}{} *", "check": "✓ {}{}", "word": "{}{} (correct)"}  # with label and text
MARKS = ["bold", "label-bold", "asterisks", "letter", "number", "text", "ticks", "wrong", *SIGNS]


def is_possible(shape, form, mark, is_text):
    if is_text and (shape == "sheet" or "bold" in mark):
        return False
    if mark in ("ticks", "wrong"):
        return form == "columns"
    if mark == "check" and form in ("spaces", "in-question"):
        return False
    return (form, mark) != ("columns", "label-bold") and (shape, form) != ("card", "in-question")


LAYOUTS = [
    (shape, form, mark, is_text)
    for shape in SHAPES
    for form in FORMS
    for mark in MARKS
    for is_text in (False, True)
    if is_possible(shape, form, mark, is_text)
]


@dataclass(frozen=True)
class Item:
    text: str
    variants: tuple
    correct: int
    explanation: str = ""
    author: str = ""


def phrase(chance):
    return " ".join([f"w{chance.randrange(10**6)}", *chance.sample(WORDS, chance.randrange(3))])


def item(chance, author=""):
    variants = tuple(phrase(chance) for _ in range(3))
    return Item(f"{phrase(chance)} what?", variants, chance.randrange(3), "", author)


def headings(form, mark):
    if mark in ("ticks", "wrong"):
        ticks = ["a", "correct", "b", "correct", "c", "correct"]
        return ["question", *(ticks if mark == "ticks" else ["correct", "wrong 1", "wrong 2"])]
    variants = {"lines": ["answers"], "spaces": ["answers"], "in-question": []}.get(form, "abc")
    return ["question", *variants, *["correct"] * (mark in ("letter", "number", "text"))]


def cells(question, form, mark):
    text, variants, correct = question.text, question.variants, question.correct
    if mark == "wrong":
        return [text, variants[correct], *(v for i, v in enumerate(variants) if i != correct)]
    if mark == "ticks":
        return [text, *(c for i, v in enumerate(variants) for c in (v, "x" * (i == correct)))]
    runs = [[f"{'abc'[i]}) "] * (form != "columns") + [v] for i, v in enumerate(variants)]
    if mark in SIGNS:
        runs[correct] = [SIGNS[mark].format("".join(runs[correct][:-1]), variants[correct])]
    elif mark == "asterisks":
        runs[correct][-1] = f"**{variants[correct]}**"
    elif "bold" in mark:
        runs[correct][0 if mark == "label-bold" else -1] = Bold(
            runs[correct][0 if mark == "label-bold" else -1]
        )
    gap = "   " if form == "spaces" else "\n"
    packed = [*runs[0], gap, *runs[1], gap, *runs[2]]
    groups = {"lines": [[text], packed], "spaces": [[text], packed]}
    groups["in-question"] = [[text, gap, *packed]]
    written = [
        group[0] if len(group) == 1 else rich(*group) if "bold" in mark else "".join(group)
        for group in groups.get(form, [[text], *runs])
    ]
    keys = {"letter": "ABC"[correct], "number": correct + 1, "text": variants[correct]}
    return [*written, keys[mark]] if mark in keys else written


def write(deck, shape, form, mark, is_text):
    head = [*headings(form, mark), "Explanation", "Author"]

    def row(card, name):
        return [*cells(deck[card, name], form, mark), "", deck[card, name].author]

    cards = sorted({card for card, _name in deck})
    if shape == "sheet":
        return workbook(**{n: [head, *(row(c, n) for c in cards)] for n in CATEGORIES})
    if shape == "card":
        rows = [["card", *(h for name in CATEGORIES for h in (name, *head[1:]))]]
        rows += [[card, *(c for name in CATEGORIES for c in row(card, name))] for card in cards]
    else:
        rows = [["card", "category", *head]]
        for card, name in deck:
            is_carried = shape == "carried" and name != CATEGORIES[0]
            rows.append([None if is_carried else f"Card {card}", name, *row(card, name)])
        rows = [each[shape == "no-card" :] for each in rows]
    return text_file(rows, ";") if is_text else workbook(rows)


def read(path):
    arrangement = read_arrangement(DeckRequest(path))
    assert not arrangement.strays
    found = {(c.number, q.category.text): q for c in arrangement.cards for q in c.questions if q}
    items = {}
    for key, q in found.items():
        authors = [
            entry.text
            for entry in q.own_columns.values()
            if 0 < entry.place.column - q.text.place.column <= len(headings("", "ticks")) + 1
        ]
        variants, note = tuple(v.text for v in q.variants), q.detail("explanation").text
        items[key] = Item(q.text.text, variants, q.correct, note, "".join(authors[:1]))
    return items, {key: question.text.place for key, question in found.items()}


def random_edit(chance, deck, key, place, can_reorder):
    """Makes the change in `deck` too."""
    old, text, index = deck[key], phrase(chance), chance.randrange(3)
    match chance.choice(["text", "variant", "key", "detail", *["order"] * can_reorder]):
        case "text":
            deck[key] = replace(old, text=f"{text} who?")
            return edits.SetText(place, deck[key].text)
        case "variant":
            variants = (*old.variants[:index], text, *old.variants[index + 1 :])
            deck[key] = replace(old, variants=variants)
            return edits.SetVariant(place, index, text)
        case "key":
            deck[key] = replace(old, correct=index)
            return edits.SetKey(place, index)
        case "detail":
            deck[key] = replace(old, explanation=text)
            return edits.SetDetail(place, "explanation", text)
    order = tuple(chance.sample(range(3), 3))
    variants = tuple(old.variants[i] for i in order)
    deck[key] = replace(old, variants=variants, correct=order.index(old.correct))
    return edits.ReorderVariants(place, order)


def comparable(deck, shape, mark):
    def each(question):
        question = replace(question, author="") if shape == "card" else question
        answer = question.variants[question.correct]
        unordered = replace(question, variants=(answer, *sorted(question.variants)), correct=0)
        return unordered if mark == "wrong" else question

    return {key: each(question) for key, question in deck.items()}


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: "-".join(map(str, layout)))
def test_edits_read_back_exactly(layout):
    shape, _form, mark, _is_text = layout
    chance = random.Random(str(layout))
    written = {(c, name): item(chance, f"{name} {c}") for c in (1, 2) for name in CATEGORIES}
    path = write(written, *layout)
    first = path.read_bytes()
    deck, places = read(path)
    assert comparable(deck, shape, mark) == comparable(written, shape, mark)

    keys = chance.choices(list(deck), k=8)
    batch = [random_edit(chance, deck, key, places[key], mark != "wrong") for key in keys]
    one, other = chance.sample(list(deck), 2)
    deck[one], deck[other] = deck[other], deck[one]
    batch.append(edits.SwapQuestions(places[one], places[other]))
    for name in CATEGORIES[: chance.randint(1, 3) if shape != "card" else 3]:
        new = deck[3, name] = item(chance)
        variants, marks = tuple(map(Entry, new.variants)), (Mark((new.correct,)),)
        draft = DraftQuestion(None, Entry(name), Entry(new.text), variants, marks)
        batch.append(edits.AddQuestion(3, draft))
    edit_deck(DeckRequest(path), batch)

    assert comparable(read(path)[0], shape, mark) == comparable(deck, shape, mark)
    undo_last(path)
    assert path.read_bytes() == first
