"""Running text is read by what the whole file repeats, and what does not fit is left over."""

import json
from pathlib import Path

import docx
import pytest
from docx.enum.text import WD_COLOR_INDEX
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import RGBColor
from openpyxl.styles import PatternFill

from deckforge.dealing.left_over import LeftOver, Reason, describe_first
from deckforge.model.errors import UnreadableFileError
from deckforge.workbook.reading import read_bank
from deckforge.workbook.refusal import NoKeyError
from tests.workbook.sheets import workbook
from tests.workbook.test_heap_layouts import OPEN, QUIZ, as_text, as_word, read, typed

W = nsdecls("w")
SPOILER = "\n<details><summary>More</summary>\n%s\n</details>"
NUMBERED = ("{n}. {q}", "\n{l}) {v}", None, "\nAnswer: {key}")


def usable(path):
    questions = read_bank(Path(path)).questions
    return [
        (q.text.text, [variant.text for variant in q.variants], q.correct)
        for q in questions
        if not q.unfit and q.correct is not None
    ]


def in_alphabet(letters, question, variant, end):
    return "\n".join(
        question.format(n=n, q=text)
        + "".join(
            variant.format(l=letter, v=v) for letter, v in zip(letters, variants, strict=True)
        )
        + end.format(key=letters[key])
        for n, (text, variants, key) in enumerate(QUIZ, 1)
    )


@pytest.mark.parametrize(
    "patterns",
    [
        ("абв", "{n}. {q}", "\n{l}) {v}", "\nОтвет: {key}"),
        ("АБВ", "Задание {n}\n{q}", "\n{l}. {v}", "\nВерно будет {key}"),
        ("АБВ", "{q}", " {l}) {v}", "\n{key}"),
        ("АВС", "{n}. {q}", "\n{l}) {v}", "\nОтвет: {key}"),  # Cyrillic, typed for A, B, C
        ("αβγ", "{n}. {q}", "\n{l}. {v}", "\nΣωστό είναι: {key}"),
        ("أبج", "{n}- {q}", "\n{l}- {v}", "\nAnswer: {key}"),
        ("ABC", "{n}、{q}", "\n{l}、{v}", "\n正确答案：{key}"),
        ("ABC", "第{n}题 {q}\n", "{l}．{v}  ", "\n【答案】{key}"),
        ("ABC", "Câu {n}: {q}", "\n（{l}）{v}", "\n={key}"),
        (
            "ABC",
            "[{n}] {q}",
            "\n{l} {v}",
            "\n({key}) - Most people know this well enough, or did once.",
        ),
    ],
    ids=str,
)
def test_labels_counters_and_keys_in_any_language(patterns):
    assert read(as_text(in_alphabet(*patterns))) == QUIZ


def test_a_list_of_keys_in_cyrillic():
    text = (
        in_alphabet("абв", "{n}. {q}", "\n{l}) {v}", "") + "\nОтветы\n1-в, 2-а, 3-б, 4-в, 5-а, 6-б"
    )
    assert read(as_text(text)) == QUIZ


def test_a_latin_b_among_cyrillic_keys_could_be_second_or_third():
    text = in_alphabet("АБВ", "{n}. {q}", "\n{l}) {v}", "\nОтвет: {key}")
    assert usable(as_text(text.replace("Ответ: В", "Ответ: B", 1))) == QUIZ[1:]


def test_initials_are_no_labels():
    odd = "7. Who wrote Onegin?\nА. Пушкин\nН. Гоголь\nВ. Жуковский\nAnswer: А. Пушкин"
    assert usable(as_text(typed(*NUMBERED) + odd))[-1][1][::2] == ["А. Пушкин", "В. Жуковский"]


