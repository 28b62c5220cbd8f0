"""What stands around the board: the players, the legend, the card and the choices."""

from rich.console import Group
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from deckforge.catalog.words import Words
from deckforge.games.narration import Event
from deckforge.games.view import Answered, PlayerView, QuestionView, View
from deckforge.layout.colors import choose_legible_color
from deckforge.model.deck import Category, Setup
from deckforge.model.text import LETTERS, make_printable

_EVENT_STYLES = {
    "right": "bold green",
    "wrong": "bold red",
    "turn": "bold",
    "token_won": "bold yellow",
    "time_is_up": "bold yellow",
    "won": "bold yellow",
    "won_on_time": "bold yellow",
    "won_tie_break": "bold yellow",
    "explanation": "italic",
}


class Panels:
    def __init__(self, setup: Setup, words: Words, *, has_tokens: bool) -> None:
        self.setup, self.words, self.has_tokens = setup, words, has_tokens

    def heading(self, view: View) -> Text:
        parts = [self.words("round", number=view.round) if view.round else self.words("set_up")]
        if view.seconds_left is not None:
            minutes, seconds = divmod(round(view.seconds_left), 60)
            parts.append(self.words("time_left", time=f"{minutes}:{seconds:02}"))
        return Text(" · ").join([make_text(self.setup.title, "bold"), *map(make_text, parts)])

    def players(self, view: View) -> Table:
        table = Table.grid(padding=(0, 1))
        table.add_column(no_wrap=True)
        table.add_column(no_wrap=True, max_width=13)
        table.add_column(no_wrap=self.has_tokens)
        for seat, player in enumerate(view.players):
            to_play = seat == view.seat
            table.add_row(
                Text.assemble("► " if to_play else "  ", draw_pawn(seat, player.color)),
                make_text(player.name, "bold" if to_play else ""),
                self._tokens(player) if self.has_tokens else make_text(player.place, "dim"),
            )
        return table

    def legend(self, columns: int) -> Table:
        table = Table.grid(padding=(0, 2))
        entries = [
            Text.assemble(
                draw_category(c), " ", make_text(c.name), no_wrap=True, overflow="ellipsis"
            )
            for c in self.setup.categories
        ]
        for start in range(0, len(entries), columns):
            table.add_row(*entries[start : start + columns])
        return table

    def event(self, event: Event) -> Text:
        lead = "" if event.kind == "turn" else "  "
        return make_text(lead + event.text, _EVENT_STYLES.get(event.kind, ""))

    def card_title(self, card: QuestionView | Answered) -> Text:
        category = self.setup.categories[card.category]
        title = f" {self.words('card', number=card.card)} · {category.name} "
        return Text.assemble(make_text(title, f"bold {make_style(category.color)}"))

    def question(self, question: QuestionView) -> list[Text]:
        variants = zip(LETTERS, question.variants, strict=False)
        return [
            make_text(question.text, "bold"),
            *(make_text(f"  {k}) {text}") for k, text in variants),
        ]

    def key(self, question: QuestionView) -> list[Text]:
        """What the table needs to judge an open answer."""
        if question.answer is None:
            return []
        lines = [make_text(self.words("answer_is", answer=question.answer), "bold")]
        return [*lines, make_text(question.suggestion, "yellow")] if question.suggestion else lines

    def answered(self, answered: Answered) -> list[Text]:
        lines = [make_text(answered.text, "bold")]
        for index, variant in enumerate(answered.variants):
            marks = {answered.chosen: ("✗", "red"), answered.correct: ("✓", "bold green")}
            mark, style = marks.get(index, (" ", "dim"))
            label = f"{LETTERS[index]}) " if len(answered.variants) > 1 else ""
            lines.append(make_text(f"{mark} {label}{variant}", style))
        return (
            [*lines, make_text(answered.explanation, "italic")] if answered.explanation else lines
        )

    def card(self, card: QuestionView | Answered, lines: list[Text], footer: Text) -> Panel:
        return Panel(
            Group(*lines),
            title=self.card_title(card),
            title_align="left",
            subtitle=footer or None,
            subtitle_align="right",
            border_style=self.setup.categories[card.category].color,
        )

    def choices(self, view: View) -> list[Text]:
        """The numbered choices of a start, a move, a category or the final question."""
        if view.question or view.phase == "roll":
            return []
        lines = []
        if view.final_card is not None:
            lines.append(make_text(self.words("card", number=view.final_card), "bold"))
        for key, offer in enumerate(view.offers, 1):
            line = Text.assemble((f"  {key}) ", "bold"))
            if offer.category is not None:
                line += draw_category(self.setup.categories[offer.category]) + " "
            line += make_text(f"{offer.label}: {offer.detail}" if offer.detail else offer.label)
            held = offer.category in view.players[view.seat].tokens
            if held and len(view.players[view.seat].tokens) < len(self.setup.categories):
                line += make_text(f"  ({self.words('token_held')})", "dim")
            lines.append(line)
        return lines

    def missed(self, view: View) -> list[Text]:
        if not view.missed:
            return [make_text(self.words("none_missed"))]
        lines = [make_text(self.words("missed", count=len(view.missed)), "bold")]
        for miss in view.missed:
            lines.append(Text.assemble(self.card_title(miss), " ", make_text(miss.cell, "dim")))
            answer = make_text(miss.variants[miss.correct], "bold")
            lines.append(Text.assemble("   ", make_text(miss.text), " → ", answer))
        return lines

    def _tokens(self, player: PlayerView) -> Text:
        return Text(" ").join(
            Text(abbreviate_category(category), f"bold {make_style(category.color)}")
            if index in player.tokens
            else Text("·" * len(abbreviate_category(category)), category.color)
            for index, category in enumerate(self.setup.categories)
        )


PAWN_SHAPES = "●▲■♦♥♣"  # by seat, so that pawns differ without colour too


def make_text(text: str, style: str = "") -> Text:
    """A user's text, which neither rich nor the terminal will read as markup."""
    return Text(make_printable(text), style)


def make_style(color: str) -> str:
    return f"{choose_legible_color(color)} on {color}"


def make_pawn_style(color: str) -> str:
    """On white, as the spaces have much the same colours as the pawns."""
    return f"bold {color} on #ffffff"


def draw_pawn(seat: int, color: str) -> Text:
    return Text.assemble((f" {PAWN_SHAPES[seat]} ", make_pawn_style(color)))


def abbreviate_category(category: Category) -> str:
    return make_printable(category.code or category.name[:2].upper())


def draw_category(category: Category) -> Text:
    return Text.assemble(
        (f" {abbreviate_category(category)} ", f"bold {make_style(category.color)}")
    )
