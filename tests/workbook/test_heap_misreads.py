"""Heaps that could be read as other questions than their author wrote."""

import json
from pathlib import Path

import pytest

from deckforge.model.errors import UnreadableFileError
from deckforge.workbook.reading import read_bank
from deckforge.workbook.refusal import NoKeyError
from tests.workbook.sheets import Bold, workbook
from tests.workbook.test_heap_doubts import table
from tests.workbook.test_heap_layouts import OPEN, QUIZ, answers, read, typed


def saved(text, name="quiz.txt"):
    Path(name).write_text(text, encoding="utf-8")
    return Path(name)


def usable(path):
    questions = read_bank(path).questions
    return [brief for brief, q in zip(read(path), questions, strict=True) if not q.unfit]


def bold_lists():
    return "".join(
        f"{text}\n{', '.join(f'**{v}**' if v == variants[key] else v for v in variants)}\n"
        for text, variants, key in QUIZ
    )


def test_a_partly_bold_line_is_variants():
    assert usable(saved(bold_lists())) == QUIZ


def test_a_partly_bold_line_with_a_further_comma_is_left_over():
    path = saved(bold_lists() + "Where is the Louvre?\n**Paris**, Rome, Austin, Texas\n")
    assert usable(path) == QUIZ
    assert len(read(path)) == len(QUIZ) + 1


def test_a_number_alone_begins_a_question_that_holds_gaps():
    assert usable(saved(typed("Q{n}\n\n{q}\n\n", "{v}\n", end="\nANSWER: {answer}"))) == QUIZ


@pytest.mark.parametrize(
    ("question", "odd"),
    [
        ("Q{n}\n{q}\n", "Q7\nIn the line\nx = f(1)\nthe 1 is\nA name\nA call\nAn argument\n"),
        ("Q{n}\n{q}\n", "Q7\nWhat is the 1?\nf(1)\n\nA name\nA call\nAn argument\n"),
        ("{q}\n", "Pick what the 1 is in f(1).\nLook closely.\n\nA name\nA call\nAn argument\n"),
    ],
)
def test_lines_that_may_be_question_or_variant_are_left_over(question, odd):
    text = typed(question, "{v}\n", end="ANSWER: {answer}")
    assert usable(saved(f"{text}\n{odd}ANSWER: An argument\n")) == QUIZ


@pytest.mark.parametrize(
    "odd",
    [
        "When? {#\n(\n=1822:0\n}",
        r"[html]<p>p \{ margin-bottom\: 0.25cm; \}<span>Who?</span></p>{=Ann ~Bo ~Cy}",
    ],
)
def test_debris_in_gift_leaves_its_question_over(odd):
    path = saved(f"How many? {{#-1.5e3}}\n\n{odd}\n", "quiz.gift")
    assert [bool(question.unfit) for question in read_bank(path).questions] == [False, True]


def test_a_label_may_have_a_space_before_its_bracket():
    items = [
        {"question": q, "a": f"A) {a}", "b": f"B ) {b}", "c": f"C ) {c}", "correct": "abc"[key]}
        for q, (a, b, c), key in QUIZ
    ]
    assert read(saved(json.dumps(items), "quiz.json")) == QUIZ


def test_an_answer_column_beside_listed_variants_and_a_key_is_no_variant():
    rows = [
        [q, "A) {},B) {},C) {}".format(*variants), f"{'ABC'[key]},{variants[key]}", "ABC"[key]]
        for q, variants, key in QUIZ
    ]
    assert read(workbook([["Question", "Option", "Answers", "correct"], *rows])) == QUIZ


def test_lists_of_indexes_do_not_count_from_one_unasked():
    def listed(*keys):
        items = [
            {"question": q, "answers": variants, "correct": key}
            for (q, variants, _), key in zip(QUIZ, keys, strict=False)
        ]
        return saved(json.dumps(items), "quiz.json")

    with pytest.raises(NoKeyError, match="count from 0 or from 1"):
        read(listed([1, 2], [2], [1, 2]))
    assert read(listed([0, 2], [2], [1, 2]))[1][2] == 2
    assert read(listed([1, 3], [2], [1, 2]))[1][2] == 1


