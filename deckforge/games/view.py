"""What a viewer may see of a match. `dataclasses.asdict` gives its JSON form.

A question's key is in a view only once the question has been answered.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from deckforge.games.bots import bot_is_to_act
from deckforge.games.judging import suggest
from deckforge.games.match import TIME, Asked, Match, Step
from deckforge.games.narration import Event, Narrator
from deckforge.games.rules import RIGHT, ROLL, WRONG, Action
from deckforge.games.table import PAWN_COLORS
from deckforge.model.text import Span

RECENT_STEPS = 12


@dataclass(frozen=True)
class PlayerView:
    name: str
    bot: bool
    color: str
    space: str | None
    place: str  # the space in words
    tokens: list[int]


@dataclass(frozen=True)
class QuestionView:
    card: int
    category: int
    text: str
    variants: list[str]  # empty while the answer is to be given outright
    reader: int  # the seat on the left
    emphasis: list[Span]
    picture: str | None  # its id
    answer: str | None = None
    said: str | None = None
    suggestion: str | None = None


@dataclass(frozen=True)
class Answered:
    seat: int
    right: bool
    card: int
    category: int
    text: str
    variants: list[str]
    correct: int
    chosen: int | None  # None for an open answer
    explanation: str | None
    cell: str
    emphasis: list[Span]
    picture: str | None
    credit: str | None  # of the picture; it may give the answer away


@dataclass(frozen=True)
class Offer:
    """`kind` and `value` are the action. In the final, `detail` is the question to pick."""

    kind: str
    value: int | str | None
    label: str
    detail: str | None
    suggested: bool
    category: int | None  # the one that it leads to


@dataclass(frozen=True)
class View:
    step: int  # send it back with an action or an undo
    phase: str  # a State's phase, or `verdict`
    round: int  # 0 during the set-up
    seat: int
    actor: int
    bot_to_act: bool
    players: list[PlayerView]
    die: int | None  # the face last rolled
    die_label: str | None
    die_is_in_use: bool  # that roll led to what is asked now
    rivals: list[int]  # the seats in a tie-break
    goal: str
    prompt: str  # once the match is over, the line that names the winner
    final_card: int | None
    question: QuestionView | None
    last_answered: Answered | None
    offers: list[Offer]
    events: list[Event]  # the latest
    news: list[Event]  # those of the last action
    can_undo: bool
    can_replace: bool
    seconds_left: float | None
    winner: int | None
    missed: list[Answered]  # once the match is over


def build_view(match: Match, viewer: int | None = None) -> View:
    """`viewer` is a seat; None is the screen that the whole table shares."""
    narrator, state, asked = Narrator(match), match.state, match.asked
    phase = "verdict" if asked and asked.said is not None else state.phase
    rolled = any(step.action.kind == "roll" for step in match.history)
    may_act = viewer in (None, match.actor) and not bot_is_to_act(match)
    is_said = phase == "answer" and asked and asked.is_open and not bot_is_to_act(match)
    prompt = "prompt_say" if is_said else f"prompt_{phase}"
    return View(
        step=match.step,
        phase=phase,
        round=-(-(state.turn - match.time_is_called) // len(state.pawns)),
        seat=state.seat,
        actor=match.actor,
        bot_to_act=bot_is_to_act(match),
        players=[_describe_player(narrator, seat) for seat in range(len(state.pawns))],
        die=state.roll if rolled else None,
        die_label=narrator.face(state.roll) if rolled else None,
        die_is_in_use=_is_die_in_use(match),
        rivals=list(state.rivals) if state.turn else [],
        goal=narrator.goal(),
        prompt=narrator.words(prompt, name=narrator.name(state.seat)),
        final_card=match.final_card.number if match.final_card else None,
        question=_describe_question(narrator, asked) if asked else None,
        last_answered=next(_list_answered(reversed(match.history)), None),
        offers=_list_offers(narrator) if may_act else [],
        events=[event for step in match.history[-RECENT_STEPS:] for event in narrator.events(step)],
        news=[event for step in _list_last_steps(match) for event in narrator.events(step)],
        can_undo=match.can_undo,
        can_replace=may_act and match.can_replace,
        seconds_left=match.seconds_left,
        winner=match.winner,
        missed=_list_missed(match) if phase == "over" else [],
    )


def _list_last_steps(match: Match) -> list[Step]:
    """The last action, with the clock's entry if that came with it."""
    steps = match.history[-2:]
    return steps if steps and steps[0].action == TIME else steps[-1:]


