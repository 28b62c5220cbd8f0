"""Rewords the terminal's messages for the page, which has no options and no commands.

A way out that the page has too is named in the page's words. Any other is left out, so a new
message needs nothing here to be fit for the page.
"""

import re
from collections.abc import Iterator

_AFRESH = "Deal afresh, under More in Cards,"
_COLUMNS = r"--columns [\w=,]*\w"
_PHRASES = {
    r"a larger card with --card-size|a larger --card-size": "a larger card in Design",
    r"--paper a3": "A3 paper",
    r"a smaller --card-size": "a smaller card",
    r" \(--card-size\), or use a profile with that size": ", or another shop",
    r"^--card-size: ": "Card size: ",
    r"another --profile": "another shop",
    r"a higher --accuracy": "a higher share of right answers",
    r"play with --rule (\w+=\w+)": r"choose \1 in Design",
    r"(?:give )?(?:a|its) font's file with --font": "choose a font that has it in Design",
    r"Choose another place with --out": "Make room, or start the studio in another folder",
    r"Choose another name with --out, or add --force to replace it": "Rename it, and try again",
    r"(?<=let )`deckforge deal`": _AFRESH,
    r"`deckforge deal`(?= (?:writes a copy|makes as many|makes a workbook|can put))": _AFRESH,
    r"`deckforge deal`": "Dealing",
    r"Pick some of them with `deckforge deal [^`]*`": "Deal it from Start, and pick some of them",
    r"combine several files with `deckforge deal [^`]*`": "drop several files on Start",
    r"Make one with: deckforge deal .*": "Drop it on Start to make one.",
    r"`deckforge new` writes": "Start makes",
    r"`deckforge diff`": "Print",
    r"`deckforge export --format xlsx`": "Export",
    r"`deckforge review` wrote": "you downloaded in Proofread",
    r"made by `deckforge export`": "from Export",
    r"use deckforge play --proofread": "use Proofread",
    r"Add the columns with `deckforge translate[^`]*`, and type": "Open each card, and type",
    r"`deckforge fix`": "Mend",
    r"\ba deckforge export\b": "an exported deck",
    r"name the encoding with --encoding": "save the file as UTF-8, or choose its letters in Deal",
    r" without --resume": "",
    r"where --columns says": "in the chosen columns",
    rf"Check the letters, as in {_COLUMNS}": "Check the columns",
    r"--columns names one column twice": "One column is named twice",
    r"choose other categories with --category": "choose other categories",
    r"Give --category once for each": "Tick one for each",
    r"Or add --colours 6 to have them joined": "Or have them mixed into six colours",
}
_TERMINAL = re.compile(
    r"(?<![\w-])--[a-z]|`deckforge\b|\bDECKFORGE_\w|\bdeckforge (?:calibrate|deal|diff|explain|"
    r"export|fix|new|play|print|review|simulate|studio|template|validate)\b"
)
_QUOTATION = re.compile("“[^“”]*”")
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?=[A-Z`\0])|\n")
_CLAUSE_START = re.compile(r"(?=[,;] (?:or|and|but|unless) )")
_MESSAGE_KEYS = {
    *("error", "message", "problem", "advice", "summary", "paragraphs"),
    *("notes", "notices", "losses"),
}


def reword(message: str) -> str:
    """What stands in quotation marks is the user's own text, and is left alone."""
    if not _TERMINAL.search(message):
        return message
    quotations = _QUOTATION.findall(message)
    numbers = iter(range(len(quotations)))
    text = _QUOTATION.sub(lambda _found: f"\0{next(numbers)}\0", message.replace("\0", ""))
    for phrase, replacement in _PHRASES.items():
        text = re.sub(phrase, replacement, text)
    text = " ".join(_drop_terminal_advice(text)) or "That does not work with these choices."
    return re.sub(r"\0(\d+)\0", lambda found: quotations[int(found[1])], text)


def _drop_terminal_advice(text: str) -> Iterator[str]:
    for sentence in _SENTENCE_END.split(text):
        if not _TERMINAL.search(sentence):
            yield sentence
            continue
        first, *others = _CLAUSE_START.split(sentence.removesuffix("."))
        if not _TERMINAL.search(first):
            yield "".join([first, *(each for each in others if not _TERMINAL.search(each)), "."])


def reword_messages(answer: object, *, is_message: bool = False) -> object:
    """In anything that JSON holds. A message is told from a cell's text by its key."""
    if isinstance(answer, dict):
        return {k: reword_messages(v, is_message=k in _MESSAGE_KEYS) for k, v in answer.items()}
    if isinstance(answer, list | tuple):
        return [reword_messages(each, is_message=is_message) for each in answer]
    return reword(answer) if is_message and isinstance(answer, str) else answer
