"""One reading of the open deck, indexed for the page. It is shown before it is wholly checked."""

import gc
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from functools import cache, cached_property
from pathlib import Path
from threading import Lock

from deckforge.checks.registry import CHECKS, CONTENT, Subject
from deckforge.checks.running import run_checks
from deckforge.deck.matching import PlacedQuestion, list_questions, make_card_key, make_question_key
from deckforge.jobs.proofreading import open_notebook
from deckforge.jobs.settings import list_design_files
from deckforge.jobs.steps.design import choose_design
from deckforge.jobs.steps.editing import open_deck
from deckforge.jobs.steps.fitting import CardFitter, FittedDeck, check_fit
from deckforge.jobs.steps.loading import DeckRequest, LoadedDeck, check_content, read_arrangement
from deckforge.layout.cards.fitting import FittedCard
from deckforge.model.draft import DraftCard, DraftQuestion
from deckforge.model.edits import Fix
from deckforge.model.errors import UnreadableFileError
from deckforge.model.findings import Finding, Severity
from deckforge.proofreading.journal import Flag
from deckforge.proofreading.notebook import Notebook, PlacedFlag
from deckforge.storage.undo import count_undo_steps, hash_content
from deckforge.workbook.editing.revision import Revision

FITTED_AT_ONCE = 600  # cards; a larger deck is shown first, and checked while it is looked at
_ADVICE = (Severity.WARNING, Severity.HINT)

Home = tuple[int, str, DraftQuestion]  # a question after its card and its category's id
Stamp = tuple[int, int, int] | None


