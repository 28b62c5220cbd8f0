"""Tests and quizzes as people type them in Word and Markdown."""

import io
import re
from pathlib import Path

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from deckforge.workbook.reading import read_bank
from deckforge.workbook.refusal import NoKeyError
from tests.pictures import picture_bytes
from tests.workbook.test_heap_layouts import OPEN, QUIZ, as_text, as_word, read, typed
from tests.workbook.test_text_habits import usable

W = nsdecls("w")
UNKEYED = typed("{n}. {q}", "\n{L}. {v}")
FOUR = [(text, [*variants, "None"], key) for text, variants, key in QUIZ]


def each(pattern, between=" "):
    return typed(pattern, gap="").strip("\n").replace("\n", between)


def write(paragraph, text):
    """`‹b:…›` is bold, `‹h:…›` highlighted and `‹u:…›` underlined."""
    for part in re.split("(‹.*?›)", text):
        kind, text = (part[1], part[3:-1]) if part[:1] == "‹" else ("", part)
        run = paragraph.add_run(text)
        run.bold, run.underline = kind == "b", kind == "u"
        run.font.highlight_color = 7 if kind == "h" else None


def as_document(*blocks):
    """A block is lines of text, or a table's rows."""
    document = docx.Document()
    for block in blocks:
        if isinstance(block, str):
            for line in block.split("\n"):
                write(document.add_paragraph(), line)
            continue
        table = document.add_table(len(block), len(block[0]))
        for row, texts in zip(table.rows, block, strict=True):
            for cell, text in zip(row.cells, texts, strict=True):
                write(cell.paragraphs[0], text)
    document.save("heap.docx")
    return "heap.docx"


@pytest.mark.parametrize(
    "keys",
    [
        "Keys\n1-3 CAB\n4-6 CAB",
        "1~3：C A B   4~6：C A B",
        "答案：1—6CABCAB",
        each("Câu {n}: {KEY}", "; "),
        "Gabarito: " + each("0{n}-{KEY}", " / "),
        "Lausnir: " + each("{n}{key}", ""),
        each("({n}) {key}"),
        each("Answer {n}: {KEY}", "\n"),
        "Answers\n" + each("{n}. {KEY} – Why? Because all the books that we have say so.", "\n"),
        "Answers\n" + each("{n}-{i}", ", "),
        "Answers: " + each("{n}. {answer}", ", "),
        "Answers\n" + each("{n}. {key}) {answer}", "\t"),
        "Lausnir\n" + each("{n}. {key}) {answer}", "\n"),
        "Lausnir\n" + each("{n}. {answer}", "\n"),
        "Answers\n" + each("{key}) {answer}", "\n"),
        "Answers\n" + each("{n}\t{KEY}\t5", "\n"),
        each("{n}", "\t") + "\n" + each("{KEY}", "\t"),
        "Answers\nNo.\t" + each("{n}", "\t") + "\nKey\t" + each("{i}", "\t"),
        "## Answers\n|" + each("{n}", "|") + "|\n" + "|--" * 6 + "|\n|" + each("{KEY}", "|") + "|",
        "## Answers\n" + each("- **Q{n}:** {KEY}", "\n"),
        "## Answers\n" + each("1. {KEY}", "\n"),
    ],
)
def test_keys_at_the_end(keys):
    assert usable(as_word(f"{UNKEYED}\n{keys}")) == QUIZ


@pytest.mark.parametrize("odd", ["AC", "?"])
def test_an_odd_key_spoils_only_its_own_question(odd):
    assert usable(as_word(f"{UNKEYED}\n1.C 2.{odd} 3.B 4.C 5.A 6.B")) == [QUIZ[0], *QUIZ[2:]]


def test_a_range_that_lacks_a_letter_shifts_no_key():
    assert usable(as_word(f"{UNKEYED}\nAnswers\n1-3 CB\n4-6 CAB")) == QUIZ[3:]


@pytest.mark.parametrize("is_across", [True, False])
def test_a_table_of_keys_for_each_version_fits_only_as_many_tests(is_across):
    rows = [["", *"123456"], ["Set 1", *"CABCAB"], ["Set 2", *"ABCABC"]]
    table = rows if is_across else [*zip(*rows, strict=True)]
    second = [
        (text, variants, key) for (text, variants, _), key in zip(QUIZ, [0, 1, 2] * 2, strict=True)
    ]
    assert usable(as_document(UNKEYED, UNKEYED, "Answers", table)) == QUIZ + second
    with pytest.raises(NoKeyError):
        read(as_document(UNKEYED, "Answers", table))


