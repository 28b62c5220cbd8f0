"""Each observation uses a product as a program would, and returns what it got as JSON.

The same function records a release and tests today's code. It starts in a folder that holds
`decks/` and the files that the release stored.
"""

import csv
import json
import re
import shutil
from itertools import groupby
from pathlib import Path

import pdfplumber

from tests.promises.product import HERE, match_file, private_notes_file
from tests.promises.studio_routes import studio_routes

SAVED_MATCHES = {"ring": "exported.xlsx", "pathways": "dealt.xlsx"}
ANSWERS = "\na\n\nb\n"  # takes each default choice, and answers a or b
SEEDED_MATCHES = (
    "--seed 1 --bots 2",
    "--seed 2 --bots 4 --bot-accuracy 0.8 --rule extra_turn=any",
    "--seed 3 --bots 3 --rule direction=clockwise",
    "--seed 4 --bots 2 --game game.toml",
    "--seed 5 --bots 2 --game pathways",
    "--seed 6 --bots 5 --game pathways --rule slots=2 --rule logo_asks=sixth",
    "--seed 7 --bots 3 --game pathways --rule wrong_answer=retreat",
    "--seed 8 --bots 2 --game pathways --rule wrong_answer=gate --bot-accuracy 0.8",
)
SIMULATIONS = (
    "--seed 1 --games 20 --players 3 --accuracy 0.7",
    "--seed 2 --games 20 --game pathways --players 2 --accuracy 0.8,0.6 --pace 20 --minutes 30",
    "--seed 3 --games 10 --compare direction",
)
CALLS = (
    "--version",
    "--help",
    "no-such-command",
    "validate quiz.csv",
    "validate --deck doubtful.csv",
    "validate doubtful.csv --strict",
    "validate faulty.csv",
    "validate faulty.csv --format html --out report.html",
    "validate absent.xlsx",
    "validate quiz.csv --no-such-option",
    "validate quiz.csv --rule direction=up",
    "print faulty.csv",
    "print faulty.csv --draft --only cards",
    "print quiz.csv --only nothing",
    "export faulty.csv",
    "export quiz.csv --format moodle --out quiz.xml",
    "export quiz.csv --format kahoot --out kahoot",
    "export quiz.csv --out quiz.csv/under-a-file.json",
    "play faulty.csv --players 0 --bots 2",
    "play quiz.csv --resume",
    "simulate faulty.csv",
    "new starter.xlsx",
    "deal quiz.csv --out dealt.xlsx",
    "explain duplicate-variant",
    "explain no-such-code",
    "template no-such-template",
)


def course(output):
    """The questions in the order asked, as rows of quiz.csv, and the last line."""
    with (HERE / "decks/quiz.csv").open(encoding="utf-8") as file:
        rows = {row["question"]: number for number, row in enumerate(csv.DictReader(file), 2)}
    lines = [line.strip() for line in output.splitlines()]
    shown = [str(rows[line]) for line in lines if line in rows]
    asked = [row for row, _ in groupby(shown)]  # a question is shown again after a mistyped answer
    assert asked
    return {"asked": " ".join(asked), "last line": lines[-1]}


def first_page(path):
    with pdfplumber.open(path) as pdf:
        page = pdf.pages[0]
        return {"pages": len(pdf.pages), "points": [round(page.width), round(page.height)]}


def stored_decks(product):
    names = ("deck.json", "exported.xlsx", "dealt.xlsx")
    starter = product.report("starter.xlsx")
    return {name: product.exported(name) for name in names} | {
        "starter.xlsx": {key: starter[key] for key in ("title", "language", "game", "exit code")},
        "starter's categories": starter["summary"]["categories"],
    }


def stored_templates(product):
    product.output("print", "quiz.csv", "--only", "cards", "--style", "style.toml", "--out", "a")
    with pdfplumber.open("a/cards.pdf") as pdf:
        inks = {tuple(letter["non_stroking_color"]) for letter in pdf.pages[0].chars}
    product.output("print", "quiz.csv", "--profile", "profile.toml", "--out", "b")
    game = product.exported("quiz.csv", "--game", "game.toml")
    reworded = product.exported("quiz.csv", "--game", "reworded.toml")["game"]["words"]
    return {
        "game": {"game": game["game"], "categories": game["categories"]},
        "game's phrases": game["game"]["words"],
        "every phrase may be replaced": len(reworded) > 100,
        "style's text is blue": (0, 0, 1) in inks,
        "profile": {path.name: first_page(path) for path in sorted(Path("b").glob("*.pdf"))},
    }