def test_an_anki_note_whose_quoted_id_begins_like_a_comment_is_read():
    path = saved('#separator:tab\n#guid column:1\n# a comment\n"#x1"\tdog\tpes\ny2\tcat\tkočka\n')
    assert [text for text, *_ in read(path)] == ["dog", "cat"]


@pytest.mark.parametrize("text", ["J. K. Rowling wrote what?", "A. Lincoln was what?"])
def test_an_initial_that_begins_an_aiken_question_stays(text):
    quiz = typed("{q}", "\n{L}. {v}", None, "\nANSWER: {KEY}")
    path = saved(f"{quiz}\n{text}\nA. This\nB. That\nC. Other\nANSWER: B\n")
    assert usable(path) == [*QUIZ, (text, ["This", "That", "Other"], 1)]


def test_a_csv_of_one_column_loses_its_quotation_marks():
    cells = (
        "\n".join([text, *(f"{'abc'[i]}) {v}{' *' * (i == key)}" for i, v in enumerate(variants))])
        for text, variants, key in QUIZ
    )
    assert usable(saved("".join(f'"{cell}"\n' for cell in cells), "quiz.csv")) == QUIZ


def test_keys_below_a_table_are_read_by_the_questions_numbers():
    rows = [[n, text, *variants] for n, (text, variants, _key) in enumerate(QUIZ, 1)]
    keys = [[n, "abc"[key]] for n, (*_, key) in enumerate(QUIZ, 1)]
    table = [["no", "question", "a", "b", "c"], *rows, [], ["Answers"]]
    assert read(workbook([*table, *keys[::-1]])) == QUIZ
    with pytest.raises(NoKeyError, match="keys on the rows from 9 was not read"):
        read(workbook([*table, *keys[1:]]))


def test_a_question_whose_answer_is_a_pictures_address_is_left_over():
    items = [{"question": text, "answer": variants[key]} for text, variants, key in QUIZ]
    items.append({"question": "Which is a harp?", "answer": "https://example.org/harp.png"})
    assert len(usable(saved(json.dumps(items)))) == len(QUIZ)


def test_the_open_trivia_databases_legacy_encoding_and_its_empty_reply():
    item = {"question": "Is+%22C%22+old%3F", "correct_answer": "So+so", "incorrect_answers": ["No"]}
    assert read(saved(json.dumps({"results": [item]})))[0][0] == 'Is "C" old?'
    with pytest.raises(UnreadableFileError, match="Open Trivia Database that holds no questions"):
        read(saved('{"response_code": 5, "results": []}'))


def test_the_first_variant_counts_whatever_its_heading():
    lines = [[text, *variants, "abc"[key].upper()] for text, variants, key in QUIZ]
    assert usable(table(lines, ["question", "گزینه الف", "گزینه ب", "گزینه ج", "key"])) == QUIZ


def test_a_column_like_the_variants_just_before_them_is_asked_about():
    lines = [[text, f"{vs[1]}ia", *vs, "abc"[key]] for text, vs, key in QUIZ]
    with pytest.raises(NoKeyError, match="If column B holds the first variant"):
        read(table(lines, ["question", "zug", "pik x", "pik y", "pik z", "key"]))


def test_the_colon_of_a_label_parts_no_variants():
    lines = [
        [text, "\n".join(f"{x}:{v}" for x, v in zip("ABC", vs, strict=True)), "ABC"[key]]
        for text, vs, key in QUIZ
    ]
    assert usable(table(lines, ["question", "options", "answer"])) == QUIZ