def test_a_table_of_values_below_the_last_question_is_no_key():
    with pytest.raises(NoKeyError):
        read(as_document(UNKEYED, [["x", *"123456"], ["y", *"312312"]], "Thank you"))


@pytest.mark.parametrize(
    "patterns",
    [
        ("__{KEY}__ {n}. {q}", "\n{L}. {v}"),
        ("{KEY}\t{n}. {q}", "\n{L}. {v}"),
        ("{n}. {q} {KEY}", "\n{L}. {v}"),
        ("{n}. {q} Answer: {KEY}", "\n{L}. {v}"),
        ("{n}. {q}", "\n{L}. {v}", None, "\nAns- {answer}"),
        ("{n}. (2 points) {q}", "\n{L}. {v}", "\n‹b:{L}. {v}›"),
        ("{n}. {q} [1 mark]", "\n{L}. {v}", "\n‹b:{L}. {v}›"),
        ("{n}. {q}\n", "{v}\t", "‹h:{v}›\t"),
        ("{n}. {q}\n", "☐ {v} ", "☒ {v} "),
        ("{n}. {q}\n", "( ) {v} ", "(x) {v} "),
        ("{n}. {q}", "\n{l}) (   ) {v}", "\n{l}) ( X ) {v}"),
        ("{n}. {q}", "    {v}", "    ‹b:{v}›"),
        ("{n}. {q}", "\n{v}", "\n‹u:{v}›"),
        ("{q}", "\n*{v}", "\n‹h:*{v}›"),
        ("{n}. （ ）{q}\u3000", "({L}){v}\u3000", None, "\n《答案》{KEY}"),
        ("{n}. {q}", "\n{l}) {v}", None, "\nAnswer: {answer}. Most books say so."),
    ],
)
def test_marks_in_word(patterns):
    assert usable(as_document(typed(*patterns))) == QUIZ


@pytest.mark.parametrize("labels", ["①②③", ["i)", "ii)", "iii)"]])
def test_numerals_label_variants(labels):
    blocks = [
        f"{n}. {text}\n"
        + "\n".join(f"{label} {v}" for label, v in zip(labels, variants, strict=True))
        + f"\nAnswer: {labels[key].strip(')')}"
        for n, (text, variants, key) in enumerate(QUIZ, 1)
    ]
    assert usable(as_word("\n".join(blocks))) == QUIZ


@pytest.mark.parametrize(
    "variants", ["A. {0}\tC. {2}\nB. {1}\tD. {3}", "A. {0}\nB. {1}\nS. {2}\nD. {3}"]
)
def test_labels_in_two_columns_or_with_a_slip(variants):
    letters = "ABS" if "S" in variants else "ABC"
    blocks = [
        f"{n}. {text}\n{variants.format(*its)}\nAnswer: {letters[key]}"
        for n, (text, its, key) in enumerate(FOUR, 1)
    ]
    assert usable(as_word("\n".join(blocks))) == FOUR


def test_labels_without_spaces_between_them():
    text = "".join(f"{n}、第{n}个是什么？\nA.甲{n}B.乙C.丙\n答案：B\n" for n in range(1, 6))
    assert usable(as_word(text))[1] == ("第2个是什么？", ["甲2", "乙", "丙"], 1)


def test_a_plus_that_marks_is_no_part_of_a_number():
    text = "".join(f"?What is {n} and 10?\n={n}\n+1{n}\n=2{n}\n\n" for n in range(1, 7))
    assert usable(as_word(text))[0] == ("What is 1 and 10?", ["1", "11", "21"], 1)


def test_a_list_with_commas_holds_the_key():
    text = "\n".join(f"{q}\n{', '.join(its)}\nAnswer: {its[key]}\n" for q, its, key in QUIZ)
    assert usable(as_word(text)) == QUIZ


def test_highlighting_on_a_part_of_the_questions():
    marked = typed("{q}", "\n{L}. {v}", "\n‹h:{L}. {v}›")
    plain = [typed("{q}", "\n{L}. {v}")] * 4
    assert usable(as_document(*plain, marked, marked)) == QUIZ * 2
    with pytest.raises(NoKeyError):  # so few may be someone's doubts
        read(as_document(*plain, marked))


