"""No message on the page names an option or a command."""

import ast
import re

import pytest

import deckforge
from deckforge.checks.running import list_checks
from deckforge.web.studio.wording import reword
from tests.checks.test_findings import FAULTS
from tests.decks import ROOT, make_deck, typing, write_workbook
from tests.studio import Client

COMMANDS = "|".join(path.stem for path in (ROOT / "deckforge/cli/commands").glob("[a-z]*.py"))
TERMINAL = re.compile(rf"(?<![\w-])--[a-z]|\bdeckforge ({COMMANDS})\b|DECKFORGE_")


def list_texts(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.JoinedStr):
            yield "".join(
                str(getattr(each, "value", "")) if isinstance(each, ast.Constant) else "X"
                for each in node.values
            )
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield " ".join(node.value.split())


def test_no_text_of_the_product_names_one_once_it_is_reworded():
    files = (ROOT / "deckforge").rglob("*.py")
    texts = {text for path in files if "cli" not in path.parts for text in list_texts(path)}
    named = [text for text in texts if TERMINAL.search(text) and "“" not in text]
    assert len(named) > 50
    assert [text for text in map(reword, named) if TERMINAL.search(text)] == []


def test_the_page_names_none_itself():
    scripts = (ROOT / "deckforge/web/studio/static").rglob("*.js")
    commands = re.compile(rf"deckforge (?!studio)({COMMANDS})\b|\s--[a-z]")
    assert [path.name for path in scripts if commands.search(path.read_text("utf-8"))] == []


@pytest.mark.parametrize(("code", "_cell", "fault"), FAULTS, ids=[fault[0] for fault in FAULTS])
def test_a_finding_keeps_every_sentence(code, _cell, fault):
    findings = deckforge.validate(write_workbook(edit=fault), language="all")
    message = next(finding.message for finding in findings if finding.code == code)
    assert not TERMINAL.search(reword(message))
    assert reword(message).count(". ") == message.count(". ")


def test_explanations_and_refusals_reach_the_page_reworded(serve):
    studio = Client(serve(write_workbook()))
    said = [str(studio(f"explanation?code={check.code}")) for check in list_checks()]
    files = {
        "empty.csv": b"\n",
        "list.csv": b"name,street\nAnn,Mill Lane\n",
        "notes.txt": b"1. Who?\na) Ann\nb) Bo\n",
        "data.json": b'{"a": 1}',
        "old.xlsx": b"\xd0\xcf\x11\xe0",
        "one.xlsx": b"category,question,a,b\nArt,Who?,**Ann**,Bo\n",
    }
    said += [studio.refusal(f"drop?name={name}", content)[1] for name, content in files.items()]
    said += [
        studio.refusal(path, body)[1]
        for path, body in [
            ("explanation?code=nothing", None),
            ("print/design", {"card_size": "huge"}),
            ("print/design", {"card_size": "tarot", "profile": "mpc"}),
            ("print/documents?cards=99", None),
            ("print/choices", {"printer": "none"}),
            ("match/resume", {}),
            ("new", {"title": "Nine", "categories": list("abcdefghi")}),
            ("design/preview", {"changes": {"card_size": "1x1"}}),
        ]
    ]
    studio("drop?name=four.xlsx", write_workbook("four", make_deck(categories=4)).read_bytes())
    said.append(studio.refusal("match/start", {"names": ["Owls"]})[1])
    assert [text for text in said if TERMINAL.search(text) or len(text) < 20] == []


def test_a_users_own_text_is_left_alone(serve):
    text = "What does rm --force do, or deckforge print?  "
    studio = Client(serve(write_workbook(edit=typing(C2=text, D2=None))))
    card = studio("cards/details", {"numbers": [1]})["1"]
    assert card["questions"][0]["text"] == text.strip()
    assert "rm --force" in card["findings"][0]["message"]
