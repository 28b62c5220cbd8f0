"""A match told in the deck's language: what happened, and what each action would do."""

from dataclasses import dataclass

from deckforge.catalog.words import load_words
from deckforge.games.match import REPLACE, SHOW_VARIANTS, TIME, Asked, Match, Step
from deckforge.games.rules import ROLL, Action, State
from deckforge.model.text import LETTERS


@dataclass(frozen=True)
class Event:
    """`kind` is the phrase's key in play.toml, such as `rolled`, `right` or `token_won`."""

    kind: str
    seat: int
    text: str


class Narrator:
    def __init__(self, match: Match) -> None:
        self.match = match
        self.words = load_words(match.deck, "play")

    def name(self, seat: int) -> str:
        return self.match.table.players[seat].name

    def category(self, index: int) -> str:
        return self.match.deck.categories[index].name

    def space(self, space_id: str) -> str:
        space = self.match.rules.board.spaces[space_id]
        category = "" if space.category is None else self.category(space.category)
        return self.words(f"space_{space.kind}", category=category, number=space.number)

    def face(self, face: int) -> str:
        die = self.match.spec.die
        if not die.shows_categories:
            return str(face)
        return self.words("logo") if face == die.logo_face else self.category(face)

    def goal(self) -> str:
        state = self.match.state
        if state.phase == "over":
            return ""
        key = "goal_tie" if state.rivals and state.turn else self.match.rules.name_goal(state)
        return self.words(key, count=state.needed)

    def label(self, action: Action) -> str:
        """What a legal action would do now."""
        match, state = self.match, self.match.state
        match action:
            case ("start", str(space)):
                return self.space(space)
            case ("move", str(space)):
                return self.words(match.rules.name_move(state, space), space=self.space(space))
            case ("category", int(index)):
                return self.category(index)
            case ("answer", int(index)) if match.asked:
                return match.asked.question.variants[index]
            case ("verdict", right):
                return self.words("action_right" if right else "action_wrong")
        return self.words(f"action_{action.kind}")

    def events(self, step: Step) -> list[Event]:
        """What one step did, read off the positions before and after it."""
        if step.action == TIME:
            return [self._make_event("time_is_up", step.actor)]
        return [
            *self._tell_action(step),
            *self._tell_gains(step),
            *self._tell_reason(step),
            *self._tell_what_follows(step),
        ]

    def _make_event(self, kind: str, seat: int, **blanks: object) -> Event:
        return Event(kind, seat, self.words(kind, name=self.name(seat), **blanks))

    def _tell_action(self, step: Step) -> list[Event]:
        seat, action = step.actor, step.action
        if step.asked:
            return self._tell_answer(step, step.asked)
        if action == ROLL:
            return [self._make_event("rolled", seat, face=self.face(step.after.roll))]
        if action.kind == "category":
            kind = "final_picked" if step.before.phase == "final" else "category_chosen"
            return [self._make_event(kind, seat, category=self.category(step.after.category))]
        return []

    def _tell_answer(self, step: Step, asked: Asked) -> list[Event]:
        seat, question, value = step.actor, asked.question, step.action.value
        if step.action == SHOW_VARIANTS:
            return [self._make_event("variants_shown", seat)]
        if step.action == REPLACE:
            return [self._make_event("replaced", seat)]
        if step.right is None:
            return [self._make_event("answered", seat, answer=value)] if value else []
        events = []
        key = question.answer
        if step.action.kind == "answer" and isinstance(value, int):
            given = f"{LETTERS[value]}) {question.variants[value]}"
            events.append(self._make_event("answered", seat, answer=given))
            key = f"{question.correct}) {key}"
        events.append(self._make_event("right" if step.right else "wrong", seat, answer=key))
        if question.explanation:
            events.append(Event("explanation", seat, question.explanation))
        return events

    def _tell_gains(self, step: Step) -> list[Event]:
        seat, before, after = step.before.seat, step.before, step.after
        won = after.tokens[seat] - before.tokens[seat]
        tokens = [
            self._make_event("token_won", seat, category=self.category(index)) for index in won
        ]
        return tokens + self._tell_move(seat, before, after)

    def _tell_move(self, seat: int, before: State, after: State) -> list[Event]:
        if after.pawns[seat] == before.pawns[seat]:
            return []
        kind = "moved" if before.pawns[seat] else "placed"
        return [self._make_event(kind, seat, space=self.space(after.pawns[seat]))]

    def _tell_reason(self, step: Step) -> list[Event]:
        before, after = step.before, step.after
        if not before.turn or before.rivals or after.phase == "over":
            return []
        key = self.match.rules.name_reason(before, after, step.right)
        return [self._make_event(key, before.seat)] if key else []

    def _tell_what_follows(self, step: Step) -> list[Event]:
        before, after, seat = step.before, step.after, step.after.seat
        if after.phase == "over":
            kind = "won" if after.turn == before.turn else "won_on_time"
            return [self._make_event("won_tie_break" if before.rivals else kind, seat)]
        if after.rivals and not after.scores and (after.turn or before.rivals) and after != before:
            kind = "tie_break" if after.turn else "roll_off"
            return [self._make_event(kind, seat, names=", ".join(map(self.name, after.rivals)))]
        if after.turn != before.turn:
            opening = [] if before.turn else [self._make_event("starts", seat)]
            steps = [] if seat == before.seat else self._tell_move(seat, before, after)
            return [*opening, self._make_event("turn", seat), *steps]
        if step.action == ROLL and after.phase == "roll" and not after.pawns[before.seat]:
            return [self._make_event("column_taken", seat)]
        return []
