"""A question on each line, with a name before each part: `question: Who? & answer: Bo & …`."""

import re
from collections import Counter
from itertools import pairwise

from deckforge.workbook.headings import REMARKED, Role, read_heading

_NAME = re.compile(r"(?:^|[,;|&$#~]) {0,3}([A-Za-z][A-Za-z_]{3,24}) ?[:=] ?")
_MOST = 0.9
_FEWEST, _LONGEST, _SAMPLED = 5, 5000, 20_000  # lines; characters of one, and of the text


def parse_named_fields(text: str) -> list[dict[str, str]] | None:
    """An object for each line, if the names include the question and its wrong answers."""
    sample = [line for line in text[:_SAMPLED].splitlines() if line.strip()]
    shapes = Counter(tuple(found[1] for found in _find_names(line)) for line in sample)
    names, count = shapes.most_common(1)[0] if shapes else ((), 0)
    roles = {read_heading(name).role: name for name in names}
    if count < max(_FEWEST, _MOST * len(sample)) or not {Role.QUESTION, Role.WRONG} <= {*roles}:
        return None
    lines = (line for line in text.splitlines() if line.strip())
    return [_split(line, names) or {roles[Role.QUESTION]: line} for line in lines]


def _find_names(line: str) -> list[re.Match[str]]:
    found = ((each, read_heading(each[1])) for each in _NAME.finditer(line[:_LONGEST]))
    return [each for each, heading in found if heading.role and heading.rank < REMARKED]


def _split(line: str, names: tuple[str, ...]) -> dict[str, str]:
    """Nothing for a line with other names."""
    found = _find_names(line)
    if tuple(each[1] for each in found) != names or found[0].start():
        return {}
    ends = [*(following.start() for _each, following in pairwise(found)), len(line)]
    return {each[1]: line[each.end() : end].strip() for each, end in zip(found, ends, strict=True)}