LAYOUTS = [
    ("{n}. {q}", "\n{l}) {v}", "\n{l}) {v} R"),
    ("{n}. {q}", "\n{l}) {v}", "\n{l}) {v} €"),
    ("{n}. {q}", "\n{l}) {v}", "\n{l}) {v} (checked)"),
    ("{n}. {q}", "\n{l}) {v}", "\n{l}) {v} <--"),
    ("{n}. {q}", "\n{l}) {v}", "\n{l}) {v} ✓ (correct)"),
    ("{n}. {q}", "\n{l}) {v}", "\n{l}) **{v}** §"),
    ("{n}. {q}", "\n{l}) {v}", "\n+{l}) {v}"),
    ("{n}. {q}", "\n{d}) {v}", "\n+{d}) {v}"),
    ("{q}", "\n{v}", "\n!{v}"),
    ("?{q}", "\n= {v}", "\n+ {v}"),
    ("%# {q} #%\n", "\n%$ {v} $%", "\n%@ {v} @%"),
    ("{q}\n", "\n- {v}", "\n- **_{v}_**"),
    ("{q}", "\n====\n{v}", "\n====\n#{v}", "\n++++"),
    ("<question>{q}", "\n<variant>{v}", "\n<variant>{v}*"),
    ("{q}", "\n-: {v}", "\n+: {v}"),
    ("{n}\n{q}", "\n{l}) {v}", None, "\n{i}"),
    ("{q}", "\n{d}. {v}", None, "\ncorrect answer: {i}."),
    ("{n}. {q}\n1 point\nSelect one:", "\n{l}. {v}", None, "\nView answer\nAnswer: Option {KEY}"),
    ("Question {n}: START\n{q}\nQuestion {n}: END", "\n{l}) {v}", None, "\nAnswer: {key}"),
    ("{n}. {q}", "\n{l}.\n{v}", None, "\nANS: {KEY} PTS: 1 DIF: Easy"),
    ("{n}. {q}", "\n{L}. {v}", None, "\nAnswer: {KEY}. {answer}, as any atlas or handbook shows."),
    ("{n}. {q}", "\n{L}. {v}", None, "\n(Answer: {KEY})"),
    ("Q{n}) Question: {q}", "\n{L}. {v}", None, "\n✅ Correct answer: ✅ {KEY}) {answer}"),
    ("Q{n}. {q}\n", "\n- [ ] {v}", "\n- [x] {v}", "\nAnswer: {KEY}"),
    ("Q{n}. {q}\n", "\n- [ ] {v}", None, "\nAnswer: {KEY}"),
    ("{q}", "\n- {v}", None, "\n* Correct answer: {answer}"),
    ("{n}. {q}", "\n{l}) {v}", None, SPOILER % "Answer: {KEY}" + SPOILER % "It is {answer}."),
    ("{n}. {q} ( {KEY} )", "\n{L}. {v}"),
    ("Spørsmålet: {q}", "\n{l}) {v}", None, "\nFasiten: {answer}"),
    ("{q}", "\n{l}) {v}", None, "\nAnswer: {key}\nA hint for question {n}, in a line."),
    ("#### Q{n}. {q}\n", "\n- [ ] `{v}`", "\n- [x] `{v}`", "\n\n[Source](https://example.org/{n})"),
    ("### **{n}. {q}", "\n- {L}) {v}", None, "\n- **Correct Answer:** {KEY}) {answer}"),
    ("## {n}. {q}", "\n{L}. {v}", None, "\n\n> Answer: {KEY}"),
    ("{n}. {q}", "\n- {L}. {v}", None, "\n<details><summary>Show</summary>\n{KEY}\n</details>"),
    (
        "{n}. {q}",
        "\n- {L}: {v}",
        None,
        "\n<details><summary>Answer</summary>\n<p>\n\n#### Answer: {KEY}\n\nSo.\n</p>\n</details>",
    ),
]


@pytest.mark.parametrize("gap", ["\n", ""])
@pytest.mark.parametrize("patterns", LAYOUTS, ids=str)
def test_what_every_question_repeats(patterns, gap):
    assert usable(as_text(typed(*patterns, gap=gap))) == QUIZ


@pytest.mark.parametrize(
    "pattern",
    [
        "Spørsmålet: {q}\nFasiten: {answer}",
        "{n}. {q} **{answer}**",
        "{n}, {q} {answer}",
        "{n}. {q}\nAnswer: {key}) {answer}",
        "Category: Any\nQuestion: {q}\nAnswer: #{answer}#\nRegexp: (x|y)",
        "Вопрос {n}:\n{q}\n\nОтвет:\n{answer}\n\nКомментарий:\nТак и есть.\n\nАвтор:\nНекто",
        "{n}. {q}\nAnswer: {answer} (also accept {n})",
        "{n}. {q}\nAnswer: {answer} Explanation: so it is.",
        "**Q{n}: {q}**\n<details>\n<summary>Answer</summary>\n{answer}\n</details>",
    ],
)
def test_open_questions(pattern):
    assert usable(as_text(typed(pattern))) == OPEN


def test_what_follows_an_answer_is_kept_beside_it():
    text = "1. Who?\nAnswer: Augustus (accept Octavian)\n2. Why?\nAnswer: So. Explanation: It is."
    first, second = read_bank(Path(as_text(text))).questions
    assert (first.detail("accepted").text, second.detail("explanation").text) == (
        "Octavian",
        "It is.",
    )


def test_a_trivia_bot_may_take_several_answers():
    assert read(as_text(typed("{q}*{answer}", gap="") + "Who?*Bo*Robert"))[-1][1] == ["Bo / Robert"]


@pytest.mark.parametrize(
    ("lines", "question", "variants"),
    [
        (
            "7. Who?\na) Ann, who came by the train to live at the\nGreen Gables\nb) Bo\nc) Cy",
            "Who?",
            ["Ann, who came by the train to live at the Green Gables", "Bo", "Cy"],
        ),
        ("7. Who? a) Ann\nb) Bo\nc) Cy", "Who?", ["Ann", "Bo", "Cy"]),
        ("7. Who?\na) Ann\tc. Cy\nb) Bo", "Who?", ["Ann", "Bo", "Cy"]),
        (
            "7. What is x?\nanswer = 5\nx = f(answer);\na) 1\nb) 2\nc) 3",
            "What is x?\nanswer = 5\nx = f(answer);",
            [*"123"],
        ),
        (
            "What is shown?\n\n```sh\n# a) b\n\n1. ls\n```\n\na) 1\nb) 2\nc) 3",
            "What is shown?\n# a) b\n1. ls",
            [*"123"],
        ),
        (
            "7. Of these:\n1. Ice floats.\n2. Lead floats.\na) 1 is true\nb) 2 is\nc) None is",
            "Of these:\n1. Ice floats.\n2. Lead floats.",
            ["1 is true", "2 is", "None is"],
        ),
    ],
)
def test_a_question_or_variant_of_several_lines_stays_whole(lines, question, variants):
    text = f"{typed(*NUMBERED)}\n{lines}\nAnswer: b\n"
    assert usable(as_text(text)) == [*QUIZ, (question, variants, 1)]