def read_stamp(path: Path) -> Stamp:
    """Changes whenever the file does."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


_pauses: list[bool] = []  # one for each in any thread; the first says whether the collector ran
_pausing = Lock()


@contextmanager
def pause_collector() -> Iterator[None]:
    """A reading has no cycles, and searching a large one for them holds up the page for seconds."""
    with _pausing:
        _pauses.append(gc.isenabled())
        if gc.isenabled():
            gc.collect(1)  # what requests have left since the last reading
        gc.disable()
    try:
        yield
    finally:
        with _pausing:
            gc.freeze()
            gc.unfreeze()  # which leaves every object in the oldest generation, unsearched
            if _pauses.pop():
                gc.enable()


class Stage(IntEnum):
    OPENED = auto()
    READ = auto()  # the errors of the content are known
    FITTED = auto()  # all errors
    CHECKED = auto()  # warnings and hints too


@dataclass(frozen=True, eq=False)
class Report:
    """What a later stage will find is taken from the reading before, for unchanged questions."""

    stage: Stage
    findings: list[Finding]
    content_errors: int

    @cached_property
    def by_card(self) -> dict[int | None, list[Finding]]:
        groups = defaultdict(list)
        for finding in self.findings:
            groups[finding.card].append(finding)
        return dict(groups)

    def faults(self, card: int) -> frozenset[str | None]:
        """The categories whose questions have errors."""
        findings = self.by_card.get(card, ())
        return frozenset(each.category for each in findings if each.severity is Severity.ERROR)


class Snapshot:
    @pause_collector()
    def __init__(
        self,
        request: DeckRequest,
        opened: Revision | None = None,
        earlier: "Snapshot | None" = None,
    ) -> None:
        """`earlier` is a reading of the same deck, whose unchanged parts are used again."""
        self.request, self.opened = request, opened or open_deck(request)
        try:
            if earlier and not opened and len(earlier.cards) > FITTED_AT_ONCE:
                self.opened.reuse_questions(earlier.opened)
            self.arrangement = self.opened.arrangement
        except UnreadableFileError:
            read_arrangement(request)  # which says so if the file is a heap of questions
            raise
        self.setup = self.arrangement.setup
        self.first = self.arrangement.first or self.arrangement  # which holds every language
        self.cards: dict[int, DraftCard] = {card.number: card for card in self.arrangement.cards}
        self.design_files = list_design_files(request, self.arrangement.draft.settings)
        self.design_stamps = tuple(map(read_stamp, self.design_files))
        # Changes when any picture may look different for a reason other than its questions.
        self.look = f"{hash(repr((self.setup, request, self.design_stamps))):x}"
        self._fitter: CardFitter = (
            earlier._fitter
            if earlier and earlier.look == self.look
            else CardFitter(choose_design(request, self.setup))
        )
        self.design = self._fitter.design
        self._picture_stamps = {path: read_stamp(path) for path in self._list_picture_files()}
        self._placed: tuple[list[Flag], list[PlacedFlag]] = [], []
        self._slots = {each.id: slot for slot, each in enumerate(self.setup.categories)}
        self._checking = Lock()
        self.report = Report(Stage.OPENED, [], 0)
        if earlier:
            self.report = replace(
                earlier.report, stage=Stage.OPENED, findings=list(self._carry_over(earlier))
            )
        if len(self.cards) <= FITTED_AT_ONCE:
            self.check_up_to(Stage.FITTED)

    @cached_property
    def read(self) -> LoadedDeck:
        """With the errors of its content."""
        return check_content(self.request, self.arrangement)

    @cached_property
    def loaded(self) -> FittedDeck:
        """With errors only."""
        return self._fitter.fit_deck(self.read)

    @pause_collector()
    def check_further(self) -> None:
        """Takes the report to its next stage, if it has one."""
        with self._checking:
            stage, findings = self.report.stage, self.report.findings
            if stage is Stage.OPENED:
                later = [f for f in findings if f.severity in _ADVICE or _is_of_printing(f)]
                findings = [*self.read.content_findings, *later]
            elif stage is Stage.READ:
                findings = [*self.loaded.findings, *(f for f in findings if f.severity in _ADVICE)]
            elif stage is Stage.FITTED:
                read = check_content(self.request, self.arrangement, _ADVICE)
                advice = check_fit(read, self.design, self.loaded.fitted, _ADVICE).findings
                findings = [*self.loaded.findings, *advice]
            else:
                return
            self.report = Report(Stage(stage + 1), findings, len(self.read.content_errors))

    def check_up_to(self, stage: Stage) -> None:
        while self.report.stage < stage:
            self.check_further()

    def find_fix(self, finding: Finding) -> Fix | None:
        """Its check is run again, since a finding that was carried over may name other cells."""
        found = run_checks(Subject(self.arrangement), stages=[CONTENT], only=[finding.code])
        same = (f for f in found if (f.place, f.message) == (finding.place, finding.message))
        return next((each.fix for each in same), None)

    def has_changed_pictures(self) -> bool:
        return any(read_stamp(path) != stamp for path, stamp in self._picture_stamps.items())

    def _list_picture_files(self) -> Iterator[Path]:
        """Those that cells name; for one that is missing, the folder that it may be put in."""
        folder = self.request.path.parent
        for question in self.arrangement.draft.questions:
            if path := question.picture_file and getattr(question.picture_file.read, "path", None):
                yield path
            elif question.picture_fault:
                yield (folder / question.detail("picture").text.replace("\0", "")).parent

    @cached_property
    def version(self) -> str:
        return hash_content(self.opened.content)

    @cached_property
    def undo_steps(self) -> int:
        return count_undo_steps(self.request.path)

    @cached_property
    def questions(self) -> list[PlacedQuestion]:
        return list_questions(self.arrangement)

    @cached_property
    def notebook(self) -> Notebook:
        return open_notebook(self.request.path, self.arrangement, self.arrangement.edition)

    def list_flags(self) -> list[PlacedFlag]:
        """Placing flags takes a pass over the deck, so it is done only when they change."""
        if (flags := self.notebook.open_flags()) != self._placed[0]:
            self._placed = flags, self.notebook.placed_flags(self.questions)
        return self._placed[1]

    def fit(self, number: int) -> FittedCard:
        return self._fitter.fit_card(self.cards[number])

    def face_version(self, number: int) -> str:
        """Changes only when the card does, so that a save redraws no other."""
        return (
            f"{hash((self.look, make_card_key(self.cards[number]), self.report.faults(number))):x}"
        )

    def list_slots(self, number: int) -> Iterator[tuple[str, DraftQuestion]]:
        """A card's questions, each with its category's id."""
        for category, question in zip(
            self.setup.categories, self.cards[number].questions, strict=True
        ):
            if question:
                yield category.id, question

    def find_question(self, card: int | None, category: str | None) -> DraftQuestion | None:
        if card is None or card not in self.cards or category not in self._slots:
            return None
        return self.cards[card].questions[self._slots[category or ""]]

    def _carry_over(self, earlier: "Snapshot") -> Iterator[Finding]:
        """The earlier findings, wherever their unchanged questions stand now."""

        @cache
        def follow(card: int | None, category: str | None) -> Home | None:
            was, now = (each.find_question(card, category) for each in (earlier, self))
            if not was:
                return None
            key = make_question_key(was)
            if card is not None and category and now and make_question_key(now) == key:
                return card, category, now
            homes = self._by_text.get(was.text.text, ())
            return next((home for home in homes if make_question_key(home[2]) == key), None)

        same = {n for n, card in earlier.cards.items() if card == self.cards.get(n)}
        same = same if self._slots == earlier._slots else set()
        for finding in earlier.report.findings:
            if finding.card in same and (not finding.other or finding.other[0] in same):
                yield finding
                continue
            was = earlier.find_question(finding.card, finding.category)
            home, other = follow(finding.card, finding.category), None
            if finding.other and not (other := follow(*finding.other)):
                continue
            if not was:
                yield finding
            elif home:
                yield _move(finding, was, home, other)

    @cached_property
    def _by_text(self) -> dict[str, list[Home]]:
        homes = defaultdict(list)
        for number in self.cards:
            for category, question in self.list_slots(number):
                homes[question.text.text].append((number, category, question))
        return homes


def _is_of_printing(finding: Finding) -> bool:
    return CHECKS[finding.code].stage != CONTENT


def _move(finding: Finding, was: DraftQuestion, home: Home, other: Home | None) -> Finding:
    card, category, now = home
    rows = (now.text.place.row or 0) - (was.text.place.row or 0)
    its_home = other and other[:2]
    if not rows and (card, category, its_home) == (finding.card, finding.category, finding.other):
        return finding
    place = finding.place._replace(row=finding.place.row and finding.place.row + rows)
    return replace(finding, card=card, category=category, place=place, other=its_home)
