"""The report as one web page that needs no other file and no network."""

import base64
import re
from collections import Counter
from functools import lru_cache
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template

from deckforge import __version__
from deckforge.jobs.explaining import list_explanations
from deckforge.jobs.validating import (
    Summary,
    Validation,
    describe_flag,
    describe_game,
    describe_place,
    group_by_code,
)
from deckforge.layout.cards.fitting import FittedCard
from deckforge.model.deck import Category, Setup
from deckforge.model.draft import Arrangement, DraftQuestion
from deckforge.model.errors import UnreadableFileError
from deckforge.model.findings import Finding, Severity
from deckforge.model.picture import QuestionPicture
from deckforge.model.text import make_printable, pluralize

_THUMBNAIL = (240, 160)


def write_report_page(validation: Validation, *, hints: bool = False) -> str:
    """The hints are always in the page; `hints` shows them from the start."""
    loaded, summary = validation.loaded, validation.summary
    setup = loaded.arrangement.setup
    script = read_asset("page.js")
    notes = [*validation.notes, *([f"Proofread: {p}."] if (p := validation.proofread) else [])]
    notes += filter(None, [validation.fixable_text])
    notes += [edition.text for edition in validation.editions]
    page = Template(read_asset("page.html")).substitute(
        fill_header(setup),
        script=script,
        script_hash=base64.b64encode(sha256(script.encode()).digest()).decode(),
        facts=escape(
            f"{loaded.request.path.name} · {pluralize(summary.cards, 'card')} · "
            f"{pluralize(summary.questions, 'question')} · {describe_game(setup)}"
        ),
        outcome="passed" if validation.passed else "failed",
        verdict=escape(validation.verdict),
        counts=summary.counts,
        charts=_chart_categories(summary)
        + _chart_letters(summary)
        + _chart_fullness(loaded.fitted),
        kinds=_write_chips(validation, hints),
        codes=_write_options({f.code: f.code for f in loaded.findings}),
        categories=_write_options({category.id: category.name for category in setup.categories}),
        groups=_write_groups(validation),
        notes="".join(f"<li>{escape(note)}</li>" for note in notes),
    )
    return make_printable(page)


def fill_header(setup: Setup) -> dict[str, str]:
    """The blanks that every page about a deck has."""
    return {
        "style": read_asset("page.css"),
        "version": __version__,
        "color": setup.game.color,
        "ink": _choose_ink(setup.game.color),
        "stripe": "".join(f'<i style="background:{c.color}"></i>' for c in setup.categories),
        "title": escape(setup.title),
    }


def read_asset(name: str) -> str:
    return files("deckforge.web.report").joinpath(name).read_text(encoding="utf-8")


def _choose_ink(color: str) -> str:
    red, green, blue = bytes.fromhex(color[1:])
    return "#1b1e2b" if 0.3 * red + 0.59 * green + 0.11 * blue > 150 else "#ffffff"


def _write_chips(validation: Validation, hints: bool) -> str:
    counts: dict[str, int] = {s.value: n for s, n in validation.summary.severities.items()}
    if validation.flags:
        counts["flag"] = len(validation.flags)
    return "".join(
        f'<label class="chip {kind}"><input type="checkbox" value="{kind}"'
        f"{' checked' if hints or kind != Severity.HINT else ''}>{pluralize(count, kind)}</label>"
        for kind, count in counts.items()
    )


def _write_options(labels: dict[str, str]) -> str:
    return "".join(f'<option value="{escape(k)}">{escape(v)}</option>' for k, v in labels.items())


def _write_groups(validation: Validation) -> str:
    arrangement = validation.loaded.arrangement
    categories: dict[str | None, Category] = {c.id: c for c in arrangement.setup.categories}
    questions = _index_questions(arrangement)
    explained = {explanation.code: explanation for explanation in list_explanations()}

    def row(finding: Finding) -> str:
        place = finding.place
        question = questions.get((place.sheet, place.row, finding.card, finding.category))
        body = _write_paragraph(finding.message) + (_quote_question(question) if question else "")
        where = describe_place(finding, with_language=validation.has_several_languages)
        return _write_row(where, finding.card, categories.get(finding.category), body)

    groups = []
    for findings in group_by_code(validation.loaded.findings):
        code, severity, summary, paragraphs = explained[findings[0].code]
        groups.append(_write_group(severity, code, summary, paragraphs, list(map(row, findings))))
    flags = [
        _write_row(
            str(flag.place) or "–",
            flag.card,
            categories.get(flag.category),
            _write_paragraph(describe_flag(flag)),
        )
        for flag in validation.flags
    ]
    if flags:
        how = ["Mend the question, then close its flag in `deckforge play --proofread`."]
        groups.append(
            _write_group("flag", "proofreading", "A proofreader left a note.", how, flags)
        )
    return "\n".join(groups)


def _index_questions(arrangement: Arrangement) -> dict[tuple[object, ...], DraftQuestion]:
    """By sheet, row, card and category, since one row may hold a whole card."""
    ids = [category.id for category in arrangement.setup.categories]
    homes: list[tuple[DraftQuestion | None, int | None, str | None]] = [
        (question, card.number, id_)
        for card in arrangement.cards
        for id_, question in zip(ids, card.questions, strict=True)
    ]
    homes += [(stray.question, stray.card, None) for stray in arrangement.strays]
    return {(q.text.place.sheet, q.text.place.row, card, id_): q for q, card, id_ in homes if q}


