"""A question is known again after an ordinary mend, and is never taken for another."""

import pytest

from deckforge import load_deck
from deckforge.deck.matching import PlacedQuestion, QuestionFinder, list_questions, make_content_key
from deckforge.model.question import Question


def mend(placed):
    """Two words and one wrong variant are changed."""
    question = placed.question
    words = question.text.split()
    words[0], words[len(words) // 2] = "Pověz", "vlastně"
    variants = list(question.variants)
    variants[question.correct_index - 1] = "Někdo jiný"
    changes = {"text": " ".join(words), "variants": tuple(variants)}
    return placed._replace(question=question.model_copy(update=changes))


@pytest.fixture(scope="module", params=["film", "ambassadors"])
def questions(request):
    return list_questions(load_deck(request.param))


@pytest.mark.parametrize("knows_card", [True, False])
def test_every_mended_question_is_found(questions, knows_card):
    finder = QuestionFinder(list(map(mend, questions)))
    found = [finder.find(old if knows_card else old._replace(card=None)) for old in questions]
    assert found == list(range(len(questions)))


def test_a_question_that_was_replaced_by_another_is_gone(questions):
    later = questions[:60]
    for index, old in enumerate(questions[60:120]):
        standing_there = old.question.model_copy(update={"source": later[index].question.source})
        assert QuestionFinder(later).find(PlacedQuestion(standing_there, later[index].card)) is None


def ask(text, *variants, card=1):
    return PlacedQuestion(Question(category="x", text=text, variants=variants, correct="a"), card)


def test_a_script_without_spaces():
    old = ask("日本で一番高い山はどれですか？", "富士山", "北岳", "槍ヶ岳", card=7)
    other = ask("日本で一番長い川はどれですか？", "信濃川", "利根川", "石狩川", card=7)
    new = ask("日本で最も高い山は何ですか？", "富士山", "北岳", "立山", card=2)
    assert QuestionFinder([other, new]).find(old) == 1


def test_true_and_false_are_no_evidence():
    later = [ask(text, "True", "False") for text in ("Bats are blind.", "Owls hoot.", "Ice sinks.")]
    assert QuestionFinder(later).find(ask("The Sun is a star.", "True", "False")) is None


def test_only_its_place_may_differ_in_an_unchanged_question(questions):
    question = questions[0].question
    assert make_content_key(question) == make_content_key(
        question.model_copy(update={"source": None})
    )
    for change in ({"explanation": "Because."}, {"text": "Why?"}, {"variants": ("x", "y", "z")}):
        assert make_content_key(question) != make_content_key(question.model_copy(update=change))
