"""What a question says, apart from its cells, so that a changed file can be checked against it."""

from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import Self

from deckforge.catalog.languages import is_true_or_false
from deckforge.model.draft import DraftQuestion
from deckforge.model.question import WORDED
from deckforge.model.text import name_key


@dataclass
class Values:
    category: str
    text: str
    variants: list[str]
    correct: int | None
    details: dict[str, str] = field(default_factory=dict)
    picture: str | None = None  # the id of one that lies in the sheet; a file's name is a detail
    translations: "dict[str, Values]" = field(default_factory=dict)

    @classmethod
    def of(cls, question: DraftQuestion) -> Self:
        file, name = question.picture_file, question.detail("picture").text.strip('"')
        is_named = bool(file and name and file.label == name)
        return cls(
            question.category.text,
            question.text.text,
            [variant.text for variant in question.variants],
            question.correct,
            {name: entry.text for name, entry in question.details.items()},
            question.picture.id if question.picture and not is_named else None,
            {language: cls.of(own) for language, own in question.translations.items()},
        )

    def is_met_by(self, question: DraftQuestion, *, in_order: bool) -> bool:
        seen = Values.of(question)
        is_same = seen.summarise(in_order=in_order) == self.summarise(in_order=in_order)
        return is_same and self._has_translations_of(seen)

    def is_kept_in(self, question: DraftQuestion) -> bool:
        seen = Values.of(question)
        is_same = replace(seen, translations={}) == replace(self, translations={})
        return is_same and self._has_translations_of(seen)

    def _has_translations_of(self, seen: "Values") -> bool:
        """Each translated variant must stand with its own. New columns may bring new languages."""
        return all(
            self._summarise_translation(each) == seen._summarise_translation(each)
            for each in self.translations
        )

    def _summarise_translation(self, language: str) -> object:
        if not (own := self.translations.get(language)) or not own.text:
            return None
        pairs = zip_longest(self.variants, own.variants, fillvalue="")
        variants = [] if is_true_or_false(self.variants) else sorted(p for p in pairs if p[1])
        return own.text, variants, {name: own.details.get(name, "") for name in WORDED}

    def summarise(self, *, in_order: bool) -> tuple[object, ...]:
        last = max((index + 1 for index, text in enumerate(self.variants) if text), default=0)
        variants = [(text, i == self.correct or last == 1) for i, text in enumerate(self.variants)]
        variants = variants[:last] if in_order else sorted(each for each in variants if each[0])
        details = {name: text for name, text in self.details.items() if text}
        return name_key(self.category), self.text, variants, details, self.picture