@pytest.mark.parametrize(
    "odd",
    [
        "7. Who?\nb) Bo\nc) Cy\nd) Di\nAnswer: b",
        "7. Who?\na) Ann\nBo\nc) Cy\nd) Di\nAnswer: a",
        "7. Who?\na) Ann\nb) Bo\nc) Cy of\nGreen Gables\nAnswer: c",
        "7. Who?\na) Ann\nb) Bo\nAnswer: a\nc) Cy",
        "7. Who?\nA. Ann\nB. Bo\nC. CyD. Di\nAnswer: a",
        "7. Who?\na) Ann\nb) Bo\nc) Cy 8. And who was it that came next?\nAnswer: a",
        "7. Who?\na) Ann Answer: b\nb) Bo\nc) Cy\nAnswer: a",
        "7. Who?\na) Ann\nb) Bo\nc) Cy\nAnswer: a) Cy",
        "7. Who?\na) Ann\nb) Bo\nc) Cy\nAnswer: A. Ann C. Cy",
        "7. Who?\na) Ann\nb) Bo\nc) Cy\nAnswer: a) Ann and Cy",
        "7. Who?\na) Ann\nb) Bo\nc) Cy\nAC",
        "7. Who is this?\n![](ann.png)\na) Ann\nb) Bo\nc) Cy\nAnswer: a",
        "7. What shows?\nfor x in y:\n    f(x)\nf(y)\na) 1\nb) 2\nc) 3\nAnswer: a",
        "7. Which runs?\n- [x] A\n```\nf()\n```\n- [ ] B\n```\ng()\n```\n- [ ] None",
        "7. Who?\na) Ann\nb) Bo\nc) Cy Question 8:\nAnswer: a",
        "7. Who?\na) Ann\nb) Bo\nc) Cy 8. Name the next one\nAnswer: a",
        "7. Who? a. Ann; b. Bo; c. Cy; d Di\nAnswer: a",
        "7. Who?\nAnswer: ………",
        "7. Who?\nAnswer: Ann || Bo || Cy",
        "7. Who?\na) Ann\nAsk about this\nb) Bo\nc) Cy\nAnswer: a",
        "7. Who? Pick A: Ann Pick B: Bo\nAnswer: B since it is so",
        "7. Who came?\nAnswer: These three:\nAnn\nBo\nCy",
        "Ann has three apples.\nHow many are left?\na) 1\nb) 2\nc) 3\nAnswer: a",
        f"Read this for questions 7-8. {'Ann went home. ' * 20}\n7. Who went?\nAnswer: Ann",
    ],
)
def test_what_does_not_fit_is_left_over(odd):
    assert usable(as_text(f"{typed(*NUMBERED)}\n{odd}\n")) == QUIZ


def test_a_marked_test_copied_from_a_course_site():
    head = "Question {n}\nCorrect\nMark 1.00 out of 1.00\nFlag question\n{q}\nSelect one:"
    end = "\nFeedback\nThe correct answer is: {answer}"
    text = typed(head, "\n{l}. {v}", "\n{l}. {v} Correct", end)
    text = text.replace("1\nCorrect", "1\nIncorrect").replace("Kiwi Correct", "Kiwi")
    assert usable(as_text(text.replace("Swift", "Swift Incorrect"))) == QUIZ


def test_the_foot_of_a_page_is_not_the_rest_of_a_variant():
    text = typed(*NUMBERED) * 2
    for page, variant in enumerate(("Swift", "Lima", "Rhine")):
        text = text.replace(f"a) {variant}", f"a) {variant}\nPage {page}", 1)
    assert usable(as_text(text)) == QUIZ[3:] + QUIZ


def test_an_open_question_may_be_wrapped():
    text = typed("Question {n}:\n{q}\n\nAnswer:\n{answer}")
    odd = (
        "Question 7:\nAnn came.\nBo came.\nCy came.\nDi came.\nEd came.\nWho was last?\nAnswer:\nEd"
    )
    assert usable(as_text(f"{text}\n{odd}"))[-1][:2] == (" ".join(odd.split("\n")[1:7]), ["Ed"])


@pytest.mark.parametrize("pattern", ["{q}|{answer}|", "{answer}|{q}"])
def test_pairs_between_bars(pattern):
    assert read(as_text(typed(pattern, gap="") * 2)) == OPEN * 2


