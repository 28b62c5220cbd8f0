"""The changes between two versions as one web page that needs no other file and no script."""

from html import escape
from string import Template

from deckforge.comparing.changes import Change, Kind, Piece
from deckforge.jobs.comparing import Comparison
from deckforge.web.report.page import fill_header, read_asset

_TAGS = {"removed": "del", "added": "ins"}


def write_changes_page(comparison: Comparison) -> str:
    """Each question stands once, under the gravest thing that happened to it."""
    old, new = (each.request.path.name for each in (comparison.old, comparison.new))
    groups = []
    for kind in Kind:
        if rows := [_write_row(c, comparison) for c in comparison.changes if c.kinds[0] is kind]:
            groups.append(
                f'<section class="group {kind}"><h2>{kind.label.capitalize()} '
                f'<span class="count">{len(rows):,}</span></h2><ul>{"".join(rows)}</ul></section>'
            )
    if stale := "".join(
        f"<li><div></div><div>{escape(s.message)}</div></li>" for s in comparison.stale
    ):
        groups.append(
            f'<section class="group"><h2>Translations left behind</h2><ul>{stale}</ul></section>'
        )
    return Template(read_asset("changes.html")).substitute(
        fill_header(comparison.new.arrangement.setup),
        facts=escape(f"{old} → {new}"),
        verdict=comparison.verdict,
        summary=comparison.summary,
        notes="".join(f"<p>{escape(note)}</p>" for note in comparison.notes),
        groups="\n".join(groups),
    )


def _write_row(change: Change, comparison: Comparison) -> str:
    home, *cell = map(escape, comparison.locate(change))
    also = [f"also {kind.label}" for kind in change.kinds[1:]]
    where = "".join(f"<span>{each}</span>" for each in (*cell, *also))
    lines = "".join(
        f'<p class="line" dir="auto">{label and f"<small>{escape(label)}:</small> "}'
        f"{''.join(map(_mark, pieces))}</p>"
        for label, pieces in comparison.list_lines(change)
    )
    heading = home[0].upper() + home[1:]
    return f'<li><div class="where"><b>{heading}</b> {where}</div> <div>{lines}</div></li>\n'


def _mark(piece: Piece) -> str:
    tag = _TAGS.get(piece.state)
    return f"<{tag}>{escape(piece.text)}</{tag}>" if tag else escape(piece.text)
