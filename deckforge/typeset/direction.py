"""Unicode's bidirectional algorithm: a level for each character, and a line's runs in order."""

import re
from itertools import accumulate, groupby

from deckforge.typeset.shaping import Run

RIGHT_TO_LEFT_LANGUAGES = {"ar", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi"}
RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"


def levels_of(text: str, *, right_to_left: bool) -> list[int]:
    from bidi import get_display

    # python-bidi gives its levels only in this report, one for each byte of UTF-8.
    report = get_display(text, base_dir="R" if right_to_left else "L", debug=True)
    levels = re.findall(r"^ +Level\(\s+(\d+),", report, re.MULTILINE)
    starts = accumulate((len(character.encode()) for character in text[:-1]), initial=0)
    return [int(levels[start]) for start in starts] if text else []


def left_to_right(runs: list[Run]) -> list[Run]:
    """Runs in reading order, as they stand on their line (rule L2)."""
    for level in range(max(run.level for run in runs), 0, -1):
        stretches = groupby(runs, lambda run, level=level: run.level >= level)  # type: ignore[misc]
        runs = [
            run for turned, stretch in stretches for run in list(stretch)[:: -1 if turned else 1]
        ]
    return runs
