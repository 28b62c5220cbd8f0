"""Regenerates the manual's pictures and its page of findings: `make pictures`."""

from pathlib import Path

from docs.scripts import (
    findings,
    looks,
    page,
    picture_questions,
    printed,
    spreadsheets,
    studio,
    terminal,
)

PICTURES = Path("docs/pictures")

Path("docs/findings.md").write_text(findings.page(), "utf-8")
for script in (printed, picture_questions, looks, spreadsheets, studio, page, terminal):
    for name, picture in script.pictures():
        plain = picture if picture.mode == "P" else picture.convert("RGB")
        plain.save(PICTURES / f"{name}.png", optimize=True)
