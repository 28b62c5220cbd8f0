"""A deck in another of its languages: the first one's cards, order and keys, in other words."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from deckforge.catalog.games import load_bundled_game
from deckforge.catalog.languages import (
    detect_language,
    find_language,
    name_language,
    require_language,
)
from deckforge.deck.categories import complete_categories
from deckforge.deck.setup import load_named_game
from deckforge.model.deck import Category, Setup
from deckforge.model.draft import (
    Arrangement,
    Draft,
    DraftCard,
    DraftQuestion,
    Entry,
    Mark,
    Settings,
    Stray,
)
from deckforge.model.game_template import CategoryTemplate, GameTemplate
from deckforge.model.place import Place
from deckforge.model.question import WORDED
from deckforge.model.text import name_key, pluralize


def arrange_edition(
    first: Arrangement, language: str, game: str | None = None, folder: Path = Path()
) -> Arrangement:
    """`game` and `folder` are as for the first, since a template may translate its categories."""
    draft = first.draft
    template = (
        load_named_game(draft, game, folder) or load_bundled_game(first.setup.game.name)
    ).template
    questions = {question: translate_question(question, language) for question in draft.questions}
    cards = [
        DraftCard(card.number, [question and questions[question] for question in card.questions])
        for card in first.cards
    ]
    strays = [
        Stray(questions[question], card, occupant and questions[occupant])
        for question, card, occupant in first.strays
    ]
    notes = [*draft.notes, *_list_untranslated_details(list(questions.values()), language)]
    setup = _translate_setup(first, language, template)
    notes += _note_untranslated_names(first.setup, setup)
    own = replace(draft, questions=list(questions.values()), notes=notes)
    return Arrangement(own, setup, cards, strays, first)


def put_language_first(bank: Draft, name: str) -> Draft:
    """A heap with one of its translations as the first language, and its first as a translation."""
    if (language := require_language(name)) not in bank.translated_into:
        return bank
    texts, stated = [question.text.text for question in bank.questions], bank.settings.language
    was = (
        bank.language
        or find_language(stated.text if stated else "")
        or detect_language(texts)
        or "en"
    )

    def turn(question: DraftQuestion) -> DraftQuestion:
        own, translated = (
            translate_question(question, language),
            question.translations.get(language),
        )
        others = {was: replace(question, translations={})} | question.translations
        others.pop(language, None)
        # Marks that disagree set the question aside.
        marks = (*own.marks, *(translated.marks if translated and own.original else ()))
        return replace(own, marks=marks, translations=others if own.original else {}, original=None)

    first, own = bank.settings, bank.settings.translations.get(language, Settings())
    others = {was: Settings(first.title, credits=first.credits)} | first.translations
    others.pop(language, None)
    settings = replace(
        first,
        title=own.title or first.title,
        credits=own.credits or first.credits,
        translations=others,
    )
    questions = list(map(turn, bank.questions))
    return replace(bank, questions=questions, settings=settings, language=language)


def translate_question(question: DraftQuestion, language: str) -> DraftQuestion:
    """One that is faulty in the first language stays as it is, so that its fault is told once."""
    is_whole = question.text.text and all(v.text for v in question.variants[:3])
    if question.correct is None or not is_whole:
        return question
    row = Place(question.text.place.sheet, question.text.place.row)
    blank = (Entry("", row),) * len(question.variants)
    own = question.translations.get(language) or DraftQuestion(None, Entry(""), Entry("", row))
    shared = {name: entry for name, entry in question.details.items() if name not in WORDED}
    return replace(
        question,
        text=own.text,
        variants=(*own.variants, *blank)[: len(blank)],
        marks=(Mark((question.correct,)),),
        emphasis=own.emphasis,
        details=shared | own.details,
        lone=False,
        translations={},
        original=question,
    )


def _list_untranslated_details(questions: list[DraftQuestion], language: str) -> list[str]:
    count = sum(
        "explanation" in q.original.details and "explanation" not in q.details
        for q in questions
        if q.original
    )
    name = name_language(language)
    return [f"The {name} edition lacks {pluralize(count, 'explanation')}."] if count else []


def _note_untranslated_names(first: Setup, own: Setup) -> list[str]:
    """A few names may be the same in both languages, but hardly all."""
    if [each.name for each in first.categories] != [each.name for each in own.categories]:
        return []
    rows = [f"“Category: {own.categories[0].name} ({own.language})”"]
    rows += [f"“Title ({own.language})”"] * (own.title == first.title)
    return [
        f"The {name_language(own.language)} edition names its categories in "
        f"{name_language(first.language)}. Translate them in the studio's Design, or in Settings "
        f"rows such as {' and '.join(rows)}."
    ]


def _translate_setup(first: Arrangement, language: str, template: GameTemplate) -> Setup:
    setup, settings = first.setup, first.draft.settings.translations.get(language, Settings())
    texts = {"title": settings.title, "credits": settings.credits}
    changes = {key: entry.text for key, entry in texts.items() if entry and entry.text}
    wanted = [
        _translate_category(first, slot, language, settings, template.categories)
        for slot in range(len(setup.categories))
    ]
    categories: Sequence[Category] = complete_categories(wanted, template, language)
    return setup.model_copy(update=changes | {"language": language, "categories": categories})


def _translate_category(
    first: Arrangement,
    slot: int,
    language: str,
    settings: Settings,
    templates: Sequence[CategoryTemplate],
) -> CategoryTemplate:
    """Its name is the Settings sheet's, or else the translators', or else the game's."""
    category = first.setup.categories[slot]
    key = name_key(category.name)
    known = next((each for each in templates if key in map(name_key, each.spellings)), None)
    keys = {key, *map(name_key, known.spellings if known else ())}
    names = [entry.text for name, entry in settings.names.items() if name_key(name) in keys]
    questions = filter(None, (card.questions[slot] for card in first.cards))
    own = (q.translations[language].category.text for q in questions if language in q.translations)
    names += [name for name, _count in Counter(own).most_common() if name_key(name) != key]
    names += [known.names.get(language, "")] if known else []
    name = next(filter(None, names), category.name)
    keeps_code = name == category.name or (known and known.code)
    return CategoryTemplate(
        name=name,
        id=category.id,
        color=category.color,
        icon=category.icon,
        code=category.code or None if keeps_code else None,
    )