def test_bold_gives_way_to_highlighting():
    bold, marked = (typed("{q}", "\n{L}. {v}", f"\n‹{kind}:{{L}}. {{v}}›") for kind in "bh")
    assert usable(as_document(bold, bold, marked)) == QUIZ * 3


def test_questions_in_text_boxes():
    document = docx.Document()
    for block in ["Name:", *typed("{q}", "\n{l}) {v}", None, "\nAnswer: {key}").split("\n\n")]:
        lines = "".join(f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in block.split("\n"))
        box = parse_xml(f"<w:pict {W}><w:txbxContent>{lines}</w:txbxContent></w:pict>")
        document.add_paragraph().add_run()._r.append(box)
    document.save("heap.docx")
    assert read("heap.docx") == QUIZ


def test_a_wrapped_line_may_begin_with_a_year():
    text = typed("{n}. {q}", "\n{L}. {v}", None, "\nKey: {KEY}", gap="")
    found = usable(as_word(text.replace("Who wrote Hamlet?", "Who wrote Hamlet in\n1601:")))
    assert found == [*QUIZ[:3], ("Who wrote Hamlet in 1601:", *QUIZ[3][1:]), *QUIZ[4:]]


def test_question_three_is_no_third_variant_and_a_bullet_may_be_empty():
    text = "".join(f"{n}. It is {n}.\n- [x] True\n- [ ] False\n\n" for n in range(1, 6))
    found = usable(as_text(text + "6. Who?\n- [x] Ann\n-\n- [ ] Bo"))
    assert found[:5] == [(f"It is {n}.", ["True", "False"], 0) for n in range(1, 6)]


def test_numerals_stay_where_they_list_statements():
    text = "".join(f"哪些对？\n①{x} ②乙 ③丙\nA.①② B.①③ C.②③\n答案：B\n" for x in "金木水火土日")
    assert usable(as_word(text))[0] == ("哪些对？ ①金 ②乙 ③丙", ["①②", "①③", "②③"], 1)


def test_bold_left_over_on_the_last_labels_marks_nothing():
    document = docx.Document()
    for number, (text, variants, _key) in enumerate(QUIZ):
        document.add_paragraph(text)
        *_, last = (document.add_paragraph(variant, "List Bullet") for variant in variants)
        if number:
            last._p.pPr.append(parse_xml(f"<w:rPr {W}><w:b/></w:rPr>"))
    document.save("heap.docx")
    with pytest.raises(NoKeyError):
        read("heap.docx")


def test_cells_may_be_the_columns_of_a_page():
    blocks = typed("{n}. {q}", "\n{L}. {v}", "\n‹b:{L}. {v}›").split("\n\n")
    assert usable(as_document([["\n".join(blocks[:3]), "\n".join(blocks[3:])]])) == QUIZ


@pytest.mark.parametrize("is_box", [True, False])
def test_a_form_s_box_or_an_automatic_label_marks(is_box):
    document = docx.Document()
    for text, variants, key in QUIZ:
        document.add_paragraph(text)
        for index, variant in enumerate(variants):
            paragraph = document.add_paragraph(style=None if is_box else "List Bullet")
            if is_box:
                box = f'<w:checkBox><w:checked w:val="{int(index == key)}"/></w:checkBox>'
                field = f"<w:fldChar {W}><w:ffData>{box}</w:ffData></w:fldChar>"
                paragraph.add_run()._r.append(parse_xml(field))
            elif index == key:
                paragraph._p.pPr.append(parse_xml(f"<w:rPr {W}><w:b/></w:rPr>"))
            paragraph.add_run(variant)
    document.save("heap.docx")
    assert usable("heap.docx") == QUIZ


