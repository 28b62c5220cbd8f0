"""A simulation as text: a table with a column for each set of rules, and their histograms."""

import shutil
import textwrap
from collections import Counter
from collections.abc import Iterator
from itertools import count

import click

from deckforge.cli.terminal import say, style_text
from deckforge.games.simulation import CONFIDENCE, Estimate
from deckforge.jobs.simulating import ENOUGH, Figures, Simulation

_FEW_GAMES = 100
_MOST_BARS = 14
_LONGEST_BAR = 40

Row = tuple[str, str]  # a row without a figure is a heading


def show_simulation(simulation: Simulation) -> None:
    deck, options, figures = simulation.deck, simulation.options, simulation.figures
    players = len(simulation.table.players)
    click.echo(style_text(f"{deck.title}: the {deck.game.rule_set} game", bold=True))
    each = " for each column" * (len(figures) > 1)
    say(f"Players: {players}. Matches: {options.games:,}{each}. Seed: {options.seed}.")
    say(f"Rules: {', '.join(f'{key}={value}' for key, value in figures[0].rules.items())}.")
    for line in _describe_accuracies(simulation):
        say(line)
    names = _name_columns(figures)
    _show_table(names, [list(_list_rows(simulation, own)) for own in figures])
    for name, own in zip(names, figures, strict=True):
        say()
        click.echo(style_text(" with ".join(filter(None, ("Matches by length", name))), bold=True))
        _show_histogram(simulation, own)
    say()
    say(textwrap.fill(" ".join(_list_notes(simulation)), 79))


def _describe_accuracies(simulation: Simulation) -> Iterator[str]:
    accuracies = simulation.accuracies
    alike = all(own == accuracies[0] for own in accuracies)
    for seat, own in enumerate(accuracies[: 1 if alike else None], 1):
        usual = Counter(own).most_common(1)[0][0]
        pairs = zip(simulation.deck.categories, own, strict=True)
        others = [f"; {category.name} {p * 100:g}%" for category, p in pairs if p != usual]
        who = "" if alike else f" of player {seat}"
        yield f"Right answers{who}: {usual * 100:g}%{''.join(others)}."


def _name_columns(figures: list[Figures]) -> list[str]:
    own = figures[0].rules
    changes = [[key for key in own if other.rules[key] != own[key]] for other in figures[1:]]
    compared = {key for keys in changes for key in keys}
    names = [
        ", ".join(f"{key}={other.rules[key]}" for key in keys)
        for other, keys in zip(figures, [list(compared), *changes], strict=True)
    ]
    return ["the rules above", *names[1:]] if len(compared) > 1 else names


def _list_rows(simulation: Simulation, figures: Figures) -> Iterator[Row]:
    options, cards = simulation.options, figures.cards
    lengths = {
        "Questions": figures.questions,
        f"Minutes, at {options.pace:g} s a question": figures.minutes,
    }
    for heading, length in lengths.items():
        yield heading, ""
        yield "mean", _format_estimate(length.mean, ".1f")
        yield "median", _format_estimate(length.median)
        yield "90th percentile", _format_estimate(length.p90)
    yield f"ends within {options.lesson:g} minutes", _format_percent(figures.fits_lesson)
    if len(figures.wins_by_seat) > 1:
        yield "Wins, in order of play", ""
        for seat, wins in enumerate(figures.wins_by_seat, 1):
            yield f"seat {seat}", _format_percent(wins)
        yield (
            "first seat's gain, in points",
            _format_estimate(figures.first_seat_gain.times(100), "+.1f", " to "),
        )
    if any(own != simulation.accuracies[0] for own in simulation.accuracies):
        yield "Wins, by player", ""
        for player, wins in enumerate(figures.wins_by_player):
            yield (
                f"player {player + 1}{', the strongest' * (player == simulation.strongest)}",
                _format_percent(wins),
            )
    yield f"Cards enough for {ENOUGH:.0%} of matches", ""
    yield "no question comes twice", _format_estimate(cards.for_no_repeated_question)
    yield "no card comes twice", _format_estimate(cards.for_no_repeated_card)
    yield (
        f"matches that this deck's {len(simulation.deck.cards)} cover",
        _format_percent(cards.deck_suffices),
    )


def _format_estimate(estimate: Estimate, form: str = ".0f", dash: str = "–", unit: str = "") -> str:
    value, low, high = (format(number, form) for number in estimate)
    return f"{value + unit:>6} ({low}{dash}{high})"


def _format_percent(estimate: Estimate) -> str:
    return _format_estimate(estimate.times(100), ".1f", unit="%")


def _show_table(names: list[str], columns: list[list[Row]]) -> None:
    """Columns that do not fit beside the others go into a further table."""
    labels = [f"  {label}" if figure else label for label, figure in columns[0]]
    cells = [
        [name, *(figure for _, figure in rows)] for name, rows in zip(names, columns, strict=True)
    ]
    left, width = max(map(len, labels)), max(len(cell) for own in cells for cell in own) + 2
    abreast = max(2, (shutil.get_terminal_size((160, 24)).columns - left - 1) // width)
    for start in range(0, len(cells), abreast):
        say()
        for label, *row in zip(["", *labels], *cells[start : start + abreast], strict=True):
            line = f"{label:{left}}  {''.join(cell.ljust(width) for cell in row)}".rstrip()
            if line:
                click.echo(style_text(line, bold=not label.startswith(" ")))


def _show_histogram(simulation: Simulation, figures: Figures) -> None:
    """All of a simulation's histograms share their bars' bounds. The last bar takes the rest."""
    options = simulation.options
    shortest = min(min(own.histogram) for own in simulation.figures)
    longest = int(max(own.cards.for_no_repeated_card.value for own in simulation.figures))
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if longest // step - shortest // step < _MOST_BARS)
    last = longest // step + 1
    bars = Counter(min(questions // step, last) for questions in figures.histogram.elements())
    click.echo(style_text(f"{'questions':>11} {'minutes':>9}", dim=True))
    for bar in range(shortest // step, last + 1):
        low, high = bar * step, (bar + 1) * step - 1
        start, end = (f"{questions * options.pace / 60:.0f}" for questions in (low, high + 1))
        questions, minutes = f"{low}–{high}" if step > 1 else str(low), f"{start}–{end}"
        if bar == last:
            questions, minutes = f"{low}+", f"{start}+"
        blocks = "█" * round(_LONGEST_BAR * bars[bar] / max(bars.values()))
        color = "green" if low * options.pace < options.lesson * 60 else "yellow"
        share = bars[bar] / options.games
        click.echo(f"{questions:>11} {minutes:>9} {share:6.1%} {style_text(blocks, color)}")


def _list_notes(simulation: Simulation) -> Iterator[str]:
    yield f"In brackets: {CONFIDENCE:.0%} confidence intervals."
    if simulation.options.games < _FEW_GAMES:
        yield "With so few matches they are rough: raise --games."
    accuracies = simulation.accuracies
    if len(accuracies) > 1 and all(own == accuracies[0] for own in accuracies):
        example = ",".join(["0.8", *["0.6"] * (len(accuracies) - 1)])
        yield f"To see how often a stronger team wins, try --accuracy {example}."
