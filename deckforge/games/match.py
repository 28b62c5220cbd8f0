"""A match: the rules with a seed, a pile, a clock and a log; and the form in which it is saved."""

import time
from collections.abc import Callable, Iterable
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field

from deckforge.games.chance import Chance, Pile
from deckforge.games.rules import (
    RIGHT,
    ROLL,
    WRONG,
    Action,
    IllegalActionError,
    StaleActionError,
    State,
    break_tie,
    call_time,
    ends_round,
)
from deckforge.games.spec import require_board_game
from deckforge.games.table import Table
from deckforge.model.base import Frozen
from deckforge.model.deck import Card, Deck
from deckforge.model.question import Question

SAY = Action("say", "")  # with any words; with none, the answer was said aloud
SHOW_VARIANTS = Action("variants")
REPLACE = Action("replace")  # a spoiled question by another; beside `actions`, as undo is
TIME = Action("time")  # the clock's own entry in the log

_ANSWERS = tuple(Action("answer", index) for index in range(4))


class Stopwatch:
    """A match's playing time, on a clock that a test can replace."""

    def __init__(self, elapsed: float = 0, clock: Callable[[], float] = time.monotonic) -> None:
        """`elapsed` is the seconds played before the match was saved."""
        self._clock = clock
        self._zero = clock() - elapsed

    @property
    def elapsed(self) -> float:
        return self._clock() - self._zero


class Asked(NamedTuple):
    """The question on the table."""

    card: Card
    category: int
    luck: float  # decides a bot's answer, so that neither undo nor resuming changes it
    is_open: bool  # the variants are hidden
    said: str | None = None  # an open answer that awaits the table's verdict

    @property
    def question(self) -> Question:
        return self.card.questions[self.category]


class Step(NamedTuple):
    """One action and what came of it. `right` is set when it settled the question `asked`."""

    actor: int
    action: Action
    before: State
    after: State
    asked: Asked | None
    right: bool | None