@pytest.mark.parametrize(
    "patterns",
    [
        ("{n}. {q}", "\n- {v}", "\n- <mark>{v}</mark>"),
        ("{n}. {q}", "\n- {v}", "\n- =={v}=="),
        ("{n}. {q}", "\n{L}. {v}", "\n{L}. <b>{v}</b>"),
        ("{n}. {q}", "\n{L}. {v}", "\n{L}. <font color='red'>{v}</font>"),
        ("### {q}", "\n- {v}", "\n- __{v}__"),
        ("### {q}", "\n- {v}", "\n- *{v}*"),
        ("### {q}", "\n- {v}", "\n- {v} :white_check_mark:"),
        ("### {n}\ufe0f\u20e3 {q}", "\n1. [ ] {v}", "\n1. [x] {v}"),
        ("###{n}. {q} ###", "\n- {v}", "\n- **{v}**"),
        ('### <a name="q{n}"></a>{q}', "\n- {v}", None, "\nKey: {key}"),
        ("> [!question] {q}", "\n> {l}) {v}", None, "\n>> [!success]- Answer\n>> {key}"),
        ("### {q}", "\n- {l}) {v}", "\n- **{l}) {v} ← this one**"),
        ("**Q{n}.** {q}", "\n{L}. {v}", None, "\n**Answer {n}:** {KEY}"),
        ("# Question {n}\n{q}", "\n{L}) {v}", None, "\n# Answer {n}\nCorrect: {KEY}"),
        ("### Q{n}\nTopic: All\nLevel: Easy\nQuestion: {q}", "\n{L}) {v}", None, "\nKey: {KEY}"),
        ("1. {q}", "\n   1. {v}", "\n   1. **{v}**"),
        ("- {q}", "\n  - {v}", "\n  - **{v}**"),
        ("{n}\\. {q}", "\n{l}\\) {v}", "\n**{l}\\) {v}**"),
        ("### {q}", "\n{L}. {v}", None, "\n<!-- Answer: {KEY} -->"),
        ("### {q}", "\n{L}. {v}", None, '\n??? success "Answer"\n    {KEY}'),
        ("**{n}.** {q}\n", "{l}) {v} &nbsp; ", None, "\n**答案：**{KEY}"),
        ("**{n}.** {q}", "<br>{l}) {v}", None, "<br>**Answer:** {KEY}"),
        ("### {q}\n| | |\n|--|--|", "\n| {L} | {v} |", None, "\n\nAnswer: {KEY}"),
    ],
)
def test_markdown(patterns):
    assert usable(as_text(typed(*patterns))) == QUIZ


@pytest.mark.parametrize(
    "pattern",
    [
        "<details>\n<summary>{n}. {q}</summary>\n\n{answer}\n</details>",
        "<details><summary><b>{q}</b></summary>\n{answer}</details>",
        "**{n}. {q}**\n>! {answer} !<",
        "- {q}\n  - {answer}",
        "- **Q:** {q}\n  **A:** {answer}",
        "{n}. {q} <details><summary>Show</summary>{answer}</details>",
        "Q{n} {q}\nA{n} {answer}",
        "{n}. {q} ...... {answer}",
    ],
)
def test_open_questions(pattern):
    assert usable(as_text(typed(pattern))) == OPEN


def test_some_open_answers_have_bullets():
    text = typed("{n}. {q}\nAnswer: {answer}") + "\n" + typed("{n}. {q}\nAnswer: - {answer}")
    assert usable(as_text(text)) == OPEN * 2


def test_markup_that_a_question_is_about_stays():
    asked = "### 7. Which is bold?\na) <b>x</b>\nb) `**x**`\nc) __init__\nAnswer: a"
    quiz = typed("### {n}. {q}", "\n{l}) {v}", None, "\nAnswer: {key}")
    last = read_bank(Path(as_text(f"{quiz}\n{asked}"))).questions[-1]
    assert [variant.text for variant in last.variants][::2] == ["<b>x</b>", "__init__"]


def test_boxes_for_the_pupils_ticks_are_removed():
    assert read(as_text(typed("{n}. {q}", "\n{l}) (  ) {v}", None, "\nAnswer: {key}"))) == QUIZ


def test_a_bullet_before_a_number_is_no_minus():
    text = typed("{n}. {q}\n- {answer}") + "\n7. How many legs has an ant?\n- 6"
    assert usable(as_text(text)) == [*OPEN, ("How many legs has an ant?", ["6"], 0)]


def test_variants_on_one_line_among_open_answers_are_no_answer():
    text = typed("{q}\n{answer}") * 3 + "\nWhich flies?\na) Kiwi b) Swift c) Emu"
    assert ("Which flies?", ["a) Kiwi b) Swift c) Emu"], 0) not in usable(as_text(text))
    assert OPEN[1] in usable(as_text(text))


