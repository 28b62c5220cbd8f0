"""What is promised for good. tests/surface.txt may gain lines, but never lose one."""

import inspect
import json
import os
from dataclasses import fields
from typing import get_args

import click

import deckforge
from deckforge.api import DeckOptions
from deckforge.checks.running import list_checks
from deckforge.cli.main import COMMANDS, main
from deckforge.model.edits import Fix, QuestionEdit, SwapQuestions
from deckforge.model.place import Place
from deckforge.web.studio.server import list_routes
from tests.decks import ROOT, typing, write_workbook
from tests.translated import in_columns, write_translated

PROMISED = ROOT / "tests/surface.txt"


def keys_of(value, path):
    if isinstance(value, list):
        return {key for each in value for key in keys_of(each, f"{path}[]")}
    if isinstance(value, dict):
        return {key for name, each in value.items() for key in keys_of(each, f"{path}.{name}")}
    return {path}


def diff_keys(run):
    """Of a question that is reworded, while its translation is not."""
    old = write_translated(in_columns("pt"), path="old.xlsx")
    new = write_translated(in_columns("pt"), typing(C2="What is History puzzle 1?"))
    yield from keys_of(json.loads(run("diff", old, new, "--format", "json").stdout), "json diff")
    report = json.loads(run("validate", new, "--format", "json").stdout)
    yield from keys_of(report["editions"], "json validate.editions")


def fix_keys():
    """Of each edit that a Fix may hold. Their names and fields are the code's own."""
    place = Place("Questions", 2, 3)
    for kind in (*get_args(QuestionEdit), SwapQuestions):
        edit = kind(*(place if field.type is Place else "" for field in fields(kind)))
        fix = Fix("", (edit,)).as_json()
        yield f"json validate.findings[].fix.edits[].action {fix['edits'][0]['action']}"
        yield from keys_of(fix, "json validate.findings[].fix")


def surface(run):
    for name in COMMANDS:
        for option in main.get_command(None, name).params:
            flags = [*option.opts, *option.secondary_opts]
            choices = option.type.choices if isinstance(option.type, click.Choice) else [""]
            yield from (
                f"deckforge {name} {flag} {choice}".strip() for flag in flags for choice in choices
            )
    yield from (f"finding {check.code} {check.severity}" for check in list_checks())
    deck = write_workbook(edit=typing(F2="None of the above"))
    for route in list_routes():
        if route.path.startswith("/api"):
            yield f"route {min(route.methods)} {route.path}"
    for command, *options in (("validate",), ("export", "--out", "-"), ("simulate", "--games", 5)):
        yield from keys_of(
            json.loads(run(command, deck, "--format", "json", *options).stdout), f"json {command}"
        )
    yield from diff_keys(run)
    yield from fix_keys()
    yield from (f"python option {name}" for name in DeckOptions.__annotations__)
    for name in deckforge.__all__:
        value = getattr(deckforge, name)
        arguments = inspect.signature(value).parameters if inspect.isfunction(value) else [""]
        yield from (f"python {name} {argument}".strip() for argument in arguments)


def test_the_surface_is_what_was_promised(run):
    """To promise what was added: DECKFORGE_RECORD=1 make test"""
    present, promised = set(surface(run)), set(PROMISED.read_text().splitlines())
    assert promised - present == set()
    if os.environ.get("DECKFORGE_RECORD"):
        PROMISED.write_text("\n".join(sorted(present)) + "\n")
    else:
        assert present - promised == set()