class Match:
    state: State
    asked: Asked | None
    actions: tuple[Action, ...]  # the legal ones
    actor: int  # the seat that takes them: in the final, another than the one whose turn it is
    history: list[Step]
    time_is_up: bool
    time_is_called: bool  # the last round has been played

    def __init__(
        self,
        deck: Deck,
        table: Table,
        seed: int,
        *,
        log: Iterable[Action] = (),
        stopwatch: Stopwatch | None = None,
    ) -> None:
        self.deck, self.table, self.seed = deck, table, seed
        self.spec = require_board_game(deck)
        self.rules = self.spec.rules()
        self.spec.require_seats(len(table.players))
        self.stopwatch = stopwatch or Stopwatch()
        self._replay(log)
        self.step = len(self.history)  # grows with every change, undo included

    @property
    def log(self) -> list[Action]:
        return [step.action for step in self.history]

    @property
    def winner(self) -> int | None:
        return self.state.seat if self.state.phase == "over" else None

    @property
    def final_card(self) -> Card | None:
        """The card from which the others are picking the final question."""
        return self.deck.cards[self._card] if self.state.phase == "final" else None

    @property
    def seconds_left(self) -> float | None:
        minutes = self.table.minutes
        return None if minutes is None else max(0, minutes * 60 - self.stopwatch.elapsed)

    @property
    def can_undo(self) -> bool:
        return any(map(self._is_by_a_person, self.history))

    @property
    def can_replace(self) -> bool:
        return self.asked is not None and not self.table.players[self.actor].bot

    def act(self, action: Action, step: int | None = None) -> None:
        """Take a legal action. `step` is the one that the player saw, to refuse a stale action."""
        self._require_current(step)
        action = self._require_legal(action)
        if not self.time_is_up and self.seconds_left == 0:
            self._take(TIME)
        self._take(action)
        self.step += 1

    def undo(self, step: int | None = None) -> None:
        """Take back a person's last action and the bots' since. The luck stays as it was."""
        self._require_current(step)
        own = [index for index, past in enumerate(self.history) if self._is_by_a_person(past)]
        if not own:
            raise IllegalActionError("There is nothing to undo.")
        self._replay(self.log[: own[-1]])
        self.step += 1

    def _require_current(self, step: int | None) -> None:
        if step is not None and step != self.step:
            raise StaleActionError("The match has moved on since that was offered.")

    def _require_legal(self, action: Action) -> Action:
        if action in self.actions:
            return self.actions[self.actions.index(action)]  # ours, as 1 equals True
        if action.kind == SAY.kind and isinstance(action.value, str) and SAY in self.actions:
            return action
        if action == REPLACE and self.can_replace:
            return action
        raise IllegalActionError(f"The action “{action.kind}” is not possible in that way now.")

    def _is_by_a_person(self, step: Step) -> bool:
        return step.action != TIME and not self.table.players[step.actor].bot

    def _replay(self, log: Iterable[Action]) -> None:
        self._chance = Chance(self.seed)
        size, categories = len(self.deck.cards), len(self.deck.categories)
        self._pile = Pile(size, categories, self._chance, cards_return=self.rules.cards_return)
        self.history, self.time_is_up, self.time_is_called = [], False, False
        self._enter(self.rules.start(len(self.table.players)))
        for action in log:
            self._take(action if action == TIME else self._require_legal(action))

    def _take(self, action: Action) -> None:
        actor, before, asked = self.actor, self.state, self.asked
        right = None
        if action == TIME:
            self.time_is_up = True
        elif asked is None:
            rolled = (
                Action("roll", self._chance.pick(self.spec.die.faces)) if action == ROLL else None
            )
            self._advance(rolled or action)
        elif action.kind == SAY.kind:
            self._offer(asked._replace(said=str(action.value)))
        elif action == REPLACE:
            self._ask(self._pile.draw(asked.category))
        elif action == SHOW_VARIANTS:
            self._offer(asked._replace(is_open=False))
        else:
            right = action in (RIGHT, _ANSWERS[asked.question.correct_index])
            self._advance(RIGHT if right else WRONG)
        self.history.append(Step(actor, action, before, self.state, asked, right))

    def _advance(self, action: Action) -> None:
        before, rules, categories = self.state, self.rules, len(self.deck.categories)
        if before.rivals and before.turn:
            after = break_tie(rules, before, action == RIGHT, categories)
        else:
            after = rules.apply(before, action)
            if self.time_is_up and ends_round(before, after):
                after = call_time(rules, before, after, categories)
                self.time_is_called = True
        if before.phase == "final":
            self._ask_final(after)
        else:
            self._enter(after)

    def _enter(self, state: State) -> None:
        self.state, self.actor, self.asked = state, state.seat, None
        match state.phase:
            case "answer":
                self._ask(self._pile.draw(state.category))
            case "roll":
                self.actions = (ROLL,)
            case "final":
                self._offer_final()
            case "over":
                self.actions = ()
            case _:
                self.actions = self.rules.list_choices(state)

    def _offer_final(self) -> None:
        self._card = self._pile.draw_to_pick_from()
        unasked = self._pile.list_unasked(self._card)
        self.actions = tuple(a for a in self.rules.list_choices(self.state) if a.value in unasked)
        players = self.table.players
        others = ((self.actor + gap) % len(players) for gap in range(1, len(players)))
        picker = next((seat for seat in others if not players[seat].bot), None)
        if picker is None:
            self._ask_final(self.rules.apply(self.state, self._chance.pick(self.actions)))
        else:
            self.actor = picker

    def _ask_final(self, state: State) -> None:
        self.state, self.actor = state, state.seat
        self._pile.ask(self._card, state.category)
        self._ask(self._card)

    def _ask(self, card: int) -> None:
        is_open = self.table.open_answers and not self.table.players[self.actor].bot
        is_open |= self.deck.cards[card].questions[self.state.category].is_open
        luck = self._chance.fraction()
        self._offer(Asked(self.deck.cards[card], self.state.category, luck, is_open))

    def _offer(self, asked: Asked) -> None:
        self.asked = asked
        # A bot cannot word an answer, so its luck gives the verdict at once.
        if asked.said is not None or (asked.is_open and self.table.players[self.actor].bot):
            self.actions = (RIGHT, WRONG)
        elif asked.is_open:
            self.actions = (SAY,) if asked.question.is_open else (SAY, SHOW_VARIANTS)
        else:
            self.actions = _ANSWERS[: len(asked.question.variants)]


class SavedArtwork(Frozen):
    """A saved match's logo, cover and font. They lie beside it, so no move writes them again."""

    format: Literal["deckforge-artwork"] = "deckforge-artwork"
    version: Literal[1] = 1
    logo_picture: str | None = None
    cover: str | None = None
    font_files: tuple[str, ...] | None = None


class SavedMatch(Frozen):
    """It holds its own copy of the deck, so that no edit to the workbook can strand it."""

    format: Literal["deckforge-match"] = "deckforge-match"
    version: Literal[1, 2] = 1  # 2 only where a question was replaced
    seed: int
    table: Table
    seconds: Annotated[float, Field(ge=0, allow_inf_nan=False)]
    log: tuple[tuple[str, bool | int | str | None], ...]
    file_digest: str  # of the deck's file, to notice a change
    deck: Deck

    @classmethod
    def of(cls, match: Match, file_digest: str) -> Self:
        return cls(
            version=2 if REPLACE in match.log else 1,
            seed=match.seed,
            table=match.table,
            seconds=round(match.stopwatch.elapsed, 1),
            log=tuple(match.log),
            file_digest=file_digest,
            deck=match.deck,
        )

    def replayed(self, deck: Deck | None = None) -> Match:
        log = map(Action._make, self.log)
        stopwatch = Stopwatch(self.seconds)
        return Match(deck or self.deck, self.table, self.seed, log=log, stopwatch=stopwatch)