def test_variants_may_be_objects_in_a_cell_far_down():
    stated = [[str(1 + n % 2), f"Statement number {n} holds.", ""] for n in range(24)]
    lines = [
        ["ABC"[key], f"{n} {text}", json.dumps([{"content": v + n} for v in vs])]
        for n in "UVWXYZ"
        for text, vs, key in QUIZ
    ]
    headings = map(Bold, ["questionAnswer", "questionContent", "optionContent"])
    path = workbook([[*headings], *stated, *lines])
    assert usable(path) == [
        (f"{n} {q}", [v + n for v in vs], k) for n in "UVWXYZ" for q, vs, k in QUIZ
    ]


def test_a_cell_may_be_an_object_with_one_text():
    lines = [
        [*(str({"answer": x, "pages": [1, 2]}) for x in (text, *vs)), "abc"[key]]
        for text, vs, key in QUIZ
    ]
    assert usable(table(lines)) == QUIZ


def test_other_objects_in_the_cells_are_refused():
    lines = [[json.dumps({"text": text, "by": "Ann"}), *vs, "abc"[key]] for text, vs, key in QUIZ]
    with pytest.raises(NoKeyError, match="a program's data"):
        read(table(lines))


def test_a_key_may_go_on_to_explain():
    lines = [[q, *vs, f"{'ABC'[k]}) {vs[k]}: every school book says so."] for q, vs, k in QUIZ]
    path = table(lines[1:], lines[0])
    assert usable(path) == QUIZ
    assert all("school book" in q.detail("explanation").text for q in read_bank(path).questions)


def test_an_explanation_may_begin_with_the_key():
    lines = [[text, *vs, f"Answer: {vs[key]}. Books say so."] for text, vs, key in QUIZ]
    assert usable(table(lines, ["question", "a", "b", "c", "explanation"])) == QUIZ


def test_a_roman_numeral_among_keys_in_words_is_a_text():
    lines = [
        [text, *vs, vs[key] if n < 4 else f"{'abc'[key]})"]
        for n, (text, vs, key) in enumerate(QUIZ)
    ]
    path = table([*lines, ["Which Henry had no wife?", "II", "III", "IV", "II"]])
    assert [brief[2] for brief in usable(path)] == [*(key for *_, key in QUIZ), 0]


def test_a_long_heading_leaves_the_row_a_row_of_headings():
    headings = ["Word to translate", "Option 1", "Option 2", "Option 3", "Answer (from 1 to 3)"]
    lines = [[text.split()[1], *vs, key + 1] for text, vs, key in QUIZ]
    assert [brief[1:] for brief in usable(table(lines, headings))] == [x[1:] for x in QUIZ]


def test_the_head_of_each_page_is_in_no_question():
    lines = (typed("{n}. {q}\n", "{l}) {v}\n", end="Answer: {key}", gap="") * 4).splitlines()
    pages = ["\n".join(lines[start : start + 18]) for start in range(0, len(lines), 18)]
    text = "".join(f"the school's quiz, page {n}\n{page}\n" for n, page in enumerate(pages))
    assert usable(saved(text)) == QUIZ * 4


def test_chinese_lines_are_joined_without_a_space_and_two_variants_may_share_one():
    text = "".join(
        f"{n}.{fish}鱼是一种从来都生活在\n{water}里的鱼类。\nA.正确 B.错误\n答案：B\n"
        for n, fish, water in zip("123456", "鲸鲨鲤鲫鳗鲈", "海河湖江池溪", strict=True)
    )
    assert usable(saved(text))[0] == ("鲸鱼是一种从来都生活在海里的鱼类。", ["正确", "错误"], 1)


@pytest.mark.parametrize("variant", ["/*a comment*/", "Trở thành 3D."])
def test_a_variant_in_markdown_keeps_its_signs(variant):
    text = typed("**{n}. {q}**\n", "{L}. {v}\n", end="Answer: {KEY}").replace("Kiwi", variant)
    assert usable(saved(text))[0][1][2] == variant


