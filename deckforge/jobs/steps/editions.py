"""A deck's editions: which of them a request means, and what each keeps apart from the others."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from deckforge.catalog.languages import name_language
from deckforge.catalog.templates import list_template_names
from deckforge.catalog.words import list_complete_languages
from deckforge.jobs.steps.loading import (
    ERRORS_ONLY,
    DeckRequest,
    LoadedDeck,
    arrange_language,
    check_content,
    read_arrangement,
)
from deckforge.model.deck import Setup
from deckforge.model.draft import Arrangement
from deckforge.model.errors import FaultyDeckError
from deckforge.model.findings import Finding, Severity
from deckforge.storage.files import choose_output_folder


def read_editions(
    request: DeckRequest,
    *,
    severities: Collection[Severity] = ERRORS_ONLY,
    ignore: Collection[str] = (),
) -> Iterator[LoadedDeck]:
    """Every edition for the language `all`, and else the one. The file is read once."""
    if not request.wants_all:
        yield check_content(request, read_arrangement(request), severities, ignore)
        return
    first = read_arrangement(replace(request, language=None))
    for language in first.languages:
        own = replace(request, language=language)
        if request.dictionaries and language != first.setup.language:  # a file has one language
            own = replace(own, spelling=True, dictionaries=())
        yield check_content(own, arrange_language(own, first, language), severities, ignore)


def read_together(request: DeckRequest) -> LoadedDeck:
    """The first of the editions, with the `others`. One's errors stop them all."""
    first, *others = editions = list(read_editions(request))
    if faulty := [each.content_errors for each in editions if each.content_errors]:
        raise FaultyDeckError(join_findings(faulty))
    return replace(first, others=tuple(others))


def run_for_editions(request: DeckRequest, job: Callable[[LoadedDeck], None]) -> None:
    """One edition's errors stop no other. They are raised together, at the end."""
    faulty: list[list[Finding]] = []
    for edition in read_editions(request):
        try:
            job(edition)
        except FaultyDeckError as error:
            faulty.append(list(error.findings))
    if faulty:
        raise FaultyDeckError(join_findings(faulty))


def join_findings(editions: Sequence[list[Finding]]) -> list[Finding]:
    """Errors first. A fault that the others only take from the first language is told once."""

    def identity(finding: Finding) -> object:
        return finding.code, finding.place, finding.card, finding.category

    told = {identity(f) for f in editions[0] if f.code != "missing-translation"}
    others = (finding for each in editions[1:] for finding in each if identity(finding) not in told)
    return sorted([*editions[0], *others], key=lambda f: list(Severity).index(f.severity))


def choose_edition_folder(
    request: DeckRequest, arrangement: Arrangement, out: Path | None = None
) -> Path:
    """A translation's files have a folder of their own, unless the user names one for them."""
    folder = out or choose_output_folder(request.path)
    is_apart = request.wants_all or (arrangement.first and not out)
    return folder / arrangement.setup.language if is_apart else folder


def list_notes(
    request: DeckRequest, arrangement: Arrangement, *, shows_phrases: bool = True
) -> list[str]:
    """How the file was read is said once for all its editions."""
    said = arrangement.first.draft.notes if arrangement.first and request.wants_all else []
    english = note_english_phrases(arrangement.setup) if shows_phrases else []
    return [*arrangement.draft.notes[len(said) :], *english]


def note_english_phrases(setup: Setup) -> list[str]:
    """For a language that the game does not speak, unless its template has words of its own."""
    if setup.language in list_complete_languages() or setup.game.words:
        return []
    game = setup.game.name if setup.game.name in list_template_names("games") else None
    steps = (
        f"run `deckforge template {game} --out my-game.toml`, put the lines of `deckforge template "
        "words` under its [words] in your language, and add --game my-game.toml"
        if game
        else "put the lines of `deckforge template words` under your game's [words], translated"
    )
    return [
        f"The board, rules, pieces and match are in English, as deckforge has no phrases in "
        f"{name_language(setup.language)}. To translate them, {steps}."
    ]
