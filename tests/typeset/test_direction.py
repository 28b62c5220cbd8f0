"""Arabic and Hebrew, against Chromium setting the same lines in the same fonts."""

import base64
import unicodedata

import pytest

from deckforge.typeset.direction import resolve_levels
from deckforge.typeset.fonts import Weight, locate_bundled_family
from deckforge.typeset.lines import Line, wrap
from deckforge.typeset.typesetter import Typesetter
from deckforge.workbook.reading import read_draft
from tests.browser import chromium, skip_unless_required
from tests.decks import SHARED, make_deck, needs_shared, write_workbook
from tests.printed import faces_in

TEXTS = [
    "في أي عام (1969 أم 1971) هبط Neil Armstrong على سطح القمر مع Apollo 11؟",
    "NASA هي وكالة فضاء تأسست عام ١٩٥٨ بنسبة 25% من ميزانية [البحث] لا غير",
    "ما معنى الكلمة الإنجليزية The Lord of the Rings (1954) في السلام؟",
    "באיזו שנה (1948 או 1967) נכתב הספר The Old Man and the Sea, ומי תרגם אותו?",
    "מהו הסכום של 3.5 + 12 לפי C++ בגרסה 2?",
    "מה עושה f(x) [או g{y}] כאשר x = -1,5 ו־(a) שווה $30?",
]
# Each line is a span that cannot wrap, in one paragraph too narrow for two of them.
MEASURE_LINES = """lines => {
    const paragraph = document.querySelector("p");
    paragraph.replaceChildren();
    const spans = lines.map(textContent => {
        const span = Object.assign(document.createElement("span"), {textContent});
        paragraph.append(span, " ");
        return span;
    });
    return spans.map(span => [span.getBoundingClientRect().width / 100, [...span.textContent].map(
        (character, index) => {
            const range = new Range();
            range.setStart(span.firstChild, index);
            range.setEnd(span.firstChild, index + 1);
            const box = range.getBoundingClientRect();
            return [box.left + box.right, character];
        })]);
}"""


@pytest.fixture(scope="module")
def typesetter():
    typesetter = Typesetter(locate_bundled_family(), "ar")
    if typesetter.missing("بא"):
        skip_unless_required("no Arabic or no Hebrew font is installed")
    return typesetter


@pytest.fixture(scope="module")
def page(typesetter):
    fonts = [typesetter.fonts.find(letter, Weight.REGULAR) for letter in "aبא"]
    faces = "".join(
        f"@font-face {{font-family: f{number}; "
        f"src: url(data:font/ttf;base64,{base64.b64encode(font.path.read_bytes()).decode()})}}"
        for number, font in enumerate(fonts)
    )
    style = "p {font: 100px f0, f1, f2; width: 0} span {white-space: nowrap}"
    with chromium() as browser:
        page = browser.new_page()
        page.set_content(f"<style>{faces}{style}</style><p dir=rtl></p>")
        page.evaluate("Promise.all([...document.fonts].map(face => face.load())).then(() => 0)")
        yield page


def spaced(characters):
    """Those that take room of their own."""
    return "".join(each for each in characters if unicodedata.category(each)[0] not in "MZC")


def assert_agrees(page, typesetter, text, measure):
    lines = wrap(typesetter.words(text), measure)
    typed = [" ".join(word.text for word in line) for line in lines]
    for line, (width, places) in zip(lines, page.evaluate(MEASURE_LINES, typed), strict=True):
        ours = Line(line)
        assert spaced(ours.text) == spaced(character for _, character in sorted(places))
        # A letter's joined and lone forms differ in width by far more than this.
        assert ours.width == pytest.approx(width, abs=0.06)


@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize("measure", [6, 11, 17, 100])
def test_order_and_joining_agree_with_chromium(page, typesetter, text, measure):
    assert_agrees(page, typesetter, text, measure)


@pytest.mark.parametrize(
    ("text", "right_to_left", "levels"),
    [
        ("a אב 12 c", False, "001112200"),
        ("א 1-2 5%", True, "11222122"),
        ("ب 1-2 5%", True, "11212121"),  # after an Arabic letter, signs do not join numbers
        ("א a(b) ב", True, "11222211"),
        ("א(a)b", True, "11212"),
        ("a\nב.", False, "0010"),
        ("a\u2067b!\u2069.", False, "002100"),
        ("\u202eab\u202cc", False, "01110"),
        ("", True, ""),
    ],
)
def test_levels_follow_unicodes_rules(text, right_to_left, levels):
    assert "".join(map(str, resolve_levels(text, right_to_left=right_to_left))) == levels


@needs_shared
def test_a_real_arabic_deck_agrees_with_chromium(page, typesetter):
    questions = read_draft(SHARED / "decks" / "arabic.xlsx").questions
    texts = [entry.text for each in questions for entry in (each.text, *each.variants)]
    arabic = list(filter(typesetter.reads_right_to_left, texts))
    assert len(arabic) > 300
    for text in arabic:
        assert_agrees(page, typesetter, " ".join(text.split()), 20)


def test_a_right_to_left_card_is_mirrored(run, typesetter):
    def edit(sheet):
        sheet["C2"], sheet["D2"] = TEXTS[0], "القمر"

    path = write_workbook(deck=make_deck(1), edit=edit)
    assert run("print", path, "--only", "cards", "--language", "ar").exit_code == 0
    (front,), (back,) = faces_in("output/deck/cards.pdf")
    assert max(letter.x for letter in front.letters) < front.anchor[0]
    labels = [letter.x for letter in back.letters if letter.text == ")"][:3]
    assert labels == sorted(labels, reverse=True)
    assert next(letter.x for letter in back.letters if letter.text == "ق") < labels[0]