def test_a_number_that_lacks_its_stop_is_left_off():
    text = typed("{n}. {q}\n", "{l}) {v}\n", end="Answer: {key}").replace("4. Who", "4 (Drama) Who")
    assert usable(saved(text))[3][0] == "(Drama) Who wrote Hamlet?"


def test_a_numbered_heading_that_is_a_sentence_begins_its_question():
    text = typed("### {n}. Think of {answer}.\n{q}\n", "{L}. {v}\n", end="Answer: {KEY}")
    assert [brief[0] for brief in usable(saved(text))] == [
        f"Think of {vs[k]}. {q}" for q, vs, k in QUIZ
    ]


def test_brackets_around_each_question_are_no_part_of_its_answer():
    assert usable(saved(typed("[\nQ: {q}\n", end="A: {answer}\n]"))) == OPEN


def test_tags_before_bars_become_the_category():
    text = "\n".join(
        typed(f"{tag}|{level}|{{q}}\n", "{L}) {v}\n", end="ANSWER: {KEY}")
        for tag, level in (("Art", "easy"), ("Film", "hard"), ("Sport", "easy"))
    )
    assert usable(saved(f"# Format: CATEGORY|LEVEL|Question\n\n{text}")) == QUIZ * 3
    questions = read_bank(saved(text)).questions
    assert {question.category.text for question in questions} == {"Art", "Film", "Sport"}


def test_verdicts_in_brackets_may_stand_among_other_questions():
    stated = "\n".join(
        f"{2 * n + 1}. Fact number {n} is widely known. ({'TF'[n % 2]})\n\n{2 * n + 2}. {text}\n"
        + "".join(f"{x}) {v}{'*' * (v == vs[key])}\n" for x, v in zip("abc", vs, strict=True))
        for n, (text, vs, key) in enumerate(QUIZ)
    )
    questions = usable(saved(stated))
    assert questions[1::2] == QUIZ
    assert [brief[1:] for brief in questions[::2]] == [(["True", "False"], n % 2) for n in range(6)]


def test_headings_lose_their_ornaments():
    part = typed("{n}. {q}\n", "{l}) {v}\n", end="Answer: {key}")
    bank = read_bank(saved(f"## 📘 Art\n\n{part}\n## ═══ Film ═══\n\n{part}"))
    assert {question.category.text for question in bank.questions} == {"Art", "Film"}


def test_those_who_sent_in_a_form_are_no_categories():
    lines = [
        [f"{name}@example.org", name, f"{name}, {text}", *vs, "abc"[key]]
        for name in ("Ann", "Bob", "Cyril")
        for text, vs, key in QUIZ
    ]
    bank = read_bank(table(lines, ["Email", "Name", "question", "a", "b", "c", "correct"]))
    assert {question.category.text for question in bank.questions} == {"quiz"}


def test_a_table_among_the_parts_of_a_question_sets_it_aside():
    items = [{"question": q, "parts": [], "options": vs, "answer": vs[k]} for q, vs, k in QUIZ]
    items[0]["parts"] = [{"type": "table", "content": [["a", "b"], ["c", "d"]]}]
    assert usable(saved(json.dumps(items), "quiz.json")) == QUIZ[1:]


def test_a_numbered_row_that_was_broken_within_its_cells_is_joined():
    rows = [
        "\t".join([f"{n}.", text, *("*" * (v == vs[key]) + v for v in vs)])
        for n, (text, vs, key) in enumerate(QUIZ * 2, 1)
    ]
    rows[1] = rows[1].replace("capital of", "capital\nof")
    rows[2] = rows[2].replace("Elbe", "Elbe,\nor Labe")
    text = "\n".join(["No.\tQuestion\tA\tB\tC", *rows])
    wider = ("Which river flows through Vienna?", ["Rhine", "Danube", "Elbe, or Labe"], 1)
    assert usable(saved(text)) == [*QUIZ[:2], wider, *QUIZ[3:], *QUIZ]