def _write_group(kind: str, code: str, summary: str, paragraphs: list[str], rows: list[str]) -> str:
    more = "".join(map(_write_paragraph, paragraphs))
    return (
        f'<section class="group {kind}" data-kind="{kind}" data-code="{code}">'
        f'<details><summary><h3>{code}</h3><span class="count">{len(rows):,}</span>'
        f'<span class="gist">{escape(summary)}</span></summary>{more}</details>'
        f"<ul>{chr(10).join(rows)}</ul></section>"
    )


def _write_row(place: str, card: int | None, category: Category | None, body: str) -> str:
    home = f"<span>Card {card}</span>" if card is not None and place != f"card {card}" else ""
    if category:
        home += f'<span><i style="background:{category.color}"></i>{escape(category.name)}</span>'
    return (
        f'<li data-category="{escape(category.id) if category else ""}">'
        f'<div class="where"><b>{escape(place)}</b> {home}</div> <div>{body}</div></li>'
    )


def _quote_question(question: DraftQuestion) -> str:
    """For a reader who does not have the spreadsheet open."""
    marked = {index for mark in question.marks for index in mark.chosen}
    variants = " ".join(
        f'<span dir="auto"{" class=marked" if index in marked else ""}>{escape(v.text)}</span>'
        for index, v in enumerate(question.variants)
    )
    picture = _write_thumbnail(question.picture) if question.picture else ""
    text = f'<p dir="auto">{escape(question.text.text)}</p>'
    return f"<blockquote>{picture}{text} {variants}</blockquote>"


@lru_cache(maxsize=64)  # a question may have several findings
def _write_thumbnail(picture: QuestionPicture) -> str:
    from deckforge.storage.pictures import encode_data_address, read_picture

    try:
        address = encode_data_address(read_picture(picture, _THUMBNAIL))
    except UnreadableFileError:
        return ""  # a finding says why
    return f'<img src="{address}" alt="The question’s picture">'


def _write_paragraph(message: str) -> str:
    """A paragraph in which our own commands are set as code."""
    marked_up = re.sub(r"`((?:deckforge|--)[^`]*)`", r"<code>\1</code>", escape(message))
    return f"<p>{marked_up}</p>"


STEPS = 10  # columns of the fullness chart, before the one for faces that overflow


def _chart_categories(summary: Summary) -> str:
    bars = "".join(
        f'<div class="bar"><span class="name" dir="auto">{escape(category.name)}</span>'
        f'<span class="track"><i style="width:{count / (summary.cards or 1):.1%};'
        f'background:{category.color}"></i></span><b>{count:,}</b></div>'
        for category, count in summary.categories
    )
    gaps = sum(summary.cards - count for _category, count in summary.categories)
    caption = (
        f"The cards lack {pluralize(gaps, 'question')}." if gaps else "Every card is complete."
    )
    return _write_figure("Questions per category", f'<div class="bars">{bars}</div>', caption)


def _chart_letters(summary: Summary) -> str:
    even = 1 / (len(summary.letters) or 1)
    top = max([even, *map(summary.share, summary.letters)])
    columns = "".join(
        _write_column(f"{letter}) {summary.share(letter):.0%}", count, summary.share(letter) / top)
        for letter, count in summary.letters.items()
    )
    line = f'<hr style="bottom:{even / top:.1%}">'
    return _write_figure(
        "Correct letter",
        f'<div class="columns wide">{columns}{line}</div>',
        "The dashed line is an even spread.",
    )


def _chart_fullness(fitted: list[FittedCard]) -> str:
    """Each card counts by its fuller face."""
    steps = Counter(map(_find_step, fitted))
    top = max(steps.values(), default=1)
    columns = "".join(
        _write_column(f"{(step + 1) * 100 // STEPS}", steps[step], steps[step] / top)
        for step in range(STEPS)
    )
    columns += _write_column("over", steps[STEPS], steps[STEPS] / top, "over")
    faces = [face for card in fitted for face in (card.front, card.back)]
    sizes = sorted({face.size for face in faces})
    span = " to ".join(f"{size:g}" for size in sorted({*sizes[:1], *sizes[-1:]}))
    return _write_figure(
        "How full the cards are",
        f'<div class="columns">{columns}</div>',
        f"Cards by the percentage of their room that they need at the smallest type. "
        f"They print at {span} pt.",
    )


def _find_step(card: FittedCard) -> int:
    if card.front.overflows or card.back.overflows:
        return STEPS
    return min(int(max(card.front.fullness, card.back.fullness) * STEPS), STEPS - 1)


def _write_column(label: str, count: int, height: float, kind: str = "") -> str:
    figure = f"<b>{count:,}</b>" if count else ""
    return (
        f'<div class="column {kind}"><i style="height:{height:.1%}">{figure}</i>'
        f"<span>{label}</span></div>"
    )


def _write_figure(title: str, chart: str, caption: str) -> str:
    return f"<figure><h3>{title}</h3>{chart}<figcaption>{caption}</figcaption></figure>"
