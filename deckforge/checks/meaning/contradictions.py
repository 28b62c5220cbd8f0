"""Questions that ask the same and answer differently."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from deckforge.checks.meaning.duplicates import LAST_FEW, Repeat
from deckforge.checks.meaning.lexicon import DECIDING, LIGHT, NAME, ORDINARY, load_lexicon
from deckforge.checks.meaning.phrases import has_phrase, is_phrase
from deckforge.checks.meaning.questions import (
    Meaning,
    find_telling_stems,
    read_meanings,
    rejects,
    says_nothing_alone,
    split_by_picture,
)
from deckforge.checks.meaning.tokens import split_chunks, split_tokens
from deckforge.checks.meaning.wording import NEGATION, Wording, is_year
from deckforge.model.draft import DraftQuestion
from deckforge.model.progress import with_progress


def list_contradictions(questions: Sequence[DraftQuestion], language: str) -> Iterator[Repeat]:
    """At most one pair for each later question."""
    for group in split_by_picture(questions):
        yield from _find_among(group, language)


def _find_among(questions: Sequence[DraftQuestion], language: str) -> Iterator[Repeat]:
    by_words: defaultdict[tuple[str, ...], list[Meaning]] = defaultdict(list)
    by_variants: defaultdict[frozenset[str], list[Meaning]] = defaultdict(list)
    for meaning in with_progress(read_meanings(questions, language), "Comparing answers"):
        worded_alike = by_words[tuple(sorted(_list_weighty_stems(meaning)))]
        same_variants = by_variants[frozenset([v.text for v in meaning.question.variants])]
        if (worded_alike or same_variants) and (
            other := _find_contradicted(meaning, worded_alike, same_variants, language)
        ):
            yield Repeat(other.question, meaning.question)
        else:
            worded_alike.append(meaning)
            same_variants.append(meaning)


def _find_contradicted(
    meaning: Meaning, worded_alike: list[Meaning], same_variants: list[Meaning], language: str
) -> Meaning | None:
    for earlier, contradict in ((worded_alike, _contradict), (same_variants, _is_rewording)):
        for other in earlier[-LAST_FEW:]:
            if other.answer_text != meaning.answer_text and contradict(other, meaning, language):
                return other
    return None


def _list_weighty_stems(meaning: Meaning) -> list[str]:
    """Different answers are the rule, so here every word that matters must agree."""
    weights = meaning.asked.weights
    return [stem for stem in meaning.asked.stems if weights[stem] > LIGHT]


def _contradict(one: Meaning, other: Meaning, language: str) -> bool:
    words, other_words = _list_words(one), _list_words(other)
    rejections = rejects(one, other) + rejects(other, one)
    if any(_depends_on_variants(meaning, language) for meaning in (one, other)):
        return words == other_words and rejections == 2
    if words == other_words:
        return bool(rejections) or (
            _are_rivals(one, other, language) and not _depends_on_choice(one, language)
        )
    if len(_list_weighty_stems(one)) < 2 or _turns_on_one_word(one, words, other_words, language):
        return False
    if rejections:
        return not _swap_roles(one.asked, other.asked)
    return (
        (_list_weighty_stems(one) == _list_weighty_stems(other) or is_year(one.answer_text))
        and NAME in one.asked.weights.values()
        and _name_kind_asked(one, language) == _name_kind_asked(other, language)
        # In which city? In which country?
        and not (
            one.asked.list_missing_from(other.asked.weights)
            and other.asked.list_missing_from(one.asked.weights)
        )
        and _are_rivals(one, other, language)
    )


def _is_rewording(one: Meaning, other: Meaning, language: str) -> bool:
    """With the same variants, one question may say more than the other, but nothing else."""
    first, second = one.asked, other.asked
    shared = [first.weights[stem] for stem in first.weights.keys() & second.weights]
    if sum(shared) < max(ORDINARY + NAME, first.weigh() / 2):
        return False
    own, others = first.list_missing_from(second.weights), second.list_missing_from(first.weights)
    less, more = sorted((first.weigh_heaviest(own), second.weigh_heaviest(others)))
    return (
        less <= LIGHT
        and more < DECIDING
        and min(first.measure_share_without(own), second.measure_share_without(others)) >= 0.6
        and not _swap_roles(first, second)
        and not _only_adds_words(one, other)
        and not _turns_on_one_word(one, _list_words(one), _list_words(other), language)
        and not any(_depends_on_variants(meaning, language) for meaning in (one, other))
        and not any(says_nothing_alone(meaning.answer_text, language) for meaning in (one, other))
    )


def _list_words(meaning: Meaning) -> list[str]:
    text = meaning.question.text.text
    return [
        token.lower()
        for chunk in split_chunks(text)
        for token in split_tokens(chunk)
        if token not in ".?"
    ]


def _depends_on_variants(meaning: Meaning, language: str) -> bool:
    return (
        NEGATION in meaning.asked.weights
        or len(meaning.asked.weights) < 2
        or has_phrase(meaning.question.text.text, "needs_variants", language)
    )


def _depends_on_choice(meaning: Meaning, language: str) -> bool:
    """“Which animal can fly?” singles nothing out, so each set of variants makes a new question."""
    asked = meaning.asked
    return asked.weigh_heaviest(asked.weights) < DECIDING and has_phrase(
        meaning.question.text.text, "chooses", language
    )


def _are_rivals(one: Meaning, other: Meaning, language: str) -> bool:
    """Answers of one kind that cannot be two names for one thing."""
    answers = (one.answer_text, other.answer_text)
    own = one.answer.list_missing_from(other.answer.weights)
    others = other.answer.list_missing_from(one.answer.weights)
    return (
        bool(own and others)
        and own[0][0].isdigit() == others[0][0].isdigit()
        and find_telling_stems(one).isdisjoint(
            find_telling_stems(other)
        )  # Bill Clinton, William Clinton
        and not any(says_nothing_alone(answer, language) for answer in answers)
    )


def _turns_on_one_word(
    meaning: Meaning, words: list[str], others: list[str], language: str
) -> bool:
    """Sold to whom, sold by whom; Alien, Aliens: stems do not see the difference."""
    if len(words) != len(others):
        return False
    swaps = [pair for pair in zip(words, others, strict=True) if pair[0] != pair[1]]
    return len(swaps) == 1 and not all(
        is_phrase(word, "question_words", language) or LIGHT in meaning.read(word).weights.values()
        for word in swaps[0]
    )


def _only_adds_words(one: Meaning, other: Meaning) -> bool:
    """The singer, the former singer: a copy with a word put in asks something narrower."""
    shorter, longer = sorted((_list_words(one), _list_words(other)), key=len)
    remaining = iter(longer)
    return all(word in remaining for word in shorter)


def _swap_roles(one: Wording, other: Wording) -> bool:
    """Spain beat Italy, Italy beat Spain: one sentence, with its names in another order."""

    def frame(text: Wording) -> list[str]:
        return ["" if text.weights[stem] == NAME else stem for stem in text.stems]

    return one.stems != other.stems and frame(one) == frame(other)


def _name_kind_asked(meaning: Meaning, language: str) -> list[str]:
    """Tells “when” from “where”, but not from “in which year”."""
    if is_year(meaning.answer_text):
        return ["year"]
    stem = load_lexicon(language).stem
    return [
        stem(word) for word in _list_words(meaning) if is_phrase(word, "question_words", language)
    ]