@pytest.mark.parametrize("heading", ["Page {}", "New question {}"])
def test_a_heading_that_only_counts_is_no_category(heading):
    part = typed("{n}. {q}\n", "{l}) {v}\n", end="Answer: {key}")
    bank = read_bank(saved("".join(f"# {heading.format(n)}\n\n{part}\n" for n in (1, 2))))
    assert {question.category.text for question in bank.questions} == {"quiz"}


def test_a_heading_below_a_short_numbered_row_is_not_its_rest():
    lines = [f"{n},{text},{answer}" for n, (text, [answer], _key) in enumerate(OPEN * 2, 1)]
    text = "\n".join(["No,Question,Answer,Notes", *lines[:6], "Round two", *lines[6:]])
    assert usable(saved(text, "quiz.csv")) == OPEN * 2


def test_the_words_that_mark_variants_are_never_variants():
    lines = [[text, "31", "correct", "29", "incorrect", "35", "incorrect"] for text, *_ in QUIZ]
    with pytest.raises(NoKeyError, match="the words that mark its variants"):
        read(table([[*row, "c"] for row in lines], ["question", *"abcdef", "key"]))


def test_the_comma_before_a_mark_goes_with_it():
    assert usable(saved(typed("{q}\n", "{L}. {v}\n", "{L}. {v},T\n"))) == QUIZ


def test_a_column_of_wrong_answers_is_never_the_answer():
    lines = [[text, variants[key], variants[key - 1]] for text, variants, key in QUIZ]
    assert answers(usable(table(lines, ["Question", "Zork", "Wrong"]))) == answers(QUIZ)


@pytest.mark.parametrize("heading", ["Author", "Source", "Note", "Hint", "Wrong"])
def test_what_is_only_about_a_question_is_never_its_answer(heading):
    lines = [[text, variants[key - 1]] for text, variants, key in QUIZ]
    with pytest.raises(UnreadableFileError):
        read(table(lines, ["Question", heading]))


def test_stars_of_bold_part_no_fields():
    text = typed("{n}. **Quiz:** {q}\n", end="   - **Answer: {answer}** - as books say.")
    assert all(len(variants) == 1 for _text, variants, _key in usable(saved(text, "quiz.md")))
    assert len(usable(saved(text, "quiz.md"))) == len(QUIZ)


def test_among_headings_that_ask_one_that_does_not_is_no_category():
    part = typed("### {q}\n", "{l}) {v}\n", end="Answer: {key}")
    text = f"{part}\n### What is the rule for trams\n\n{part}\n### Name the sign\n\n{part}"
    assert {question.category.text for question in read_bank(saved(text)).questions} == {"quiz"}


def test_a_key_past_the_last_line_of_its_question_names_nothing():
    text = typed("{q}\n", "{v}\n", end="{KEY}").replace("Kiwi\n", "")
    assert read(saved(text))[0][2] is None
    assert usable(saved(text))[-5:] == QUIZ[1:]


@pytest.mark.parametrize("brackets", ["<>", ("<<", ">>")])
def test_the_bracket_before_a_list_does_not_mark_its_first_variant(brackets):
    opening, closing = brackets
    rows = (f"{text}\t{opening}{';'.join(v)}{closing}\t{key}\n" for text, v, key in QUIZ)
    with pytest.raises(NoKeyError):
        read_bank(saved("".join(rows)))


def test_variants_within_angle_brackets():
    rows = (f"{text}\t<{';'.join(v)}>\t{'abcd'[key]}\n" for text, v, key in QUIZ)
    assert usable(saved("".join(rows))) == QUIZ


def test_a_list_of_tags_keeps_its_brackets():
    rows = [f"{text}\t{';'.join(v)}\t{'abcd'[key]}\n" for text, v, key in QUIZ]
    path = saved("".join(rows) + "Which tag heads a page?\t<h1>;<h6>;<q>\ta\n")
    assert usable(path)[-1] == ("Which tag heads a page?", ["<h1>", "<h6>", "<q>"], 0)


