"""Questions that ask the same and answer differently."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from deckforge.checks.meaning.answers import rejects, says_nothing_alone
from deckforge.checks.meaning.duplicates import LAST_FEW, Repeat
from deckforge.checks.meaning.gist import Gist, gists
from deckforge.checks.meaning.lexicon import lexicon
from deckforge.checks.meaning.phrases import has_phrase, is_phrase
from deckforge.checks.meaning.wording import LIGHT, NAME, NEGATION, is_year, tokens
from deckforge.model.draft import DraftQuestion


def contradicting_pairs(questions: Sequence[DraftQuestion], language: str) -> Iterator[Repeat]:
    """At most one pair for each later question, in the questions' order."""
    alike: defaultdict[tuple[str, ...], list[Gist]] = defaultdict(list)
    for gist in gists(questions, language):
        earlier = alike[tuple(sorted(_core(gist)))]
        for other in earlier[-LAST_FEW:]:
            if _contradict(other, gist, language):
                yield Repeat(other.question, gist.question)
                break
        else:
            earlier.append(gist)


def _core(gist: Gist) -> list[str]:
    """Different answers are the rule, so here every word that matters must agree."""
    weights = gist.asked.weights
    return [stem for stem in gist.asked.stems if weights[stem] > LIGHT]


def _contradict(one: Gist, other: Gist, language: str) -> bool:
    if one.answer_text == other.answer_text:
        return False
    words, other_words = _words(one), _words(other)
    rejections = rejects(one, other) + rejects(other, one)
    if any(_depends_on_variants(gist, language) for gist in (one, other)):
        return words == other_words and rejections == 2
    if words == other_words:
        return bool(rejections) or _rivals(one, other, language)
    if len(_core(one)) < 2 or _turns_on_one_word(one, words, other_words, language):
        return False
    if rejections:
        return _names(one, other) == _names(other, one)
    return (
        (_core(one) == _core(other) or is_year(one.answer_text))
        and NAME in one.asked.weights.values()
        and _kind_asked(one, language) == _kind_asked(other, language)
        # In which city? In which country?
        and not (
            one.asked.missing_from(other.asked.weights)
            and other.asked.missing_from(one.asked.weights)
        )
        and _rivals(one, other, language)
    )


def _words(gist: Gist) -> list[str]:
    return [token.lower() for token in tokens(gist.question.text.text) if token not in ".?"]


def _depends_on_variants(gist: Gist, language: str) -> bool:
    return (
        NEGATION in gist.asked.weights
        or len(gist.asked.weights) < 2
        or has_phrase(gist.question.text.text, "needs_variants", language)
    )


def _rivals(one: Gist, other: Gist, language: str) -> bool:
    """Answers of one kind that cannot be two names for one thing."""
    answers = (one.answer_text, other.answer_text)
    own = one.answer.missing_from(other.answer.weights)
    others = other.answer.missing_from(one.answer.weights)
    return (
        bool(own and others)
        and own[0][0].isdigit() == others[0][0].isdigit()
        and not any(says_nothing_alone(answer, language) for answer in answers)
    )


def _turns_on_one_word(gist: Gist, words: list[str], others: list[str], language: str) -> bool:
    """Sold to whom, sold by whom; Alien, Aliens: stems do not see the difference."""
    if len(words) != len(others):
        return False
    swaps = [pair for pair in zip(words, others, strict=True) if pair[0] != pair[1]]
    return len(swaps) == 1 and not all(
        is_phrase(word, "question_words", language) or LIGHT in gist.read(word).weights.values()
        for word in swaps[0]
    )


def _names(gist: Gist, other: Gist) -> list[str]:
    weights = gist.asked.weights
    return [s for s in gist.asked.stems if weights[s] == other.asked.weights.get(s) == NAME]


def _kind_asked(gist: Gist, language: str) -> list[str]:
    """Tells “when” from “where”, but not from “in which year”."""
    if is_year(gist.answer_text):
        return ["year"]
    stem = lexicon(language).stem
    return [stem(word) for word in _words(gist) if is_phrase(word, "question_words", language)]