def test_a_note_s_id_is_not_its_question():
    notes = typed("0000000{n}-023b-4a40-a7d9-03d4b2548b72|{q}|{answer}", gap="")
    assert read(as_text(f"#separator:Pipe\n{notes}")) == OPEN


@pytest.mark.parametrize(
    ("gap", "whole", "broken"),
    [
        ("", "\nB\nWho wrote", "\nB Who wrote"),
        ("", "Who wrote Hamlet?", "Who wrote\nHamlet?"),
        ("\n", "Who wrote Hamlet?", "Who wrote\nHamlet?"),
    ],
)
def test_a_question_that_may_have_lost_its_beginning_is_left_over(gap, whole, broken):
    text = typed("{q}", "\n{v}", None, "\n{KEY}", gap=gap)
    found = usable(as_text(text.replace(whole, broken) + gap + text))
    assert all(question in QUIZ for question in found)
    assert len(found) >= 2 * len(QUIZ) - 2


def test_a_lost_option_does_not_shift_the_key():
    text = typed("Question: {q}", "\nOption {L}: {v}", None, "\nCorrect answer: {KEY}")
    assert usable(as_text(text.replace("?\nOption A: Rhine", "? Option A: Rhine"))) == [
        *QUIZ[:2],
        *QUIZ[3:],
    ]


@pytest.mark.parametrize("key", ["a) Shakespear", "a) Marlowe and Milton", "A. Marlowe B. Milton"])
def test_words_that_name_another_variant_than_their_letter(key):
    text = typed("{n}. {q}", "\n{l}) {v}", None, "\nAnswer: {key}) {answer}") * 2
    found = usable(as_text(text.replace("Answer: c) Shakespeare", f"Answer: {key}", 1)))
    assert found == QUIZ[:3] + QUIZ[4:] + QUIZ


def test_answers_of_several_lines_get_a_way_out_that_works():
    lines = "\n{answer} is what the books say of it, and they have all been"
    lines += "\nAt pains on {answer}\nTo say {answer} so."
    with pytest.raises(NoKeyError, match="put “Answer:” before them"):
        read(as_text(typed("{q}" + lines)))
    found = usable(as_text(typed("{q}\nAnswer:" + lines)))
    assert [variants[0].endswith(" so.") for _, variants, _ in found] == [True] * 6


def test_a_story_above_each_question_is_not_cut_off():
    story = "Someone has travelled far and wide, and has come home with question {n}.\n\n{q}"
    with pytest.raises(NoKeyError, match="which of its lines"):
        read(as_text(typed(story, "\n{l}) {v}", None, "\nAnswer: {key}")))


def test_keys_above_their_questions_are_not_given_to_the_ones_before():
    with pytest.raises(NoKeyError, match="which of its lines"):
        read(as_text(typed("Answer: {key}\n{n}. {q}", "\n{l}) {v}")))


@pytest.mark.parametrize("digits", ["112233", "121212", "135135"])
def test_levels_below_the_variants_are_no_keys(digits):
    blocks = ("\n".join([q, *vs, digit]) for (q, vs, _), digit in zip(QUIZ, digits, strict=True))
    with pytest.raises(NoKeyError):
        read(as_text("\n".join(blocks)))


def test_a_sign_that_always_ends_the_list_is_no_mark():
    with pytest.raises(NoKeyError):
        read(as_text(typed("{n}. {q}", "\n{l}) {v}", None, " #")))


def test_a_long_text_is_refused_by_its_beginning():
    with pytest.raises(UnreadableFileError, match="first 5,000 lines"):
        read(as_text("The king went home and slept until the morning.\n" * 21_000))


def test_questions_above_the_first_heading_have_the_file_s_name():
    text = "\n".join(f"{heading}\n{typed(*NUMBERED)}" for heading in ("", "## Art", "## Sport"))
    questions = read_bank(Path(as_text(text))).questions
    assert [question.category.text for question in questions[::6]] == ["heap", "Art", "Sport"]


def test_skipped_text_is_quoted():
    draft = read_bank(Path(as_word("No phones, please.\n\n" + typed(*NUMBERED))))
    assert "in paragraph 1: “No phones, please.”." in draft.notes[-1]


STYLES = {
    "colour": lambda font: setattr(font.color, "rgb", RGBColor(200, 0, 0)),
    "highlighting": lambda font: setattr(font, "highlight_color", WD_COLOR_INDEX.YELLOW),
    "underlining": lambda font: setattr(font, "underline", True),
    "italics": lambda font: setattr(font, "italic", True),
}


def styled(style, is_styled):
    document = docx.Document()
    for n, (text, variants, key) in enumerate(QUIZ):
        document.add_paragraph(f"{n + 1}. {text}")
        for index, variant in enumerate(variants):
            font = document.add_paragraph().add_run(f"{'abc'[index]}) {variant}").font
            font.color.rgb = RGBColor(60, 60, 60 + 10 * index)
            if is_styled(n, index == key):
                style(font)
    document.save("heap.docx")
    return "heap.docx"


