import json
from pathlib import Path
from zipfile import ZipFile

from openpyxl.comments import Comment

from tests.decks import ROOT, write_workbook

RELATION = "http://schemas.microsoft.com/office/2017/10/relationships"
THREADS = """<ThreadedComments>
<threadedComment ref="C2" personId="1" id="a" dT="2026-03-01T10:00:00"><text>Sure?</text></threadedComment>
<threadedComment ref="C2" personId="2" id="b" parentId="a"><text>No.</text></threadedComment>
<threadedComment ref="C3" personId="1" id="c" done="1"><text>Settled</text></threadedComment>
<threadedComment ref="C3" personId="2" id="d" parentId="c"><text>Yes</text></threadedComment>
</ThreadedComments>"""  # noqa: E501
PEOPLE = '<l><person id="1" displayName="Editor"/><person id="2" displayName="Checker"/></l>'


def commenting(author, **cells):
    def edit(sheet):
        for cell, text in cells.items():
            sheet[cell].comment = Comment(text, author)

    return edit


def amend(source, target, edit):
    with ZipFile(source) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    edit(parts)
    with ZipFile(target, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)


def flags(run, deck="deck.xlsx"):
    report = json.loads(run("validate", deck, "--format", "json").stdout)
    return [(flag["cell"], flag["card"], flag["note"]) for flag in report["proofreading"]["flags"]]


def test_a_note_is_a_flag_until_it_is_closed(run):
    write_workbook(edit=commenting("Editor", E2="Editor:\nCheck this", C1="Keep them short"))
    assert flags(run) == [("E2", 1, "Editor: Check this")]
    assert "Questions!C1 has a comment: “Editor: Keep them" in run("validate", "deck.xlsx").stdout
    assert "Check this" in run("play", "deck.xlsx", "--proofread", input="a\nx\nq\n").stdout
    assert flags(run) == []


def test_a_faulty_question_keeps_its_comment(run):
    write_workbook(edit=lambda sheet: (sheet.delete_cols(5), commenting("", C2="Which?")(sheet)))
    assert flags(run) == [("C2", 1, "Which?")]


def test_a_thread_is_one_flag_unless_it_is_resolved(run):
    def add_threads(parts):
        parts |= {"xl/threads.xml": THREADS, "xl/people.xml": PEOPLE}
        for listing, kind, part in (
            ("xl/worksheets/_rels/sheet1.xml.rels", "threadedComment", "threads"),
            ("xl/_rels/workbook.xml.rels", "person", "people"),
        ):
            link = f'<Relationship Id="x" Type="{RELATION}/{kind}" Target="/xl/{part}.xml"/></Rel'
            parts[listing] = parts[listing].replace(b"</Rel", link.encode())

    write_workbook(edit=commenting("tc={a}", C2="[Threaded comment]", C3="[Threaded comment]"))
    amend("deck.xlsx", "deck.xlsx", add_threads)
    assert flags(run) == [("C2", 1, "Editor: Sure? / Checker: No.")]


def test_a_comment_in_libreoffice(run):
    source = ROOT / "tests/workbook/saved/deck.ods"
    question = json.loads(run("export", source, "--out", "-").stdout)["cards"][0]["questions"][1]
    note = (
        "<office:annotation><dc:creator>Editor</dc:creator>"
        "<text:p>Too<text:s/>hard</text:p><text:p>for ten</text:p></office:annotation>"
    )

    def annotate(parts):
        content = parts["content.xml"].decode()
        start = content.rindex("<text:p>", 0, content.index(question["text"][:12]))
        parts["content.xml"] = content[:start] + note + content[start:]

    amend(source, Path("deck.ods"), annotate)
    cell = question["source"]["cell"]
    assert flags(run, "deck.ods") == [(cell, 1, "Editor: Too hard for ten")]


def test_a_comment_in_an_xls_file_is_a_flag(run):
    deck = ROOT / "tests/workbook/saved/commented.xls"
    assert [(cell, note[-10:]) for cell, _card, note in flags(run, deck)] == [("C2", "Check this")]