def test_an_answer_among_skipped_lines_is_no_category():
    odd = "Metal with the symbol Fe\niron\nLongest river of Africa\nnile\n"
    odd += "How many legs has a fly (digits only)\n6\nThis gas fills party balloons.\nhelium\n"
    pairs = "".join(
        f"Which word is number {n} in the list?\nword{chr(97 + n)}\n" for n in range(26)
    )
    path = saved(f"{odd}{pairs}This is a lone line\n{pairs.replace('list', 'book')}")
    assert {question.category.text for question in read_bank(path).questions} == {"quiz"}


def test_a_formula_in_an_explanation_alone_is_written_out():
    rows = [f"{text},{','.join(v[:3])},a,\n" for text, v, _key in QUIZ]
    rows.append("What is two squared?,4,5,6,a,Since \\(2^2 = 2 \\times 2\\).\n")
    path = saved("Question,A,B,C,Correct,Explanation\n" + "".join(rows), "quiz.csv")
    assert read_bank(path).questions[-1].details["explanation"].text == "Since 2² = 2 × 2."


def test_a_postscript_in_a_variants_column_is_left_over():
    rows = [f"{text},{','.join(v[:3])},,a\n" for text, v, _key in QUIZ]
    rows.append("Which is a noble gas?,Neon,Iron,Salt,PS: asked twice,a\n")
    path = saved("Question,A,B,C,D,Correct\n" + "".join(rows), "quiz.csv")
    assert [bool(q.unfit) for q in read_bank(path).questions] == [False] * len(QUIZ) + [True]


@pytest.mark.parametrize(
    ("typed_text", "text"),
    [
        ("27.哪一种鸟不会飞？", "哪一种鸟不会飞？"),
        ("Which bird cannot fly: ====", "Which bird cannot fly:"),
        ("Who said *'Less is more'*?", "Who said 'Less is more'?"),
    ],
)
def test_one_question_loses_its_number_rule_or_markup(typed_text, text):
    rows = [f"{asked},{','.join(v[:3])},a\n" for asked, v, _key in QUIZ]
    path = saved(f"Question,A,B,C,Correct\n{''.join(rows)}{typed_text},Ann,Bo,Cy,a\n", "quiz.csv")
    assert usable(path)[-1][0] == text


def test_a_long_text_that_is_half_unclear_is_refused():
    lists = ["a) One\nb) Two\nc) Three"] * 300 + ["One\nb) Two\nThree d) Four"] * 300
    text = "".join(f"{n}. What is {n} + 1?\n{x}\nAnswer: b\n" for n, x in enumerate(lists, 1))
    with pytest.raises(NoKeyError, match="which of its lines"):
        read_bank(saved(text))


def test_variants_headed_as_their_questions_letters():
    rows = [f"{text},{','.join(v)},{'abcd'[key]}\n" for text, v, key in QUIZ]
    assert usable(saved("qstem,qA,qB,qC,qD,qTrue\n" + "".join(rows), "quiz.csv")) == QUIZ


def test_a_row_whose_variants_are_words_for_headings_is_a_question():
    odd = ["A sender learns how the message was taken from the", "Questions", "Answers", "Feedback"]
    lines = [[text, *variants, "abc"[key]] for text, variants, key in QUIZ]
    path = table([*lines[1:], [*odd, "c"], *lines[:1]], lines[0])
    assert read(path) == [*QUIZ, (odd[0], odd[1:], 2), QUIZ[0]]


def test_an_empty_column_may_stand_before_each_variant():
    lines = [[text, "", a, "", b, "", c, "abc"[key]] for text, (a, b, c), key in QUIZ]
    assert read(workbook(Quiz=lines)) == QUIZ