STATEMENTS = [
    ("Ice floats on water", ["True", "False"], 0),
    ("The sun is a planet", ["True", "False"], 1),
    ("Rome is older than New York", ["True", "False"], 0),
    ("Whales are a kind of fish", ["True", "False"], 1),
    ("Two is an odd number", ["True", "False"], 1),
    ("Bees make their own wax", ["True", "False"], 0),
]


@pytest.mark.parametrize(
    "pattern",
    [
        "{q} ({word})",
        "{q} → {word}",
        "{n}. {q} {initial}",
        "{n}) {q}: {word}",
        "({initial}) {q}",
        "{n}. ({initial}) {q}",
        "__{initial}__ {n}. {q}",
    ],
)
def test_statements_with_their_verdicts(pattern):
    lines = [
        pattern.format(n=n, q=q, word=words[key], initial=words[key][0])
        for n, (q, words, key) in enumerate(STATEMENTS, 1)
    ]
    assert usable(as_text("\n".join(lines))) == STATEMENTS


@pytest.mark.parametrize(
    ("text", "initials", "words"),
    [
        ("Il numero {} è pari.", "VF", ["Vero", "Falso"]),
        ("Czy liczba {} jest parzysta, proszę?", "TN", ["Tak", "Nie"]),
    ],
)
def test_initials_are_spelt_out_in_the_questions_language(text, initials, words):
    lines = [f"{text.format(n)} {initials[n % 2]}" for n in range(8)]
    assert usable(as_text("\n".join(lines))) == [(text.format(n), words, n % 2) for n in range(8)]


def test_verdicts_after_variants_make_no_statements():
    quiz = [
        (q, [*(f"It is {v}" for v in vs), f"It is not {vs[0]}", f"It is like {vs[1]}"], k)
        for q, vs, k in QUIZ
    ]
    blocks = [[q, *(f"{v} - {n == k}" for n, v in enumerate(vs))] for q, vs, k in quiz]
    assert usable(as_text("\n\n".join(map("\n".join, blocks)))) == quiz


def test_commas_between_labelled_variants_make_no_table():
    lines = [
        f"{q} " + ", ".join(f"{'ABC'[n]}: {v}{' ✔' * (n == key)}" for n, v in enumerate(vs))
        for q, vs, key in QUIZ
    ]
    assert usable(as_text("\n".join(lines))) == QUIZ


def test_an_open_answer_as_a_numbered_list_of_one():
    quiz = [(f"{q} ({n})", vs, key) for n in range(2) for q, vs, key in OPEN]
    text = "\n".join(f"{n}. {q}\n1. {vs[0]}" for n, (q, vs, _key) in enumerate(quiz, 2))
    assert usable(as_text(text)) == quiz


@pytest.mark.parametrize(
    "odd",
    [
        "7. Picture 3\nAnswer: Sweden",
        "7. Which is a fish?\nEel, Owl, Ant\nAnswer: Eel (it has gills)",
        "7. int x = 1;\n8. }\nWhat is x?\na) 1\nb) 2\nAnswer: a",
    ],
)
def test_a_question_that_has_lost_a_part_is_set_aside(odd):
    lines = [f"{n}. {q}\n{', '.join(vs)}\nAnswer: {vs[k]}" for n, (q, vs, k) in enumerate(QUIZ, 1)]
    assert usable(as_text("\n\n".join([*lines, odd]))) == QUIZ


def test_an_arrow_before_each_last_line_marks_no_variant():
    text = typed("{n}. {q}\nIts letters are those of {answer}\n→ {answer}")
    assert [found[1:] for found in read(as_text(text))] == [([v[key]], 0) for _q, v, key in QUIZ]


@pytest.mark.parametrize("place", [1, 3])
def test_an_unlabelled_variant_that_every_question_has_stays(place):
    quiz = [
        (q, [*vs[:place], "None of these", *vs[place:]], n % 4)
        for n, (q, vs, _k) in enumerate(QUIZ * 2)
    ]
    blocks = [[q, *(v + " *" * (n == key) for n, v in enumerate(vs))] for q, vs, key in quiz]
    assert usable(as_text("\n\n".join(map("\n".join, blocks)))) == quiz


