"""Reads any file that holds questions."""

from pathlib import Path

from deckforge.model.draft import Draft, DraftQuestion, Entry, Mark
from deckforge.model.errors import UnreadableFileError
from deckforge.model.place import Place
from deckforge.reading.formats.archive import Archive
from deckforge.reading.formats.deck_json import read_deck_json
from deckforge.reading.formats.xlsx import read_xlsx
from deckforge.reading.grid import EMPTY
from deckforge.reading.refusal import RefusalError


def read_draft(
    path: Path, *, encoding: str | None = None, columns: str | None = None, sheet: str | None = None
) -> Draft:
    content = path.read_bytes()
    try:
        if not content.startswith(b"PK"):
            return read_deck_json(content.decode(encoding or "utf-8-sig"), path.stem)
        book = read_xlsx(Archive(content), "xl/workbook.xml")
    except RefusalError as refusal:
        raise UnreadableFileError(f"Cannot read {path}: {refusal}") from refusal
    draft = Draft(path.stem, [])
    for page in book.sheets:
        for number, row in page.rows.items():
            cells = [row.get(column, EMPTY) for column in range(1, 7)]
            entries = [
                Entry(c.text, Place(page.name, number, i), c.oddity) for i, c in enumerate(cells, 1)
            ]
            key, _, name = (part.strip() for part in cells[0].text.partition(":"))
            key = key.lower().replace(" ", "_")
            if page.name == "Settings" and cells[1].text:
                if key in ("title", "language", "game", "credits", "card_size"):
                    setattr(draft.settings, key, entries[1])
                elif key in ("rule", "colour", "color", "icon"):
                    getattr(draft.settings, key.replace("our", "or") + "s")[name] = entries[1]
            elif cells[0].text.isdecimal():
                bold = tuple(i for i, cell in enumerate(cells[3:]) if cell.bold_text())
                draft.questions.append(
                    DraftQuestion(
                        int(cells[0].text),
                        entries[1],
                        entries[2],
                        tuple(entries[3:]),
                        (Mark(bold),) if bold else (),
                        hidden=number in page.hidden_rows,
                    )
                )
    return draft
