"""Whether two versions are the same question, and whether it has changed between them."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property, lru_cache
from hashlib import sha256
from itertools import chain, islice
from typing import NamedTuple

from deckforge.model.deck import Deck
from deckforge.model.draft import Arrangement, DraftCard, DraftQuestion
from deckforge.model.question import Question, parse_detail
from deckforge.model.text import fold

# What each kind of agreement is worth. The same wording in the same category is just enough. Two
# questions made from one pattern, which share only most of their wording, are not.
_WORDING, _ANSWER, _VARIANTS, _CARD, _CATEGORY = 1.55, 0.6, 0.65, 0.5, 0.1
_ENOUGH = 1.55
_MOST_SHARING = 3  # variants that more questions have tell nothing, nor do two, as yes and no
_MOST_CANDIDATES = 300  # so that a search costs the same in a deck of any size
_LEAST_WORDING = 0.4  # that an edited question must keep if it has moved too
_MOST_MEASURED = 8  # of the candidates, when every question of a deck is searched for


class PlacedQuestion(NamedTuple):
    question: Question  # unchecked, if its deck has errors
    card: int | None


def list_questions(deck: Deck | Arrangement) -> list[PlacedQuestion]:
    """Card by card. Those that found no slot come last, and have no category."""
    if isinstance(deck, Deck):
        return [PlacedQuestion(q, card.number) for card in deck.cards for q in card.questions]
    return [
        PlacedQuestion(question.to_question(category.id), card.number)
        for card in deck.cards
        for category, question in zip(deck.setup.categories, card.questions, strict=True)
        if question
    ] + [PlacedQuestion(stray.question.to_question(""), stray.card) for stray in deck.strays]


def make_content_key(question: Question) -> Hashable:
    """Equal for two versions only if nothing has changed but where the question stands."""
    return tuple([v for name, v in vars(question).items() if name not in ("category", "source")])


def make_card_key(card: DraftCard) -> Hashable:
    """Equal for two versions of a card whose faces are the same, wherever its rows stand."""
    return card.number, tuple(map(make_question_key, card.questions))


def make_question_key(question: DraftQuestion | None) -> Hashable:
    """With its marks, since a draft's back shows every variant that is marked."""
    if not question:
        return None
    details = [
        (name, parse_detail(name, entry.text))
        for name, entry in sorted(question.details.items())
        if entry.text and name != "picture"
    ]
    return (
        question.text.text,
        tuple([variant.text for variant in question.variants]),
        tuple([mark.chosen for mark in question.marks]),
        question.emphasis,
        question.picture,
        *details,
    )


def make_wording_key(question: DraftQuestion) -> Hashable:
    """Equal while a translation still fits, though its row, card or order of variants changed."""
    variants = sorted(join_spaces(variant.text) for variant in question.variants if variant.text)
    # A copy that was sent without the folder of pictures still names them.
    pictured = question.detail("picture").text or (question.picture and question.picture.id)
    return join_spaces(question.text.text), tuple(variants), pictured


def join_spaces(text: str) -> str:
    return " ".join(text.split())


def fingerprint(question: Question) -> str:
    """A short name for the wording, key and picture. Notes files store it: it must never change."""
    correct = question.correct and ord(question.correct) - ord("a")
    picture = [question.picture.id] if question.picture else []
    content = "\0".join((question.text, *question.variants, str(correct), *picture))
    return sha256(content.encode("utf-8", "replace")).hexdigest()[:16]


def _measure_sameness(old: PlacedQuestion, new: PlacedQuestion, *, by_variants: bool) -> float:
    """The evidence that `new` is `old`, perhaps edited. From 1 up, it is."""
    one, other = old.question, new.question
    evidence = _WORDING * _measure_overlap(_list_trigrams(one.text), _list_trigrams(other.text))
    if by_variants:
        evidence += _VARIANTS * _measure_overlap(set(one.variants), set(other.variants))
        evidence += _ANSWER * (_fold_answer(one) == _fold_answer(other) != "")
    if one.category == other.category:
        # A flag need not hold its card, and then the cell stands in for it.
        same_card = one.source == other.source if old.card is None else old.card == new.card
        evidence += _CATEGORY + _CARD * same_card
    # Old variants under a new text are the same question even if its key was moved too.
    if by_variants and len(one.variants) > 2 and set(one.variants) == set(other.variants):
        evidence = max(evidence, _ENOUGH)
    return evidence / _ENOUGH


