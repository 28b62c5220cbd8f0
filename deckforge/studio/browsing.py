"""Which cards a search and the filters leave, and what stands beside each of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from deckforge.model.draft import DraftQuestion
from deckforge.model.findings import Finding
from deckforge.model.text import fold
from deckforge.reading.refusal import MAX_QUESTIONS
from deckforge.studio.edition import Edition


@dataclass(frozen=True)
class Sieve:
    """`finding` is a severity or a code. A category narrows both it and the search."""

    edition: Edition
    search: str = ""
    category: str = ""
    finding: str = ""

    def numbers(self) -> list[int]:
        """A card whose number was typed comes first."""
        typed = self.search.strip().removeprefix("#").lstrip("0")
        kept = [n for n in self.edition.cards if self._keeps(n, named=str(n) == typed)]
        return sorted(kept, key=lambda number: str(number) != typed)

    def findings(self, number: int | None) -> list[Finding]:
        return [
            finding
            for finding in self.edition.findings_by_card.get(number, ())
            if self.finding in ("", finding.severity, finding.code)
            and (not self.category or finding.category in (self.category, None))
        ]

    def questions(self, number: int) -> Iterator[tuple[str, DraftQuestion]]:
        """The card's questions that the search and the category leave, with their category."""
        questions = self.edition.cards[number].card.questions
        for category, question in zip(self.edition.setup.categories, questions, strict=True):
            if question and self.category in ("", category.id) and self._is_found(question):
                yield category.id, question

    def _keeps(self, number: int, *, named: bool) -> bool:
        if self.finding and not self.findings(number):
            return False
        return named or not self.search.strip() or any(self.questions(number))

    def _is_found(self, question: DraftQuestion) -> bool:
        if not self._words:
            return True
        text = _searchable(question.text.text, *(variant.text for variant in question.variants))
        return all(word in text for word in self._words)

    @cached_property
    def _words(self) -> list[str]:
        """Case and accents never count. Signs do only where nothing else was typed."""
        return fold(self.search).split() or self.search.split()


@lru_cache(maxsize=MAX_QUESTIONS)
def _searchable(*texts: str) -> str:
    text = " ".join(texts)
    return f"{text.lower()} {'' if text.isascii() else fold(text)}"