def _is_die_in_use(match: Match) -> bool:
    for step in reversed(match.history):
        if step.right is not None or step.before.turn != match.state.turn:
            return False
        if step.action == ROLL:
            return match.state.phase != "roll"
    return False


def _list_answered(steps: Iterable[Step]) -> Iterator[Answered]:
    return (
        Answered(
            seat=step.actor,
            right=step.right,
            card=asked.card.number,
            category=asked.category,
            text=asked.question.text,
            variants=list(asked.question.variants),
            correct=asked.question.correct_index,
            chosen=int(step.action.value or 0) if step.action.kind == "answer" else None,
            explanation=asked.question.explanation,
            cell=str(asked.question.source or ""),
            emphasis=list(asked.question.spans),
            picture=asked.question.picture.id if asked.question.picture else None,
            credit=asked.question.credit,
        )
        for step in steps
        if (asked := step.asked) and step.right is not None
    )


def _list_missed(match: Match) -> list[Answered]:
    """Each question once. A bot's miss is mere chance, so it counts only where no person plays."""
    players = match.table.players
    seats = {seat for seat, player in enumerate(players) if not player.bot} or range(len(players))
    answers = _list_answered(match.history)
    misses = {(a.card, a.category): a for a in answers if not a.right and a.seat in seats}
    return [misses[key] for key in sorted(misses)]


def _describe_player(narrator: Narrator, seat: int) -> PlayerView:
    player, state = narrator.match.table.players[seat], narrator.match.state
    space = state.pawns[seat] or None
    place = narrator.space(space) if space else ""
    tokens = sorted(state.tokens[seat])
    return PlayerView(player.name, player.bot, PAWN_COLORS[seat], space, place, tokens)


def _describe_question(narrator: Narrator, asked: Asked) -> QuestionView:
    question, match = asked.question, narrator.match
    suggestion = suggest(asked.said or "", question, match.table.precision)
    return QuestionView(
        card=asked.card.number,
        category=asked.category,
        text=question.text,
        variants=[] if asked.is_open else list(question.variants),
        reader=match.state.left,
        emphasis=list(question.spans),
        picture=question.picture.id if question.picture else None,
        answer=None if asked.said is None else question.all_answers,
        said=asked.said,
        suggestion=narrator.words(f"suggest_{suggestion.reason}") if suggestion else None,
    )


def _list_offers(narrator: Narrator) -> list[Offer]:
    match = narrator.match
    suggested, card = _suggest_action(match), match.final_card
    return [
        Offer(
            *action,
            label=narrator.label(action),
            detail=card.questions[int(action.value or 0)].text if card else None,
            suggested=action == suggested,
            category=_find_category(match, action),
        )
        for action in match.actions
    ]


def _find_category(match: Match, action: Action) -> int | None:
    match action:
        case ("category", int(category)):
            return category
        case ("start" | "move", str(space)):
            return match.rules.board.spaces[space].category
    return None


def _suggest_action(match: Match) -> Action | None:
    if asked := match.asked:
        suggestion = suggest(asked.said or "", asked.question, match.table.precision)
        return (RIGHT if suggestion.right else WRONG) if suggestion else None
    if match.state.phase in ("roll", "final", "over"):
        return next(iter(match.actions), None)
    return match.rules.pick_preferred(match.state)
