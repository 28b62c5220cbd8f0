"""The web page's three charts, in plain HTML so that they print and can be read aloud."""

from collections import Counter
from html import escape

from deckforge.jobs.validating.summary import Summary
from deckforge.layout.cards.fitting import FittedCard
from deckforge.model.text import counted

STEPS = 10  # columns of the fullness chart, before the one for faces that overflow


def categories_chart(summary: Summary) -> str:
    bars = "".join(
        f'<div class="bar"><span class="name" dir="auto">{escape(category.name)}</span>'
        f'<span class="track"><i style="width:{count / (summary.cards or 1):.1%};'
        f'background:{category.color}"></i></span><b>{count:,}</b></div>'
        for category, count in summary.categories
    )
    gaps = sum(summary.cards - count for _category, count in summary.categories)
    caption = f"The cards lack {counted(gaps, 'question')}." if gaps else "Every card is complete."
    return _figure("Questions per category", f'<div class="bars">{bars}</div>', caption)


def letters_chart(summary: Summary) -> str:
    even = 1 / (len(summary.letters) or 1)
    top = max([even, *map(summary.share, summary.letters)])
    columns = "".join(
        _column(f"{letter}) {summary.share(letter):.0%}", count, summary.share(letter) / top)
        for letter, count in summary.letters.items()
    )
    line = f'<hr style="bottom:{even / top:.1%}">'
    return _figure(
        "Correct letter",
        f'<div class="columns wide">{columns}{line}</div>',
        "The dashed line is an even spread.",
    )


def fullness_chart(fitted: list[FittedCard]) -> str:
    """Each card counts by its fuller face."""
    steps = Counter(map(_step, fitted))
    top = max(steps.values(), default=1)
    columns = "".join(
        _column(f"{(step + 1) * 100 // STEPS}", steps[step], steps[step] / top)
        for step in range(STEPS)
    )
    columns += _column("over", steps[STEPS], steps[STEPS] / top, "over")
    faces = [face for card in fitted for face in (card.front, card.back)]
    sizes = sorted({face.size for face in faces})
    span = " to ".join(f"{size:g}" for size in sorted({*sizes[:1], *sizes[-1:]}))
    return _figure(
        "How full the cards are",
        f'<div class="columns">{columns}</div>',
        f"Cards by the percentage of their room that they need at the smallest type. "
        f"They print at {span} pt.",
    )


def _step(card: FittedCard) -> int:
    if card.front.overflows or card.back.overflows:
        return STEPS
    return min(int(max(card.front.fullness, card.back.fullness) * STEPS), STEPS - 1)


def _column(label: str, count: int, height: float, kind: str = "") -> str:
    figure = f"<b>{count:,}</b>" if count else ""
    return (
        f'<div class="column {kind}"><i style="height:{height:.1%}">{figure}</i>'
        f"<span>{label}</span></div>"
    )


def _figure(title: str, chart: str, caption: str) -> str:
    return f"<figure><h3>{title}</h3>{chart}<figcaption>{caption}</figcaption></figure>"
