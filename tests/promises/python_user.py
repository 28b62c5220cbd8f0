"""A program that uses every public Python name, and prints what it got as JSON."""

import json
from pathlib import Path

import deckforge


def attributes(value, names):
    return {name: getattr(value, name) for name in names.split()}


def finding(found):
    assert isinstance(found, deckforge.Finding)
    assert isinstance(found.severity, deckforge.Severity)
    return attributes(found, "code severity message card category") | {
        "place": attributes(found.place, "sheet row column cell") | {"text": str(found.place)},
        "as_json": found.as_json(),
    }


def question(asked):
    return attributes(asked, "category text variants correct correct_index answer explanation") | {
        "emphasis": [attributes(span, "start end bold italic") for span in asked.emphasis],
        "source": attributes(asked.source, "sheet row cell") | {"text": str(asked.source)},
        "place": str(asked.place),
    }


def deck(loaded):
    assert isinstance(loaded, deckforge.Deck)
    rules = "extra_turn direction" if loaded.game.rule_set == "ring" else "slots wrong_answer"
    return attributes(loaded, "format version title language credits card_size") | {
        "game": attributes(loaded.game, "rule_set name color accent logo logo_picture"),
        "rules": attributes(loaded.game.options, rules),
        "categories": [attributes(each, "id name color icon code") for each in loaded.categories],
        "numbers": [card.number for card in loaded.cards],
        "questions": [question(each) for each in loaded.cards[0].questions],
    }


def error_of(function, *arguments, **options):
    try:
        function(*arguments, **options)
    except deckforge.FaultyDeckError as error:
        assert isinstance(error, deckforge.DeckforgeError)
        return {"class": "FaultyDeckError", "findings": list(map(finding, error.findings))}
    except deckforge.DeckforgeError:
        return {"class": "DeckforgeError"}
    return None


def is_frozen(loaded):
    try:
        loaded.title = "Another"
    except (ValueError, AttributeError):
        return True
    return False


def main():
    loaded = deckforge.load_deck("exported.xlsx")
    text = Path("deck.json").read_text("utf-8")
    with_options = deckforge.load_deck(
        deck=Path("quiz.csv"),
        game="pathways",
        language="cs",
        rules={"slots": "4"},
        columns="card=A,category=B,question=C,a=D,b=E,c=F,correct=G",
        encoding="utf-8",
        card_size="tarot",
        style="ink-saver",
        profile="shop",
    )
    printed = deckforge.print_game(
        deck="quiz.csv", out="printed", only=["cards"], paper="letter", flip="short"
    )
    ignored = deckforge.validate(deck="doubtful.csv", ignore=["all-or-none-variant"])
    return {
        "public names": sorted(deckforge.__all__),
        "severities": {each.name: each.value for each in deckforge.Severity},
        "deck": deck(loaded),
        "emphasis": deck(deckforge.load_deck("deck.json"))["questions"][0],
        "is frozen": is_frozen(loaded),
        "dumped": loaded.model_dump(mode="json", exclude_none=True),
        "parsed": deck(deckforge.Deck.model_validate_json(text)),
        "one sheet": len(deckforge.load_deck("exported.xlsx", sheet="Questions").cards),
        "with options": deck(with_options) | {"card_size": None},  # 1.0.0 drops this option
        "findings": list(map(finding, deckforge.validate("faulty.csv"))),
        "ignored": "all-or-none-variant" not in [each.code for each in ignored],
        "printed": [[path.as_posix(), path.read_bytes()[:4].decode()] for path in printed],
        "losses": deckforge.export(deck="quiz.csv", out="quiz.xml", format="moodle"),
        "default format": [
            deckforge.export("quiz.csv", Path("again.json")),
            json.loads(Path("again.json").read_bytes())["format"],
        ],
        "faulty": error_of(deckforge.load_deck, "faulty.csv"),
        "absent": error_of(deckforge.validate, "absent.xlsx"),
        "wrong paper": error_of(deckforge.print_game, "quiz.csv", "printed", paper="napkin"),
    }


if __name__ == "__main__":
    print(json.dumps(main()))
