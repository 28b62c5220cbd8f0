import random
from itertools import product

import pytest

from deckforge.typeset.fonts import Weight, load_font, locate_bundled_family
from deckforge.typeset.shaping import KernedPairs, shape

ASCII = [chr(code) for code in range(128)]


@pytest.mark.parametrize("weight", Weight)
def test_a_word_made_of_pairs_is_what_harfbuzz_makes_of_it(weight):
    chance, font = random.Random(1), load_font(locate_bundled_family()[weight], bold=weight.is_bold)
    words = ["".join(pair) for pair in product(ASCII, repeat=2)]
    words += ["".join(chance.choices(ASCII[32:], k=9)) for _ in range(500)]
    pairs = KernedPairs(font, "en")
    shaped = {word: pairs.shape(word) for word in [*words, "office", "O`Connor"]}
    accepted = {word: result for word, result in shaped.items() if result}
    assert len(accepted) > 8000
    for word, result in accepted.items():
        whole = shape(word, font, "en")
        assert result == (list(whole.placed), whole.width), word
        assert 0 not in whole.glyphs, word