@pytest.mark.parametrize("name", STYLES)
def test_a_style_on_one_variant_of_each_question_is_its_mark(name):
    path = styled(STYLES[name], lambda _n, is_right: is_right)
    assert read(path) == QUIZ
    assert f"marked by {name}" in read_bank(Path(path)).notes[0]


def test_a_style_in_a_few_questions_is_no_mark():
    with pytest.raises(NoKeyError):
        read(styled(STYLES["colour"], lambda n, is_right: is_right and n < 3))


def test_a_second_colour_leaves_its_question_over():
    document = docx.Document(path := styled(STYLES["colour"], lambda _n, is_right: is_right))
    document.paragraphs[1].runs[0].font.color.rgb = RGBColor(0, 160, 0)
    document.save(path)
    assert usable(path) == QUIZ[1:]


def test_a_shaded_cell_of_a_word_table_is_marked():
    document = docx.Document()
    table = document.add_table(0, 4)
    for texts, key in [(["Question", *"ABC"], None), *(([q, *vs], k + 1) for q, vs, k in QUIZ)]:
        for index, (cell, text) in enumerate(zip(table.add_row().cells, texts, strict=True)):
            cell.text = text
            if index == key:
                cell._tc.get_or_add_tcPr().append(parse_xml(f'<w:shd {W} w:fill="92D050"/>'))
    document.save("heap.docx")
    assert read("heap.docx") == QUIZ


def test_a_tick_in_wingdings_is_a_tick():
    document = docx.Document(as_word(typed("{n}. {q}", "\n{l}) {v}", "\n{l}) {v} ")))
    for paragraph in (each for each in document.paragraphs if each.text.endswith(" ")):
        paragraph.add_run()._r.append(parse_xml(f'<w:sym {W} w:font="Wingdings" w:char="F0FC"/>'))
    document.save("heap.docx")
    assert read("heap.docx") == QUIZ


@pytest.mark.parametrize(
    "cell",
    ["A．{}   B．{}\nC．{}", "（A）{} （B）{} （C）{}", "а) {} б) {} в) {}", "A.{} B.{} C.{}"],
)
def test_other_labels_in_one_cell_of_a_sheet(cell):
    rows = [[text, cell.format(*variants), "ABC"[key]] for text, variants, key in QUIZ]
    assert read(workbook([["question", "answers", "correct"], *rows])) == QUIZ


def test_a_name_with_a_sign_is_no_mark():
    rows = [["C++", "Go", "Ada"], ["Go", "C++", "Ada"], ["Go", "Ada", "C++"]] * 2
    blocks = (f"{n}. Which?\na) {a}\nb) {b}\nc) {c}" for n, (a, b, c) in enumerate(rows, 1))
    with pytest.raises(NoKeyError):
        read(as_text("\n".join(blocks)))


def test_an_empty_item_of_a_word_list_keeps_its_letter():
    document = docx.Document()
    for text, variants in (("Who?", ["Ann", "", "Cy", "Di"]), ("Why?", ["So", "No", "Lo"])):
        document.add_paragraph(text)
        for variant in variants:
            document.add_paragraph(variant, "List Bullet")
        document.add_paragraph("Answer: c")
    document.save("heap.docx")
    assert [variants[key] for _text, variants, key in usable("heap.docx")] == ["Cy", "Lo"]


def listed(items, *levels):
    """A Word file of (level, text), in one list whose levels have these (format, start)."""
    document = docx.Document()
    numbering = document.part.numbering_part.element
    own = "".join(
        f'<w:lvl w:ilvl="{n}"><w:start w:val="{start}"/><w:numFmt w:val="{kind}"/></w:lvl>'
        for n, (kind, start) in enumerate(levels)
    )
    numbering.insert(0, parse_xml(f'<w:abstractNum {W} w:abstractNumId="90">{own}</w:abstractNum>'))
    numbering.append(parse_xml(f'<w:num {W} w:numId="90"><w:abstractNumId w:val="90"/></w:num>'))
    for level, text in items:
        paragraph = document.add_paragraph(text, "Heading 2" if level == "heading" else None)
        if isinstance(level, int):
            item = f'<w:numPr {W}><w:ilvl w:val="{level}"/><w:numId w:val="90"/></w:numPr>'
            paragraph._p.get_or_add_pPr().append(parse_xml(item))
    document.save("heap.docx")
    return "heap.docx"


@pytest.mark.parametrize(
    ("question", "variant", "kinds"),
    [
        (0, 1, ["bullet", "bullet"]),
        (1, 2, ["decimal", "decimal", "lowerLetter"]),
        ("heading", 0, ["bullet"]),
        (0, None, ["bullet"]),
    ],
)
def test_the_levels_of_a_word_list(question, variant, kinds):
    items = []
    for text, variants, key in QUIZ:
        marked = [each + " *" * (index == key) for index, each in enumerate(variants)]
        items += [(question, text), *((variant, each) for each in marked)]
    assert read(listed(items, *((kind, 1) for kind in kinds))) == QUIZ


