"""Whether a question speaks of a picture. In any language, since a heap's is not known yet."""

import re
from functools import cache

from deckforge.catalog.templates import TEMPLATES, read_toml
from deckforge.catalog.words import list_languages, load_phrases
from deckforge.model.text import fold

_TITLE = re.compile('["“„«][^"“”„«»]{1,60}["”“»]')


def names_picture(question: str) -> bool:
    """As “in the figure below” does."""
    spaced, unspaced = _compile_patterns()
    bare = _TITLE.sub(" title ", question)  # `in "Imagine"` is Romanian for “in the picture”
    return bool(spaced.search(f" {fold(bare)}") or unspaced.search(question))


@cache
def _compile_patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    listed = read_toml(TEMPLATES / "pointing.toml")
    advice = (load_phrases(language, "advice")["phrases"] for language in list_languages("advice"))
    phrases = [phrase for each in advice for phrase in each.get("picture", ())]
    return (
        re.compile(rf" (?:{'|'.join([*phrases, *listed['names_picture']])})\b"),
        re.compile("|".join(listed["names_picture_unspaced"])),
    )
