"""docs/findings.md, from the checks' own text."""

from deckforge.jobs.explaining import MEANINGS, list_explanations

OPENING = """# Findings

<!-- Written by `make pictures` from the checks' docstrings. -->

`deckforge validate` reports each finding with its sheet and cell. `deckforge explain CODE` prints
its entry below. To silence a warning or a hint for one row, write its code in a column headed
`ignore`; to silence it everywhere, pass `--ignore CODE`. See also
[how to check a deck](checking.md), and [how accurate the checks are](accuracy.md).
"""


def page():
    parts = [OPENING]
    for severity, meaning in MEANINGS.items():
        parts.append(f"## {severity.title()}s\n\n{meaning}\n")
        for code, its_severity, summary, paragraphs in list_explanations():
            if its_severity is severity:
                text = "\n\n".join([summary, *paragraphs])
                escaped = text.replace("&", "&amp;").replace("<", "&lt;").replace("*", r"\*")
                parts.append(f"### `{code}`\n\n{escaped}\n")
    return "\n".join(parts)