def test_a_word_list_goes_on_from_a_typed_label():
    items = [(None, "1. Who?"), (None, "A. Ann"), (0, "Bo"), (0, "Cy"), (None, "Answer: B")]
    assert read(listed(items, ("upperLetter", 2))) == [("Who?", ["Ann", "Bo", "Cy"], 1)]


def test_bold_that_a_tracked_change_took_off_is_no_mark():
    document = docx.Document(as_word(typed("{n}. {q}", "\n{l}) {v}", "\n{l}) {v}*")))
    change = f'<w:rPrChange {W} w:id="1" w:author="A"><w:rPr><w:b/></w:rPr></w:rPrChange>'
    document.paragraphs[1].runs[0]._r.get_or_add_rPr().append(parse_xml(change))
    document.save("heap.docx")
    assert read("heap.docx") == QUIZ


def test_the_keys_of_another_test_are_not_given_to_this_one():
    keys = " ".join(f"{n}a" for n in range(21, 27))
    with pytest.raises(NoKeyError, match="list of keys"):
        read(as_text(f"{typed(*NUMBERED[:2])}\nAnswers: {keys}"))


def test_variants_that_share_the_marks_are_all_right():
    (question,) = read_bank(Path(as_text("Who? {~%50%Ann ~%50%Bo ~%-100%Cy}"))).questions
    assert [mark.chosen for mark in question.marks] == [(0, 1)]


def test_numbers_typed_before_gift_questions_are_taken_off():
    assert read(as_text(typed("{n}. {q} {{={answer}}}"))) == OPEN


def test_an_exported_anki_card_repeats_its_front():
    cards = typed('{q}\t"{q}\n\n<hr id=""answer"">\n\n{answer}"', gap="")
    assert read(as_text(f"#separator:tab\n#html:true\n{cards}")) == OPEN


def test_gift_categories_need_no_blank_lines():
    text = "$CATEGORY: Arts\n$CATEGORY: Arts/Film\nWho? {=Bo}\n$CATEGORY: Sport\nWhy? {=So}\n"
    questions = read_bank(Path(as_text(text))).questions
    assert [(q.category.text, q.text.text) for q in questions] == [
        ("Film", "Who?"),
        ("Sport", "Why?"),
    ]


@pytest.mark.parametrize(
    "key",
    [
        "{n} → {KEY}",
        "| {n} | {KEY} |",
        "**{n}. Answer: {KEY}**\nSo it is.\nLook it up.",
        "Question {n}\nAnswer: {KEY}) {answer}",
        "{n}. {KEY} - It is in any book that one cares to open.",
    ],
)
def test_a_list_of_keys_may_explain_them(key):
    assert usable(as_text(f"{typed(*NUMBERED[:2])}\nAnswer key\n{typed(key)}")) == QUIZ


@pytest.mark.parametrize("pattern", ["3, 1, 2, 3, 1, 2\n\n{}", "{}\nAnswers: c a b c a b"])
def test_a_row_of_keys_above_or_below_all_the_questions(pattern):
    assert read(as_text(pattern.format(typed(*NUMBERED[:2])))) == QUIZ


@pytest.mark.parametrize("row", ["c, a, b, c, a", "1, 1, 2, 2, 3, 3", "1, 2, 1, 2, 1, 2"])
def test_a_row_that_does_not_fit_gives_no_keys(row):
    with pytest.raises(NoKeyError, match="list of keys"):
        read(as_text(f"{row}\n\n{typed(*NUMBERED[:2])}"))


def test_many_numbers_above_the_variants_are_keys():
    assert read(as_text(typed("{q}\n{i}", "\n{v}", gap="") * 2)) == QUIZ * 2


@pytest.mark.parametrize(("question", "variant"), [("\t", ""), ("", "  ")])
def test_indents_part_questions_that_do_not_ask(question, variant):
    text = typed(question + "{q}", f"\n{variant}{{v}}", f"\n{variant}{{v}}*", gap="")
    text = text.replace("Peru?", "Peru").replace("Tin\n", f"Tin\n{variant}Zinc\n")
    assert usable(as_text(text))[1] == ("What is the capital of Peru", *QUIZ[1][1:])


def test_a_letter_for_each_question_s_kind_is_no_variant():
    assert read(as_text(typed("m\n{q}", "\n{v}", "\n{v}*", gap=""))) == QUIZ


def test_one_list_gets_no_offer():
    with pytest.raises(NoKeyError) as refusal:
        read(as_text("Who?\nAnn came\nBo left\nCy stayed"))
    assert not refusal.value.offers


def test_a_program_pasted_into_word():
    items = [{"question": q, "options": vs, "answer": vs[k]} for q, vs, k in QUIZ]
    code = f"def quiz():\n    score = 0\n    questions = {json.dumps(items, indent=4)}\n    run()"
    assert read(as_word(code)) == read(as_text(code)) == QUIZ


def test_names_with_a_colon_head_unlabelled_blocks():
    blocks = typed("{q}", "\n{v}", None, "\n{answer}", gap="")
    path = as_text(">\n".join(f"{name}:\n{blocks}" for name in ("Art", "Sport", "Old times")))
    assert read(path) == QUIZ * 3
    assert read_bank(Path(path)).questions[-1].category.text == "Old times"


