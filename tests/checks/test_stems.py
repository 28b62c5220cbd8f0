"""Where PyStemmer has no wheel, Snowball's Python stemmers must give the same findings."""

import subprocess
import sys

SCRIPT = """
from deckforge.checks.meaning.lexicon import load_lexicon
words = "universities running cidades kitapları miestuose orașele häuser ciudades".split()
for language in "en pt tr lt ro de es fr it pl ar ja".split():
    print(ascii([load_lexicon(language).stem(word) for word in words]))
"""


def stems(before=""):
    return subprocess.check_output([sys.executable, "-c", before + SCRIPT], text=True)


def test_stems_are_the_same_without_the_compiled_stemmer():
    pure = stems("import sys; sys.modules['Stemmer'] = None")
    assert "'run'" in pure
    assert pure == stems()
