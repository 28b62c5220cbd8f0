"""Changes cells of an Excel workbook. Only the parts that hold them are rewritten.

Loading and saving with openpyxl would lose charts, text boxes, formulas' results and more.
"""

import codecs
import html
import posixpath
import re
import time
import zipfile
import zlib
from copy import copy
from dataclasses import replace
from functools import cached_property
from io import BytesIO
from itertools import count

from deckforge.model.place import Place
from deckforge.workbook.editing.content import Content, Patch, RefusedEditError
from deckforge.workbook.editing.markup import Splice, parse_node, parse_root, splice, write_element
from deckforge.workbook.editing.xlsx_attachments import (
    Moves,
    PictureMoves,
    extend_ranges,
    move_attachments,
    move_links,
    move_pictures,
    parse_area,
    rename_choices,
)
from deckforge.workbook.editing.xlsx_sheet import SheetPart, split_place, write_cells
from deckforge.workbook.editing.xlsx_text import Styles, read_runs
from deckforge.workbook.excel import MAX_CHARACTERS, MAX_COLUMN, MAX_ROW, unescape_text
from deckforge.workbook.formats.archive import Archive
from deckforge.workbook.grid import EMPTY, Area, Book, make_plain_cell
from deckforge.workbook.refusal import RefusalError

_FORMULA = re.compile(r"<(?:\w+:)?f[\s>/]")
_WORKSHEET = "application/vnd.openxmlformats-officedocument.spreadsheetml.worksheet+xml"
_QUICK = 2  # a third of the time of zlib's usual level, for a fifth more bytes
_DAMAGE = (RefusalError, zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError)