def match_questions(old: Sequence[PlacedQuestion], new: Sequence[PlacedQuestion]) -> dict[int, int]:
    """What each of `old` has become in `new`, by index and one to one. Sure pairs go first."""
    pairs: dict[int, int] = {}
    taken: set[int] = set()

    def pair_equals(key: Callable[[PlacedQuestion], Hashable]) -> None:
        waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        for later, placed in enumerate(new):
            if later not in taken:
                waiting[key(placed)].append(later)
        for earlier, placed in enumerate(old):
            if earlier not in pairs and (equals := waiting.get(key(placed))):
                pairs[earlier] = equals.popleft()
                taken.add(pairs[earlier])

    pair_equals(lambda each: (make_content_key(each.question), each.card, each.question.category))
    pair_equals(lambda each: (fingerprint(each.question), each.card, each.question.category))
    pair_equals(lambda each: make_content_key(each.question))
    pair_equals(lambda each: fingerprint(each.question))
    finder = QuestionFinder(new, taken)
    edits = [
        (-sameness, earlier, later)
        for earlier, placed in enumerate(old)
        if earlier not in pairs
        for sameness, later in finder.list_edits(placed)
    ]
    for _sameness, earlier, later in sorted(edits):
        if earlier not in pairs and later not in taken:
            pairs[earlier] = later
            taken.add(later)
    return pairs


class QuestionFinder:
    """Finds earlier questions in a later version of a deck. Its indexes are built on first use."""

    def __init__(self, later: Sequence[PlacedQuestion], taken: Iterable[int] = ()) -> None:
        """Those at the `taken` indexes are known to be no edit of any question searched for."""
        self._later = later
        self._taken = frozenset(taken)

    def find(
        self, old: PlacedQuestion, is_taken: Callable[[int], bool] = lambda _index: False
    ) -> int | None:
        """The index of what `old` has become. One that `is_taken` cannot be an edit of it."""
        unchanged = self._index.get(fingerprint(old.question))
        candidates = unchanged or [i for i in sorted(self._candidates(old)) if not is_taken(i)]
        telling = self._are_telling(old.question.variants)

        def rank(index: int) -> tuple[float, bool]:
            new = self._later[index]
            sameness = _measure_sameness(old, new, by_variants=telling)
            return sameness, new.question.source == old.question.source

        best = max(candidates, key=rank, default=None)
        return best if best is not None and (unchanged or rank(best)[0] >= 1) else None

    def list_edits(self, old: PlacedQuestion) -> list[tuple[float, int]]:
        """The questions that may be `old` edited: the evidence for each, and its index."""
        telling = self._are_telling(old.question.variants)
        likeliest = [index for index, _clues in self._candidates(old).most_common(_MOST_MEASURED)]
        in_its_place = self._clues.get((old.card, old.question.category), [])[:1]

        def is_worded_alike(index: int) -> bool:
            """Among thousands, unrelated questions share their variants: red, green and blue."""
            texts = old.question.text, self._later[index].question.text
            return _measure_overlap(*map(_list_trigrams, texts)) >= _LEAST_WORDING

        measured = (
            (_measure_sameness(old, self._later[index], by_variants=telling), index)
            for index in {*filter(is_worded_alike, likeliest), *in_its_place}
        )
        return [edit for edit in measured if edit[0] >= 1]

    def _are_telling(self, variants: Iterable[str]) -> bool:
        different = frozenset(variants)
        return len(different) != 2 and self._variant_sets[different] <= _MOST_SHARING

    def _candidates(self, old: PlacedQuestion) -> Counter[int]:
        """Those that share its place, a variant or a word, and how many of the rarest of these."""
        lists = [self._clues[clue] for clue in _list_clues(old) if clue in self._clues]
        lists.sort(key=len)
        return Counter(islice(chain.from_iterable(lists), _MOST_CANDIDATES))

    @cached_property
    def _index(self) -> dict[Hashable, list[int]]:
        return _invert([fingerprint(each.question)] for each in self._later)

    @cached_property
    def _clues(self) -> dict[Hashable, list[int]]:
        return _invert(
            () if i in self._taken else _list_clues(q) for i, q in enumerate(self._later)
        )

    @cached_property
    def _variant_sets(self) -> Counter[frozenset[str]]:
        return Counter(frozenset(each.question.variants) for each in self._later)


def _list_clues(placed: PlacedQuestion) -> Iterable[Hashable]:
    question = placed.question
    places = [(placed.card, question.category), question.source]
    return dict.fromkeys([*places, *question.variants, *fold(question.text).split()])


def _invert(keys_by_index: Iterable[Iterable[Hashable]]) -> dict[Hashable, list[int]]:
    indexes = defaultdict(list)
    for index, keys in enumerate(keys_by_index):
        for key in keys:
            indexes[key].append(index)
    return dict(indexes)


def _fold_answer(question: Question) -> str:
    variants = {chr(ord("a") + index): text for index, text in enumerate(question.variants)}
    return variants.get(question.correct, "").casefold()


@lru_cache(maxsize=4096)
def _list_trigrams(text: str) -> set[str]:
    """Unlike words, these survive inflection, and exist in scripts that have no spaces."""
    padded = f" {fold(text) or text} "
    return {padded[start : start + 3] for start in range(len(padded) - 2)}


def _measure_overlap(one: set[str], other: set[str]) -> float:
    return 2 * len(one & other) / (len(one) + len(other) or 1)