def test_a_digit_before_its_verdict_is_no_label():
    quiz = [*QUIZ, ("How many legs has an ant?", ["8", "6", "4"], 1)]
    blocks = [[q, *(f"{v} - {n == key}" for n, v in enumerate(vs))] for q, vs, key in quiz]
    rows = [";".join(block) for block in blocks]
    assert usable(as_text("\n".join(rows))) == quiz


def test_a_question_with_the_bullet_of_its_variants():
    blocks = [
        [q, *(f"**{v}**" if n == key else v for n, v in enumerate(vs))] for q, vs, key in QUIZ
    ]
    assert usable(as_text("\n\n".join("* " + "\n * ".join(block) for block in blocks))) == QUIZ


def test_a_numbered_heading_above_the_first_questions_number():
    blocks = [
        f"DAY {n // 3 + 1}\n" * (n % 3 == 0)
        + f"Q{n % 3 + 1}\n{q}\n\n"
        + "\n".join([*vs, f"ANSWER: {vs[key]}"])
        for n, (q, vs, key) in enumerate(QUIZ * 2)
    ]
    assert usable(as_text("\n\n".join(blocks))) == QUIZ * 2


def write_blocks(number, label, mark, below="", heading=""):
    blocks = []
    for n, (q, vs, key) in enumerate(QUIZ * 2):
        lines = [(mark if i == key else "{}").format(label + v) for i, v in enumerate(vs)]
        above = heading.format(n // 4 + 1) * (n % 4 == 0) + number.format(n + 1) + q
        blocks.append("\n".join([above, *lines]) + below.format(n))
    return as_text("\n\n".join(blocks))


@pytest.mark.parametrize(
    "habits",
    [
        ("### {}. ", "", "{} *"),
        ("#{} ", "- ", "**{}**"),
        ("{}) ", "- ", "*{}"),
        ("{}. ", "", "{} *", "\nExplanation: see page {}"),
        ("{}. ", "", "{} *", "\nSource: an atlas, page {}"),
        ("", "• ", "{} *", "", "Round {}\n"),
        ("", "- ", "{} *", "", "PART {}: THINGS\n"),
    ],
)
def test_no_heading_remark_or_sign_ends_on_a_card(habits):
    assert usable(write_blocks(*habits)) == QUIZ * 2


def test_a_lettered_key_to_unlabelled_truths():
    text = "\n".join(
        f"{n}. {q}.\nTrue\nFalse\nAnswer: {'AB'[key]}) {words[key]}"
        for n, (q, words, key) in enumerate(STATEMENTS, 1)
    )
    assert usable(as_text(text)) == [(f"{q}.", words, key) for q, words, key in STATEMENTS]


def test_a_title_does_not_make_up_for_a_lost_question():
    blocks = ["\n".join([q, *vs]) for q, vs, _key in QUIZ]
    keys = [f"{n}. {'ABC'[key]}" for n, (_q, _vs, key) in enumerate([*QUIZ, QUIZ[0]], 1)]
    text = "\n\n".join(["Quiz\nChoose one answer.", *blocks, "\n".join(["Answers", *keys])])
    with pytest.raises(NoKeyError):
        read_bank(Path(as_text(text)))


@pytest.mark.parametrize(("side", "is_icon"), [(16, True), (300, False)])
def test_an_icon_at_every_question_is_no_picture(side, is_icon):
    document = docx.Document(as_word(typed("{n}. {q}", "\n{l}) {v}", "\n{l}) {v} *")))
    for paragraph in (each for each in document.paragraphs if "?" in each.text):
        paragraph.add_run().add_picture(io.BytesIO(picture_bytes(size=(side, side))))
    document.save("heap.docx")
    bank = read_bank(Path("heap.docx"))
    assert [not question.picture for question in bank.questions] == [is_icon] * len(QUIZ)
    assert any("Skipped 6 icons" in note for note in bank.notes) is is_icon


def test_a_word_with_its_reading_above_it_is_kept():
    document = docx.Document(as_word(typed("{n}. {q}", end="\nAnswer: {answer}")))
    ruby = (
        "<w:rt><w:r><w:t>とり</w:t></w:r></w:rt><w:rubyBase><w:r><w:t>鳥</w:t></w:r></w:rubyBase>"
    )
    document.paragraphs[1]._p.append(parse_xml(f"<w:r {W}><w:ruby>{ruby}</w:ruby></w:r>"))
    document.save("heap.docx")
    assert read("heap.docx")[0][1] == ["Kiwi鳥"]