def stored_proofreading(product):
    beside = product.report("exported.xlsx")["proofreading"]
    sitting = product.output("play", "exported.xlsx", "--proofread", input="\n\n")
    private_notes_file("exported.xlsx").parent.mkdir(parents=True)
    shutil.move("exported.proofread.jsonl", private_notes_file("exported.xlsx"))
    private = product.report("exported.xlsx")["proofreading"]
    shutil.copy(private_notes_file("exported.xlsx"), "data/proofreading/film.proofread.jsonl")
    of_sample = product.report("film")["proofreading"]
    return {
        "beside the deck": beside,
        "goes on with": course(sitting)["asked"],
        "in the data folder": private,
        "of a sample": sorted(flag["note"] for flag in of_sample["flags"]),
    }


def stored_matches(product):
    ends = {}
    for game, deck in SAVED_MATCHES.items():
        match_file(deck).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(f"match-{game}.saved", match_file(deck))
        ends[game] = course(
            product.output("play", deck, "--resume", "--plain", input=ANSWERS * 999)
        )
    return ends


def stored_printers(product):
    Path("data").mkdir(exist_ok=True)
    shutil.copy("printers.saved", "data/printers.json")
    pages = {}
    for name, options in (("usual", ()), ("home", ("--printer", "home"))):
        product.output("print", "quiz.csv", "--only", "cards", "--out", name, *options)
        pages[name] = {path.name: first_page(path)["points"] for path in Path(name).glob("*.pdf")}
    with product.studio("quiz.csv") as call:
        return pages | {"printer": json.loads(call("/api/print/choices")[2])["printer"]}


def seeded_matches(product):
    bots = {
        options: course(
            product.output("play", "quiz.csv", "--plain", "--players", 0, *options.split())
        )
        for options in SEEDED_MATCHES
    }
    table = ("--players", "Owls,Foxes", "--bots", 1, "--seed", 9, "--plain")
    return bots | {
        "people": course(product.output("play", "quiz.csv", *table, input=ANSWERS * 999))
    }


def seeded_simulations(product):
    return {
        options: json.loads(
            product.output("simulate", "quiz.csv", "--format", "json", *options.split())
        )
        for options in SIMULATIONS
    }


def seeded_deals(product):
    deals = {}
    for seed in (1, 2):
        product.output("deal", "quiz.csv", "--seed", seed, "--out", f"{seed}.xlsx")
        deals[f"seed {seed}"] = [
            [f"{each['text']} {'|'.join(each['variants'])} {each['correct']}" for each in questions]
            for questions in (
                card["questions"] for card in product.exported(f"{seed}.xlsx")["cards"]
            )
        ]
    return deals


def json_output(product):
    reports = {name: product.report(name) for name in ("quiz.csv", "doubtful.csv", "faulty.csv")}
    return reports | {"export": product.exported("quiz.csv")}


def exit_codes(product):
    return {call: product.run(*call.split(), input="").exit_code for call in CALLS}


def command_options(product):
    commands = re.findall(r"^  ([a-z]+)  ", product.output("--help"), re.MULTILINE)
    return {
        command: {"options": sorted(set(re.findall(r"--[a-z-]+[a-z]", _options(product, command))))}
        for command in commands
    }


def printed_files(product):
    product.output("print", "quiz.csv")
    return {"files": sorted(path.as_posix() for path in Path("output").rglob("*.*"))}


def python_functions(product):
    return product.script("python_user.py")


def _options(product, command):
    return product.output(command, "--help").partition("Options:")[2]


OBSERVATIONS = (
    stored_decks,
    stored_templates,
    stored_proofreading,
    stored_matches,
    stored_printers,
    seeded_matches,
    seeded_simulations,
    seeded_deals,
    json_output,
    exit_codes,
    command_options,
    printed_files,
    python_functions,
    studio_routes,
)
