"""Random decks, written in random layouts, must read back equal."""

from hypothesis import given, settings
from hypothesis import strategies as st

from deckforge.jobs.steps.loading import DeckRequest, read_arrangement
from tests.decks import CATEGORIES
from tests.workbook.sheets import Bold, rich, text_file, workbook

WORDS = [
    "žába",
    "İzmir",
    "Rīga",
    "São",
    "B. Pojar",
    "1968",
    "3/4",
    "50%",
    "=x",
    '"so"',
    "a,b",
    "x;y",
    "<i>",
    "C++",
]
HEADINGS = [
    ("card", "category", "question", "answers", "correct"),
    ("KARTA", "Kategorie", "Otázka:", "Odpovědi", "Správně"),
    ("Kart", "KATEGORİ", "Soru", "Seçenekler", "Doğru Cevap"),
]
phrases = st.lists(st.sampled_from(WORDS), min_size=1, max_size=3).map(" ".join)
questions = st.tuples(
    phrases.map("{} what?".format),
    st.lists(phrases, min_size=3, max_size=3, unique=True),
    st.integers(0, 2),
)


def variant_cells(variants, correct, mark, form):
    labels = ["a) ", "b) ", "c) "] if form != "columns" else [""] * 3
    texts = [label + variant for label, variant in zip(labels, variants, strict=True)]
    if mark in ("bold", "asterisks"):
        texts[correct] = Bold(texts[correct]) if mark == "bold" else f"**{texts[correct]}**"
    if form in ("\n", "   "):
        runs = [type(text)(text + form) for text in texts]
        texts = [rich(*runs) if mark == "bold" else "".join(runs)]
    keys = {"letter": "ABC"[correct], "number": correct + 1, "text": variants[correct]}
    return [*texts, keys[mark]] if mark in keys else texts


@settings(max_examples=150)
@given(st.data())
def test_a_deck_reads_back_equal(data):
    def one_of(*choices):
        return data.draw(st.sampled_from(choices))

    names = CATEGORIES[: one_of(2, 5, 6)]
    card = st.lists(questions, min_size=len(names), max_size=len(names))
    deck = data.draw(st.lists(card, min_size=1, max_size=3))
    shape, is_text = one_of("question", "card", "sheet"), one_of(False, True)
    is_text = is_text and shape != "sheet"
    mark = one_of("asterisks", "letter", "number", "text", *["bold"] * 3 * (not is_text))
    form = one_of("columns", "labelled", "\n", "   ")
    card_word, category, question, answers, correct = one_of(*HEADINGS)
    block = ([*"abc"] if form in ("columns", "labelled") else [answers]) + [correct] * (
        mark in ("letter", "number", "text")
    )
    cells = [
        [[text, *variant_cells(variants, key, mark, form)] for text, variants, key in card]
        for card in deck
    ]
    title = one_of([], [["Our quiz"], []])

    if shape == "sheet":
        path = workbook(
            **{
                name: [*title, [question, *block], *(card[slot] for card in cells)]
                for slot, name in enumerate(names)
            }
        )
    else:
        if shape == "card":
            rows = [[card_word, *(heading for name in names for heading in (name, *block))]]
            rows += [
                [n, *(cell for own in card for cell in own)] for n, card in enumerate(cells, 1)
            ]
        else:
            carried, label = one_of(False, True), one_of("{}", "Card {}")
            rows = [[card_word, category, question, *block, "source"]]
            for number, card in enumerate(cells, 1):
                rows += rows[:1] * (number > 1 and one_of(0, 1))
                rows += [
                    [
                        None if carried and slot else label.format(number),
                        name,
                        *card[slot],
                        "a book",
                    ]
                    for slot, name in enumerate(names)
                ]
            order = data.draw(st.permutations(range(len(rows[0]))))
            rows = [[row[index] for index in order] for row in rows]
        if is_text:
            path = text_file(
                title + rows, one_of(",", ";", "\t"), one_of("utf-8", "utf-8-sig", "utf-16")
            )
        else:
            path = workbook(title + rows)

    found = read_arrangement(DeckRequest(path))
    assert [category.name for category in found.setup.categories] == list(names)
    assert deck == [
        [(q.text.text, [variant.text for variant in q.variants], q.correct) for q in card.questions]
        for card in found.cards
    ]