class XlsxDocument:
    keeps_bold = True

    def __init__(self, content: bytes, book: Book) -> None:
        self._content, self._archive = content, Archive(content)
        self._shown = {sheet.name: sheet.rows for sheet in book.sheets}
        self._main = self._archive.linked("officeDocument") or "xl/workbook.xml"
        self._workbook = parse_root(self._read_text(self._main))
        links = self._archive.links(self._main)
        self._parts: dict[str | None, str] = {}
        self._other_sheets: set[str] = set()  # charts and macros, by their names in lower case
        for sheet in self._workbook.descendants("sheet"):
            values = {key.rpartition(":")[2]: value for key, value in sheet.attributes.items()}
            name = make_plain_cell(unescape_text(html.unescape(values.get("name", "")))).text
            if (link := links.get(values.get("id", ""))) and link.kind == "worksheet":
                self._parts[name] = link.part
            else:
                self._other_sheets.add(name.lower())
        self._styles_part = self._archive.linked("styles", self._main)
        self._styles = self._read_styles()
        self._sheets: dict[str | None, SheetPart] = {}
        self._contents: dict[Place, Content] = {}
        self._tables: dict[str | None, list[Area]] = {}

    @cached_property
    def has_formulas(self) -> bool:
        return any(_FORMULA.search(self._read_text(part)) for part in self._parts.values())

    def get(self, place: Place) -> Content:
        if place not in self._contents:
            self._contents[place] = self._read_cell(place)
        return self._contents[place]

    def _read_cell(self, place: Place) -> Content:
        sheet, (row, column) = self._open_sheet(place.sheet), split_place(place)
        style, cell = sheet.style(row, column), sheet.cells(row).get(column)
        base = self._styles.look(style)._replace(font=None)
        if not cell:
            return Content(style=style, base=base)
        kind, children = cell.attributes.get("t", "n"), {c.name: c for c in cell.children()}
        item = children.get("is")
        if kind == "s" and "v" in children and children["v"].inner:
            opening = self._strings[int(children["v"].inner)]
            item = parse_node(opening.string, opening.start())
        formula = children["f"].inner if "f" in children else None
        if formula is None and any(_covers(area, place) for area in sheet.formula_areas):
            formula = ""
        shown = self._shown.get(place.sheet, {}).get(row, {}).get(column, EMPTY).text
        return replace(
            (read_runs(item, base) if item else Content(base=base)).with_text(shown),
            style=style,
            stored=cell.rewrite(r=None, s=None) if children else None,
            formula=formula,
            is_number=kind == "n" and "v" in children,
        )

    def check(self, place: Place, content: Content) -> None:
        row, column = split_place(place)
        if len(content.text) > MAX_CHARACTERS or row > MAX_ROW or column > MAX_COLUMN:
            raise RefusedEditError(
                f"{place} is past what a workbook can hold: {MAX_CHARACTERS:,} characters in a "
                f"cell, {MAX_ROW:,} rows and {MAX_COLUMN:,} columns."
            )
        if (place.sheet or "").lower() in self._other_sheets:
            raise RefusedEditError(
                f"The workbook has a chart called {place.sheet}, so no sheet of cells can have "
                "that name. Rename the chart's tab."
            )
        if any(_covers(heads, place) for heads in self._list_table_headings(place.sheet)):
            raise RefusedEditError(
                f"{place} heads a column of an Excel table, and formulas may use its name. "
                "Change it in the spreadsheet."
            )

    def write(self, patch: Patch) -> bytes:
        if any(part.startswith("_xmlsignatures/") for part in self._archive.parts):
            raise RefusedEditError(
                "The workbook is signed, and any change would void the signature. "
                "Remove the signature in Excel first."
            )
        try:
            return self._zip(self._change_parts(patch))
        except _DAMAGE as error:  # in a part that reading the questions had no need of
            raise RefusedEditError(
                "A part of the workbook is damaged, so nothing was written. Open it in a "
                "spreadsheet program, save it, and try again."
            ) from error

    def _change_parts(self, patch: Patch) -> dict[str, str]:
        styles = self._read_styles()
        parts: dict[str, str] = {}
        names = list(
            dict.fromkeys(place.sheet for place in (*patch.cells, *patch.deleted_pictures))
        )
        for name in names:
            sheet = self._open_sheet(name)
            moves = {
                split_place(source): split_place(to)
                for to, source in patch.origins.items()
                if source.sheet == to.sheet == name and source != to
            }
            splices = [*write_cells(sheet, name, patch, styles)]
            splices += move_links(sheet.sections, moves)
            splices += extend_ranges(sheet.root, patch.grown.get(name))
            splices += rename_choices(sheet.sections, patch.renamed_choices.get(name, {}))
            parts[sheet.name] = splice(sheet.xml, splices)
            for link in self._archive.links(sheet.name).values():
                if link.part in self._archive.parts and (moves or name in patch.grown):
                    parts |= self._update_linked_part(
                        link.kind, link.part, moves, patch.grown.get(name)
                    )
            deleted = [split_place(p) for p in patch.deleted_pictures if p.sheet == name]
            parts |= self._move_pictures(sheet.name, moves | dict.fromkeys(deleted))
        if self._styles_part in self._archive.parts:
            parts[str(self._styles_part)] = styles.write()
        return parts | self._update_workbook([n or "" for n in names if n not in self._parts])

    def _move_pictures(self, sheet: str, moves: PictureMoves) -> dict[str, str]:
        drawing = self._archive.linked("drawing", sheet) or ""
        if not (moves and self._archive.picture_bytes and drawing in self._archive.parts):
            return {}
        from deckforge.workbook.pictures.office import locate_anchors

        centres = locate_anchors(self._archive, sheet, drawing)
        root = parse_root(xml := self._read_text(drawing))
        return {drawing: splice(xml, move_pictures(root, centres, moves))}

    def _update_linked_part(
        self, kind: str, part: str, moves: Moves, grown: tuple[int, int] | None
    ) -> dict[str, str]:
        """A part that names the sheet's cells, brought in step with them."""
        if kind not in ("table", "comments", "threadedComment", "vmlDrawing"):
            return {}
        root = parse_root(xml := self._read_text(part))
        splices = extend_ranges(root, grown) if kind == "table" else move_attachments(root, moves)
        return {part: splice(xml, splices)}

    def _update_workbook(self, new_sheets: list[str]) -> dict[str, str]:
        """Lists the new sheets, and asks for the formulas to be recalculated on opening."""
        book, parts = self._workbook, {}
        sections = {node.name: node for node in book.children()}
        splices: list[Splice] = []
        if self.has_formulas:
            if not (calculation := sections.get("calcPr")):
                before = ("sheets", "functionGroups", "externalReferences", "definedNames")
                at = max(sections[name].end for name in before if name in sections)
                splices.append((at, at, f'<{book.prefix}calcPr fullCalcOnLoad="1"/>'))
            elif calculation.attributes.get("fullCalcOnLoad") not in ("1", "true"):
                splices.append(calculation.replace_with(fullCalcOnLoad=1))
        if new_sheets:
            folder, file = posixpath.split(self._main)
            listing = posixpath.join(folder, "_rels", f"{file}.rels")
            links, types = (
                parse_root(self._read_text(n)) for n in (listing, "[content_types].xml")
            )
            sheets = list(sections["sheets"].children())
            id_name = next(key for key in sheets[0].attributes if key.endswith(":id"))
            kinds = (link.attributes["Type"] for link in links.children())
            kind = next(kind for kind in kinds if kind.endswith("/worksheet"))
            number = max(int(sheet.attributes["sheetId"]) for sheet in sheets)
            free = (f"rId{n}" for n in count(1) if f"rId{n}" not in self._archive.links(self._main))
            entries, new_links, new_types = "", "", ""
            for index, (name, link_id) in enumerate(zip(new_sheets, free, strict=False), 1):
                part = self._open_sheet(name).name
                values = {"name": html.escape(name), "sheetId": number + index, id_name: link_id}
                entries += sheets[0].rewrite(None, state=None, **values)
                target = {"Id": link_id, "Type": kind, "Target": posixpath.relpath(part, folder)}
                new_links += write_element(f"{links.prefix}Relationship", target)
                content_type = {"PartName": f"/{part}", "ContentType": _WORKSHEET}
                new_types += write_element(f"{types.prefix}Override", content_type)
            splices.append((sheets[-1].end, sheets[-1].end, entries))
            parts[listing] = splice(links.xml, [links.replace_with(links.inner + new_links)])
            with_types = types.replace_with(types.inner + new_types)
            parts["[content_types].xml"] = splice(types.xml, [with_types])
        return parts | {self._main: splice(book.xml, splices)}

    def _zip(self, parts: dict[str, str]) -> bytes:
        output, now = BytesIO(), time.localtime()[:6]
        names = {entry.filename: part for part, entry in self._archive.parts.items()}
        with zipfile.ZipFile(BytesIO(self._content)) as old, zipfile.ZipFile(output, "w") as new:
            new.comment = old.comment
            for entry in old.infolist():
                content = was = old.read(entry)
                if (text := parts.pop(names.get(entry.filename, ""), None)) is not None:
                    content = text.encode(_find_encoding(content), "surrogateescape")
                own = copy(entry)
                # The date also tells storage that a workbook of ours now holds the user's work.
                own.date_time = entry.date_time if content == was else now
                new.writestr(own, content, compresslevel=_QUICK)
            for name, text in parts.items():
                new.writestr(zipfile.ZipInfo(name, now), text, zipfile.ZIP_DEFLATED)
        return output.getvalue()

    def _read_text(self, part: str) -> str:
        content = b"".join(self._archive.chunks(part))
        return content.decode(_find_encoding(content), "surrogateescape")

    def _read_styles(self) -> Styles:
        has_styles = self._styles_part in self._archive.parts
        return Styles(self._read_text(str(self._styles_part)) if has_styles else "<styleSheet/>")

    @cached_property
    def _strings(self) -> list[re.Match[str]]:
        part = self._archive.linked("sharedStrings", self._main) or ""
        return parse_root(self._read_text(part)).list_openings("si")

    def _open_sheet(self, name: str | None) -> SheetPart:
        """An unknown name gives an empty sheet, which is added if a cell of it is written."""
        if name in self._parts and name not in self._sheets:
            self._sheets[name] = SheetPart(self._parts[name], self._read_text(self._parts[name]))
        elif name not in self._sheets:
            taken = {*self._archive.parts, *(sheet.name for sheet in self._sheets.values())}
            folder = posixpath.join(posixpath.dirname(self._main), "worksheets")
            part = next(p for n in count(1) if (p := f"{folder}/sheet{n}.xml") not in taken)
            declaration = f"xmlns:{self._workbook.prefix}".removesuffix(":")
            namespace = {"xmlns": self._workbook.attributes[declaration]}
            self._sheets[name] = SheetPart(
                part, write_element("worksheet", namespace, "<sheetData/>")
            )
        return self._sheets[name]

    def _list_table_headings(self, name: str | None) -> list[Area]:
        if name not in self._tables:
            links = self._archive.links(self._open_sheet(name).name).values()
            tables = [
                parse_root(self._read_text(each.part)) for each in links if each.kind == "table"
            ]
            self._tables[name] = [
                area._replace(bottom=area.top)
                for values in (table.attributes for table in tables)
                if (area := parse_area(values.get("ref", "")))
                and values.get("headerRowCount") != "0"
            ]
        return self._tables[name]


def _covers(area: Area, place: Place) -> bool:
    row, column = split_place(place)
    return area.top <= row <= area.bottom and area.left <= column <= area.right


def _find_encoding(part: bytes) -> str:
    """A byte order mark stays in the text, and so is written back."""
    return {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}.get(
        part[:2], "utf-8"
    )
