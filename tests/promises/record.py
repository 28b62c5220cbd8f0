"""Records a release: the files that it stores, and what each observation gets from it.

    python -m tests.promises.record PATH/TO/ITS/bin/deckforge 1.0.0

Record each release once, into a folder of its own. A failing test is mended in the product,
never in a recording.
"""

import json
import os
import shutil
import subprocess
import sys
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from tests.promises.comparison import promised
from tests.promises.observations import ANSWERS, OBSERVATIONS, SAVED_MATCHES
from tests.promises.product import HERE, Product, match_file


def installed(executable):
    def run(*arguments, input=None):
        command = [executable, *map(str, arguments)]
        done = subprocess.run(
            command, input=input, capture_output=True, encoding="utf-8", check=False
        )
        return SimpleNamespace(exit_code=done.returncode, stdout=done.stdout, stderr=done.stderr)

    return Product(executable.with_name("python"), run)


@contextmanager
def scratch_folder(*contents):
    with TemporaryDirectory() as folder, chdir(folder):
        os.environ["DECKFORGE_DATA"] = str(Path("data").absolute())
        for source in contents:
            shutil.copytree(source, ".", dirs_exist_ok=True)
        yield


def edit(name, *replacements):
    text = Path(name).read_text("utf-8")
    for old, new in replacements:
        assert old in text, old
        text = text.replace(old, new, 1)
    Path(name).write_text(text, "utf-8")


def store_templates(product):
    """Copies as a user would have edited them."""
    for name, file in (("ring", "game"), ("classic", "style"), ("shop", "profile")):
        product.output("template", name, "--out", f"{file}.toml")
    product.output("template", "words", "--out", "words.toml")
    phrases = Path("words.toml").read_text("utf-8")
    Path("words.toml").unlink()
    ring = Path("game.toml").read_text("utf-8")
    Path("reworded.toml").write_text(ring.partition("\n[words]")[0] + "\n" + phrases, "utf-8")
    edit(
        "game.toml",
        ('color = "#1d2142"', 'color = "#402010"'),
        ('logo = "star"', 'logo = "crown"'),
        ('direction = "either"', 'direction = "clockwise"'),
        ("[[4, 2], [5, 3],", "[[5, 3], [4, 2],"),
        ("\n[words]", '\n[words]\n"play.player" = "Team {number}"'),
    )
    edit("style.toml", ('text_color = "#000000"', 'text_color = "#0000ff"'))
    edit(
        "profile.toml",
        (', "board", "die", "tokens", "pawns", "rules", "box", "answers"', ""),
        ("specifications = true", "specifications = false"),
        ("bleed = 3 ", "bleed = 5 "),
        ('# card_size = "63x88"', 'card_size = "100x70"'),
    )


def store_decks(product):
    deck = product.exported("quiz.csv", "--game", "game.toml")
    deck |= {"title": "Stored quiz", "credits": "Model-written questions", "card_size": "bridge"}
    deck["cards"][0]["questions"][0]["emphasis"] = [{"start": 10, "end": 22, "italic": True}]
    Path("edited.json").write_text(json.dumps(deck), "utf-8")
    product.output("export", "edited.json", "--out", "deck.json")
    Path("edited.json").unlink()
    rule = ("--rule", "extra_turn=any")
    product.output("export", "quiz.csv", *rule, "--format", "xlsx", "--out", "exported.xlsx")
    five = [f"--category={name}" for name in ("History", "Science", "Music", "Sport", "World")]
    product.output(
        "deal", "quiz.csv", *five, "--title", "Dealt", "--seed", 3, "--out", "dealt.xlsx"
    )
    own = ("--category", "Plants,Animals,Rocks,Weather,Space", "--language", "cs")
    product.output("new", "starter.xlsx", *own, "--title", "Nature", "--cards", 2)


def store_progress(product):
    """Proofreading with open and closed flags, half-played matches, and two printers."""
    typed = "a\nf Too easy.\n\nf Closed again.\nb\nx\n\ns\nf Whose “sport”?\na\n\nq\n"
    product.output("play", "exported.xlsx", "--proofread", input=typed)
    for game, deck in SAVED_MATCHES.items():
        table = ("--players", "Owls,Foxes", "--bots", 1, "--seed", 4)
        product.output("play", deck, *table, "--plain", input=ANSWERS * 10)
        shutil.move(match_file(deck), f"match-{game}.saved")
    home = ("--paper", "a3", "--flip", "long", "--duplex", "manual")
    product.output("calibrate", "--printer", "home", *home)
    office = ("--paper", "letter", "--flip", "short", "--back-offset=1.5,-2")
    product.output("calibrate", "--printer", "office", *office)
    shutil.move("data/printers.json", "printers.saved")


def record(executable, folder):
    product, stored = installed(executable), folder / "stored"
    stored.mkdir(parents=True)
    with scratch_folder(HERE / "decks"):
        for store in (store_templates, store_decks, store_progress):
            store(product)
        for path in Path().iterdir():
            if path.is_file() and path.suffix != ".csv":
                shutil.copy(path, stored)
        (folder / "deck.schema.json").write_text(product.output("export", "--schema"), "utf-8")
    for observe in OBSERVATIONS:
        with scratch_folder(HERE / "decks", stored):
            text = json.dumps(promised(observe(product)), indent=1, ensure_ascii=False)
        (folder / f"{observe.__name__}.json").write_text(text + "\n", "utf-8")


if __name__ == "__main__":
    record(Path(sys.argv[1]).absolute(), HERE / "releases" / sys.argv[2])
