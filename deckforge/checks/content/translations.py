"""Whether an edition is whole, and says what the first language does."""

from collections.abc import Iterator

from deckforge.catalog.languages import name_language
from deckforge.checks.registry import Fault, Subject, check
from deckforge.checks.reporting import (
    collapse_if_many,
    group_by,
    label_variant,
    name_question,
    name_variant,
)
from deckforge.model.draft import DraftQuestion
from deckforge.model.findings import Severity
from deckforge.model.text import join_words, pluralize, quote


@check("missing-translation", Severity.ERROR)
def missing_translation(subject: Subject) -> list[Fault]:
    """A question or one of its variants is not translated into this edition's language.

    The card would have a gap. Only this edition is stopped. A sheet with no translation at all is
    one finding.

    Example: “question (pt)” is filled in, and “c (pt)” is empty.

    Type the translation, also of a name or a number that stays the same. `deckforge translate` adds
    the columns to a sheet that lacks them.
    """
    arrangement, faults = subject.arrangement, []
    language = arrangement.setup.language
    name = name_language(language)
    pairs = [(q.original, q) for q in arrangement.draft.questions if q.original]
    for sheet in group_by(pairs, lambda pair: pair[0].text.place.sheet):
        if len(sheet) > 1 and not any(own.text.text for _first, own in sheet):
            first, own = sheet[0]
            where = f" on the sheet {quote(s)}" if (s := first.text.place.sheet) else ""
            has_cells = language in first.translations
            remedy = f"Add the columns with `deckforge translate --into {language}`, and type"
            message = (
                f"None of the {len(sheet)} questions{where} is translated into {name}. "
                f"{'Type' if has_cells else remedy} the translations."
            )
            faults.append(Fault(message, own.text.place))
        else:
            faults += (
                _report_missing(first, own, name) for first, own in sheet if not own.is_translated
            )
    return collapse_if_many(faults, subject, f"{{count}} questions lack their {name} translation.")


def _report_missing(first: DraftQuestion, own: DraftQuestion, name: str) -> Fault:
    empty = [i for i, v in enumerate(own.variants) if first.variants[i].text and not v.text]
    if not own.text.text:
        message = f"{name_question(first)} is not translated into {name}. Type its translation."
        return Fault(message, own.text.place, own)
    lacking = join_words([name_variant(first, index) for index in empty])
    lacking = f"the answer {quote(first.variants[0].text)}" if first.is_open else lacking
    return Fault(
        f"The {name} translation of {name_question(first)} lacks {lacking}. "
        f"Type {'it' if len(empty) == 1 else 'them'}.",
        own.variants[empty[0]].place,
        own,
    )


@check("translation-key-differs", Severity.ERROR)
def translation_key_differs(subject: Subject) -> list[Fault]:
    """A translation marks another variant as correct than the first language does.

    The first language owns the key and the order of the variants, so a translator need mark
    nothing. A mark that disagrees means that the variants are in another order, or that one of the
    two is wrong. So does a variant that the first language lacks.

    Example: b) is bold in English, and a) in Portuguese.

    Put the translated variants in the first language's order, then move the mark or remove it.
    """
    if not (first := subject.arrangement.first):
        return []
    language = subject.arrangement.setup.language
    names = name_language(first.setup.language), name_language(language)
    faults = [
        fault._replace(question=question)
        for question in subject.questions
        if question.original and (fault := _find_other_key(question.original, language, *names))
    ]
    return collapse_if_many(faults, subject, f"{{count}} questions have another key in {names[1]}.")


def _find_other_key(first: DraftQuestion, language: str, ours: str, theirs: str) -> Fault | None:
    own, correct = first.translations[language], first.correct or 0
    count = max(index + 1 for index, variant in enumerate(first.variants) if variant.text)
    if extra := next((variant for variant in own.variants[count:] if variant.text), None):
        return Fault(
            f"{name_question(first)} has {pluralize(count, 'variant')} in {ours}, and {theirs} has "
            f"one more: {quote(extra.text)}. Delete it, or add it in {ours} too.",
            extra.place,
        )
    for mark in own.marks:
        if mark.chosen == (correct,) or not (mark.chosen or (mark.key and mark.key.text)):
            continue
        other = [index for index in mark.chosen if index != correct]
        marked = join_words([name_variant(own, index) for index in mark.chosen])
        return Fault(
            f"For {name_question(first)}, {ours} marks {name_variant(first, correct)}, but "
            f"{theirs} marks {marked or quote(mark.key.text if mark.key else '')}. Give the "
            f"variants the same order as in {ours}, then mark the same one or none.",
            mark.key.place if mark.key else own.variants[other[0]].place,
        )
    return None


@check("translation-mismatch", Severity.WARNING)
def translation_mismatch(subject: Subject) -> Iterator[Fault]:
    """A translation has its variants in another order, is in the wrong row, or has other numbers.

    The edition takes its key from the first language, so its card would show a wrong answer. This
    is told from the numbers, names and lengths that languages share. Variants that are ordinary
    words, such as colours, cannot be judged; the report counts such questions.

    Example: “a) Thomas Mann, c) Hermann Hesse” is translated as “a) Hermanas Hesė, c) Tomas Manas”.

    Move the translation to where it belongs, or correct the number. If it is right, write
    `translation-mismatch` in the row's `ignore` column.
    """
    if not (arrangement := subject.arrangement.first):
        return
    ours = name_language(arrangement.setup.language)
    translated = {question.original: question for question in subject.questions}
    for own, _is_judged, belongs_to, order, numbers in subject.translations:
        assert own.original
        if belongs_to:
            yield Fault(
                f"{name_question(own)} stands for {name_question(own.original)}, but seems to "
                f"translate {name_question(belongs_to)} in {belongs_to.text.place}. Move it to "
                "its own row.",
                own.text.place,
                own,
                other=translated.get(belongs_to),
            )
        elif moved := [(index, at) for index, at in enumerate(order) if index != at]:
            claims = (
                f"{quote(own.original.variants[index].text, 30)} is {label_variant(index)} in "
                f"{ours}, but {name_variant(own, at)} here"
                for index, at in moved[:2]
            )
            yield Fault(
                f"The variants of {name_question(own)} seem to be in another order: "
                f"{'; '.join(claims)}. Put them in the same order as in {ours}.",
                own.variants[moved[0][0]].place,
                own,
            )
        elif numbers:
            yield Fault(
                f"{quote(numbers[1].text, 120)} has other numbers than "
                f"{quote(numbers[0].text, 120)} in {numbers[0].place}. Correct one of them.",
                numbers[1].place,
                own,
            )
