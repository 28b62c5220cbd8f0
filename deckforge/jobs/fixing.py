"""Works out what `deckforge fix` would change. It saves nothing."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from deckforge.checks.registry import CONTENT, Subject
from deckforge.checks.running import find_check, list_checks, run_checks
from deckforge.jobs.steps.loading import DeckRequest, arrange_language
from deckforge.model.edits import QuestionEdit, SwapQuestions
from deckforge.model.errors import BadChoiceError
from deckforge.model.findings import Severity
from deckforge.model.place import Place
from deckforge.model.progress import show_progress
from deckforge.model.text import format_ranges, join_words
from deckforge.workbook.editing.content import RefusedEditError
from deckforge.workbook.editing.revision import Revision

# These have no one right mend and move what was right, so they are made only on request.
LETTERS, OVERFLOW, GIVEAWAY = ON_REQUEST = ("answer-position-bias", "text-overflow", "giveaway")
MOST_ROUNDS = 6  # one mend may bring another fault to light, as `&#32;?` does

_Step = tuple[str, Sequence[QuestionEdit | SwapQuestions]]  # a code, and edits that go together


@dataclass
class Mending:
    revision: Revision
    mended: Counter[str] = field(default_factory=Counter)  # questions or cards, by code
    skipped: list[str] = field(default_factory=list)  # what cannot be mended here, and why
    notes: list[str] = field(default_factory=list)
    refused: set[tuple[str, Place]] = field(default_factory=set)

    def take(self, steps: Iterable[_Step]) -> bool:
        """Applies those that the file allows. Returns whether any was new."""
        wanted = [step for step in steps if (step[0], step[1][0].question) not in self.refused]
        allowed = []
        for step in wanted:
            try:
                self.revision.check(step[1])
                allowed.append(step)
            except RefusedEditError as refusal:
                self._skip([step], refusal)
        while allowed:
            try:
                self.revision = self.revision.apply([e for _code, edits in allowed for e in edits])
                self.mended.update(code for code, _edits in allowed)
                break
            except RefusedEditError as refusal:
                places = set(refusal.places)
                if not (guilty := [step for step in allowed if places & _list_questions(step)]):
                    raise
                self._skip(guilty, refusal)
                allowed = [step for step in allowed if not places & _list_questions(step)]
        return bool(wanted)

    def _skip(self, steps: list[_Step], refusal: RefusedEditError) -> None:
        self.refused.update((code, edits[0].question) for code, edits in steps)
        more = f" So would {len(steps) - 1} more." if len(steps) > 1 else ""
        if (message := str(refusal).replace(" Nothing was written.", more)) not in self.skipped:
            self.skipped.append(message)


def list_fixable_codes() -> list[str]:
    return [check.code for check in list_checks(stages=[CONTENT]) if check.has_fixes]


def choose_codes(only: Collection[str], *, even_letters: bool, swap: bool) -> list[str]:
    named = [find_check(code).code for codes in only for code in codes.split(",") if code.strip()]
    known = [*list_fixable_codes(), *ON_REQUEST]
    for code in named:
        if code not in known:
            raise BadChoiceError(
                f"{code} has no one right mend: `deckforge explain {code}` says what to do. "
                f"`deckforge fix` mends {join_words(known)}."
            )
    return [
        *(named or list_fixable_codes()),
        *[LETTERS] * even_letters,
        *[OVERFLOW, GIVEAWAY] * swap,
    ]


@show_progress("Mending")
def plan_fixes(request: DeckRequest, opened: Revision, codes: Collection[str]) -> Mending:
    """`codes` are those of the findings to mend."""
    opened.require_changeable()
    mending = Mending(opened)
    for language in opened.first.languages if request.wants_all else [None]:
        for _round in range(MOST_ROUNDS):
            if not mending.take(_find_fixes(mending, codes, request, language)):
                break
    if LETTERS in codes:
        from deckforge.dealing.rearranging import even_out_letters

        mending.take((LETTERS, [edit]) for edit in even_out_letters(mending.revision.arrangement))
    if OVERFLOW in codes or GIVEAWAY in codes:
        _swap(mending, request, codes)
    return mending


def _find_fixes(
    mending: Mending, codes: Collection[str], request: DeckRequest, language: str | None
) -> list[_Step]:
    """One for each question: a second was worked out from the text before the first."""
    checks = list_checks(stages=[CONTENT])
    others = [c.code for c in checks if c.code not in codes and c.severity is not Severity.ERROR]
    arrangement = mending.revision.arrangement
    if language:
        arrangement = arrange_language(request, arrangement, language)
    findings = run_checks(Subject(arrangement), stages=[CONTENT], ignore=others)
    steps: dict[Place, _Step] = {}
    for finding in findings:
        own: dict[Place, list[QuestionEdit | SwapQuestions]] = {}
        for edit in finding.fix.edits if finding.fix and finding.code in codes else ():
            own.setdefault(edit.question, []).append(edit)
        for place, edits in own.items():
            if (finding.code, place) not in mending.refused:
                steps.setdefault(place, (finding.code, edits))
    return list(steps.values())


def _swap(mending: Mending, request: DeckRequest, codes: Collection[str]) -> None:
    from deckforge.dealing.mixing import find_giveaways
    from deckforge.dealing.rearranging import Swapper
    from deckforge.jobs.steps.design import choose_design

    arrangement = mending.revision.arrangement
    design, language = choose_design(request, arrangement.setup), arrangement.setup.language
    for code in (each for each in (OVERFLOW, GIVEAWAY) if each in codes):
        swapper = Swapper(mending.revision.arrangement, design)
        cures, uncured = swapper.cure(overflows=code == OVERFLOW, giveaways=code == GIVEAWAY)
        mending.take((code, swaps) for swaps in cures)
        if code == GIVEAWAY and find_giveaways(arrangement.draft.questions, language):
            mending.notes.append(
                "A swap only keeps a giveaway off the card whose answer it tells. `validate` "
                "still warns of one between two cards: reword a question to end it."
            )
        if uncured:
            fault = "its text overflows" if code == OVERFLOW else "it gives an answer away"
            mending.skipped.append(
                f"No swap helps card {format_ranges(uncured)}: {fault}. Reword a question there."
            )


def _list_questions(step: _Step) -> set[Place]:
    edits = step[1]
    return {e.question for e in edits} | {e.other for e in edits if isinstance(e, SwapQuestions)}
