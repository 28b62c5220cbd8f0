"""Regenerates the manual's pictures and its page of findings: `make pictures`."""

from pathlib import Path

from docs.scripts import findings, printed, spreadsheets, studio, terminal

PICTURES = Path("docs/pictures")

Path("docs/findings.md").write_text(findings.page(), "utf-8")
for script in (printed, spreadsheets, studio, terminal):
    for name, picture in script.pictures():
        picture.convert("RGB").save(PICTURES / f"{name}.png", optimize=True)