def test_bullets_below_typed_variants_explain():
    items = [(None, line) for line in typed("{n}. {q}", "\n{l}) {v}", "\n{l}) {v}*").splitlines()]
    items[4:4] = [(0, "It has small wings."), (0, "It runs well.")]
    assert read(listed(items, ("bullet", 1))) == QUIZ


def test_true_and_false_at_once_is_no_answer():
    assert usable(as_text("So? {TRUE\nFALSE}\n\nWho? {=Bo}")) == [("Who?", ["Bo"], 0)]


def test_a_markdown_table_of_keys():
    keys = "| Q | Answer | Why |\n|---|---|---|\n" + typed(
        "| {n} | {KEY} | {answer} it is |", gap=""
    )
    assert usable(as_text(f"{typed(*NUMBERED[:2])}\n## Answers\n\n{keys}")) == QUIZ


def test_an_answer_in_a_list_of_keys_stays_whole():
    keys = typed("{n}. It is the one that\nwe call {answer}")
    found = usable(as_text(f"{typed('{n}. {q}')}\nAnswer key\n{keys}"))
    assert [answer for _, answer, _ in found] == [
        [f"It is the one that we call {a}"] for _, (a,), _ in OPEN
    ]


def test_a_list_of_keys_that_repeats_the_questions_does_not_answer_with_them():
    asked, again = typed("{n}. Name number {n}."), typed("{n}. Name number {n}.\n{answer}")
    with pytest.raises(NoKeyError):
        read(as_text(f"{asked}\nAnswer key\n{again}"))


def test_short_answer_heads_questions():
    more = typed("{n}. Say more of {answer}.").replace("1.", "7.")
    assert usable(as_text(f"{typed('{n}. {q}')}\nShort answer\n{more}\n9. Who?\nAnswer: Bo")) == [
        ("Who?", ["Bo"], 0)
    ]


def test_a_question_with_far_more_variants_than_the_rest_is_two():
    odd = "13. Who?" + "".join(f"\n{letter}) {letter * 3}" for letter in "abcdef") + "\nAnswer: a"
    assert usable(as_text(typed(*NUMBERED) * 2 + odd)) == QUIZ * 2


def test_a_link_on_every_anki_note_is_no_answer():
    notes = typed('{q}\t{answer}<br><a href="https://example.org/{n}">See more</a>', gap="")
    assert read(as_text(notes)) == OPEN


def test_numbers_without_a_stop_are_taken_off_where_they_count_on():
    text = typed("{n} {q}", "\n{l}) {v}", None, "\nAnswer: {key}", gap="")
    text = text.replace("2 What", "2What").replace("4 Who", "4.- Who")
    extra = "12 Angry Men is what?\na) Film\nb) Song\nc) Game\nAnswer: a\n"
    assert read(as_text(text + extra)) == [
        *QUIZ,
        ("12 Angry Men is what?", ["Film", "Song", "Game"], 0),
    ]


@pytest.mark.parametrize(
    "words", [("Вопрос", "Ответ", "Источник", "Автор"), ("Question", "Answer", "Source", "Author")]
)
def test_a_word_alone_on_its_line_owns_the_lines_below_it(words):
    question, answer, source, author = words
    lead = "This one was asked at the fair in the year of the flood, in\n1912. Known? It is easy.\n"
    end = f"\n\n{answer}:\n{{answer}}\n\n{source}:\n 1. An atlas\n 2. Maps\n\n{author}:\nThe club"
    text = "Date:\nMay\n\n" + typed(f"{question} {{n}}:\n{lead}{{q}}", end=end)
    pictured = f"\n{question} 7:\n(pic: owl.jpg)\nWho is it?\n\n{answer}:\nAn owl\n"
    expected = [(lead.replace("\n", " ") + q, variants, key) for q, variants, key in OPEN]
    assert read(as_text(text + pictured)) == [*expected, ("Who is it?", ["An owl"], 0)]


@pytest.mark.parametrize(
    ("variant", "key"), [("\n{l}) {v}", "{key}"), ("\n{v}", "{answer}"), ("\n{v}", "{KEY}")]
)
def test_variants_below_a_word_alone_on_its_line_stay_variants(variant, key):
    text = typed("Question {n}:\n{q}", variant, None, f"\n\nAnswer:\n{key}\n\nSource:\nAn atlas")
    assert usable(as_text(text)) == QUIZ


@pytest.mark.parametrize(
    ("patterns", "gap"),
    [
        (("<p>{q}<br/>", "\n{L}. {v}<br/>", None, "\nAns: {KEY}</p>"), ", "),
        (("<p>{n}. {q}</p>", "\n<p>{l}) {v}</p>", None, "\n<p>Answer: {key}</p>"), "\n"),
        (("{q}<BR>", "\n{l}) {v}<BR>", None, "\nAnswer: {key}<BR>"), "\n<BR>\n"),
    ],
)
def test_html_that_ends_most_lines_is_breaks_and_other_tags_stay(patterns, gap):
    text = typed(*patterns, gap="\0").replace("\n\0", gap)
    text = text.replace("Swift", "&lt;br&gt;").replace("Hamlet", "the <p> tag")
    expected = json.dumps(QUIZ).replace("Swift", "<br>").replace("Hamlet", "the <p> tag")
    assert read(as_text(text)) == [tuple(question) for question in json.loads(expected)]


