"""Formulas in a heap print as text, or their questions are left over."""

import json
from pathlib import Path

import pytest

from deckforge.workbook.reading import read_bank
from tests.workbook.test_heap_layouts import as_text, read


def heap(*texts):
    items = [{"question": text, "options": ["$2^3$", "6"], "answer": "$2^3$"} for text in texts]
    return Path(as_text(json.dumps(items)))


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        (r"$\frac{1}{2} + \frac{x+1}{2y}$", "½ + (x+1)/(2y)"),
        (r"\(\frac{1}{5}x \le 2 \pi r\)", "(1/5)x ≤ 2πr"),
        (r"$2\frac{2}{5}$", "2 2/5"),
        (r"$$\sqrt{x^2+1}\sqrt[3]{8}$$", "√(x²+1)·³√8"),
        (r"$\sqrt{2}x$", "√2·x"),
        (r"$\left(\frac{a}{b}\right)^{-1}$", "(a/b)⁻¹"),
        (r"$\frac{a}{b}^2$", "(a/b)²"),
        (r"$H_2O$ at $90^\circ$", "H₂O at 90°"),
        (r"$x\sin^2 x - \log_2 8$", "x sin² x − log₂ 8"),
        (r"$10^23$", "10²3"),
        (r"$5\text{ m}^2$ of $x \in \mathbb{R}$", "5 m² of x ∈ ℝ"),
        (r"\lstinline{a = 1} for \$5", "a = 1 for $5"),
        ("$5 or $6", "$5 or $6"),
        ("$5-$x or $$ and $$", "$5-$x or $$ and $$"),
        (r"it \(the old one\)", r"it \(the old one\)"),
        ("5$ and 6$", "5$ and 6$"),
        (r"C:\temp\new", r"C:\temp\new"),
        (r"in LaTeX $\alpha$", r"in LaTeX $\alpha$"),
    ],
)
def test_a_formula_is_written_on_one_line(typed, printed):
    (text, _variants, key), *_ = read(heap(f"What is {typed}?", "What is $x^2$?"))
    assert (text.replace("\xa0", " "), key) == (f"What is {printed}?", 0)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (r"$\begin{pmatrix}1&2\end{pmatrix}$", r"\begin"),
        (r"$\frac{1}{2$", "a part missing"),
        (r"half of \frac{1}{2}", r"\frac and no $ around it"),
        ("$x^" + "{" * 500 + "$", "too many levels"),
    ],
)
def test_what_a_line_cannot_show_is_left_over_as_typed(typed, cause):
    (question,) = read_bank(heap(f"What is {typed}?")).questions
    assert (question.text.text, question.unfit.detail) == (
        f"What is {typed}?",
        f"a formula with {cause}",
    )


@pytest.mark.parametrize(
    "text",
    [
        r"What is \(2 \times 3\)? {~\(\\frac\{1\}\{2\}\) =6}",
        "1. What is $2 \\times 3$?\na) \\frac{1}{2}\nb) $6$\nAnswer: b",
        r'[{"question": "What is $2 \times 3$?", "options": ["$\frac{1}{2}$", "6"], "key": "b"}]',
    ],
)
def test_formulas_in_each_format(text):
    assert read(as_text(text)) == [("What is 2 × 3?", ["½", "6"], 1)]


def test_formulas_and_markup_in_a_translation():
    item = {"question": {"en": "What is $2^3$?", "fr": "<p>Que vaut $2^3$ ?</p>"}, "answer": "8"}
    (question,) = read_bank(Path(as_text(json.dumps([item])))).questions
    assert question.translations["fr"].text.text == "Que vaut 2³ ?"