def test_a_shaded_row_without_a_label_is_not_the_rest_of_the_variant_above():
    text = typed("{n}. {q}", "\n{l}) {v}", gap="").replace("c) Kiwi", "kiwi")
    right = {"kiwi", *(f"{'abc'[key]}) {variants[key]}" for _text, variants, key in QUIZ)}

    def shade(book):
        for (cell,) in book["Quiz"].iter_rows():
            if cell.value in right:
                cell.fill = PatternFill("solid", fgColor="FFFF00")

    assert usable(workbook([[line] for line in text.splitlines()], edit=shade)) == QUIZ[1:]
    # Nor does its question count against the shading, where only just enough have some.
    right -= {"a) Mercury", "b) Jupiter"}
    assert usable(workbook([[line] for line in text.splitlines()], edit=shade)) == QUIZ[1:4]


def test_other_right_answers_below_their_word_are_kept_whole():
    end = "\n\nОтвет:\n{answer}\n\nЗачет:\nОдин;\nДругой\n\nАвтор:\nКлуб"
    questions = read_bank(Path(as_text(typed("Вопрос {n}:\n{q}", end=end)))).questions
    assert [q.details["accepted"].text for q in questions] == ["Один; Другой"] * len(QUIZ)


def test_a_key_after_an_equals_sign_counts_among_keys_after_colons():
    text = typed(*NUMBERED).replace("Answer: c", "Ans=c)")
    assert usable(as_word(text)) == QUIZ


def test_an_assignment_below_the_variants_is_no_key():
    text = typed(*NUMBERED).replace("Answer: c", "answer = c", 1)
    assert usable(as_text(text)) == QUIZ[1:]


@pytest.mark.parametrize("bullet", "!➢\uf0b7")
def test_a_rare_bullet_before_all_variants_is_taken_off(bullet):
    text = typed("Q{n}: {q}", f"\n{bullet} {{v}}", f"\n{bullet} {{v}} ✅")
    assert usable(as_text(text)) == QUIZ


def test_variants_on_one_line_are_split_where_the_key_is_one_of_them():
    quiz = [*QUIZ[:3], *((text, [v[key], "None"], 0) for text, v, key in QUIZ[3:])]
    doubtful = [
        ("Which is a capital?", ["Bern", "Washington, D.C.", "Lyon, France"], 0),
        ("Where is the Louvre?", ["Paris, France", "Rome"], 0),
    ]
    text = "\n".join(
        f"Question {n}:\n{text}\nAnswer: {variants[key]}\nOptions: {', '.join(variants)}\n"
        for n, (text, variants, key) in enumerate(quiz + doubtful, 1)
    )
    assert usable(as_text(text)) == quiz


def test_a_line_that_may_be_an_answer_is_left_over_with_a_way_out():
    def write(word):
        asked = "".join(f"{n}. Who is number {n}?\n" for n in range(2, 9))
        return as_text(f"1. Who?\na) Ann\nb) Bo\nAnswer: b\n{asked}9. Who sang?\n{word}Cy\n")

    unfit = read_bank(Path(write(""))).questions[-1].unfit
    assert unfit.detail == "if “Cy” is the answer, type “Answer:” before it"
    assert usable(write("Answer: "))[-1] == ("Who sang?", ["Cy"], 0)


def test_what_is_left_over_is_not_counted_as_an_open_question():
    text = typed(*NUMBERED) + "\n7. Who sang?\na) Cy\n"
    bank = read_bank(Path(as_text(text)))
    assert bank.questions[-1].unfit
    assert "open question" not in " ".join(bank.notes)


@pytest.mark.parametrize("bars", ["||", "|"])
def test_bars_part_the_variants_in_the_cell_of_a_question(bars):
    rows = [
        f"Question{n}: {text} {bars} A. {a} {bars} B. {b} {bars} C. {c} ,{'abc'[key]}"
        for n, (text, (a, b, c), key) in enumerate(QUIZ, 1)
    ]
    assert usable(as_text("\n".join(["Question ,Answer", *rows]))) == QUIZ


def test_a_refusal_cites_an_unread_question_of_a_category_that_was_passed_over():
    text = "1. Who sang?\nCy\n" + "".join(f"{n}. Who is number {n}?\n" for n in range(2, 9))
    first, second, *_ = read_bank(Path(as_text(f"{text}9. Who?\nAnswer: Bo"))).questions
    left = [LeftOver(first, Reason.OTHER_CATEGORY), LeftOver(second, Reason.FEW_VARIANTS)]
    assert "if “Cy” is the answer" in describe_first(left)
