"""Unicode's bidirectional algorithm (UAX #9): a level for each character, and a line's order.

Even levels read from left to right, and odd ones from right to left. The comments name the
standard's rules. It is written here because no library will do: python-bidi's current algorithm
is compiled, lacks wheels for some Pythons and gives levels only in a debugging report, and its
pure-Python one does not pair brackets. Tests compare the result with Chromium's.
"""

import unicodedata
from collections.abc import Iterator
from itertools import groupby, pairwise

from deckforge.typeset.shaping import Run

RIGHT_TO_LEFT_LANGUAGES = {"ar", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi"}
RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"

_EMBEDDINGS = {"LRE", "RLE", "LRO", "RLO"}
_ISOLATES = {"LRI", "RLI", "FSI"}
_REMOVED = {*_EMBEDDINGS, "PDF", "BN"}
_OVERRIDES = {"LRO": "L", "RLO": "R"}
_SIDES = {"L": "L", "R": "R", "EN": "R", "AN": "R"}  # as each pulls the neutrals beside it
_RAISES = ({"R": 1, "EN": 2, "AN": 2}, {"L": 1, "EN": 1, "AN": 1})  # from an even level, an odd one


def resolve_levels(text: str, *, right_to_left: bool) -> list[int]:
    kinds = [unicodedata.bidirectional(character) or "L" for character in text]
    levels: list[int] = []
    for end in [*(index + 1 for index, kind in enumerate(kinds) if kind == "B"), len(text)]:
        start = len(levels)
        levels += _resolve_paragraph(text[start:end], kinds[start:end], int(right_to_left))
    return levels


def reorder_runs(runs: list[Run]) -> list[Run]:
    """Runs in reading order, as they stand on their line (L2)."""
    for level in range(max(run.level for run in runs), 0, -1):
        stretches = groupby(runs, lambda run, level=level: run.level >= level)  # type: ignore[misc]
        runs = [
            run for turned, stretch in stretches for run in list(stretch)[:: -1 if turned else 1]
        ]
    return runs


def _resolve_paragraph(text: str, kinds: list[str], base: int) -> list[int]:
    if not text:
        return []
    closers = _find_isolate_closers(kinds)
    explicit, overrides = zip(*_resolve_explicit(kinds, closers, base), strict=True)
    kept = [index for index, kind in enumerate(kinds) if kind not in _REMOVED]  # X9
    before = {index: previous for previous, index in pairwise(kept)}
    after = dict(pairwise(kept))
    resolved = {}
    for places in _find_run_sequences(kept, explicit, closers):
        level, first, last = explicit[places[0]], places[0], places[-1]
        level_before = explicit[before[first]] if first in before else base
        level_after = explicit[after[last]] if last in after and last not in closers else base
        start, end = (
            _name_side(max(level, level_before)),
            _name_side(max(level, level_after)),
        )  # X10
        own = _resolve_weak([overrides[index] or kinds[index] for index in places], start)
        _resolve_brackets("".join(text[index] for index in places), own, start, _name_side(level))
        _resolve_neutrals(own, start, end, _name_side(level))
        for index, kind in zip(places, own, strict=True):
            resolved[index] = level + _RAISES[level % 2].get(kind, 0)  # I1, I2
    level = base  # what was removed stays with the character before it
    return [level := resolved.get(index, level) for index in range(len(text))]


def _name_side(level: int) -> str:
    return "LR"[level % 2]


def _find_isolate_closers(kinds: list[str]) -> dict[int, int]:
    """Where each isolate ends (BD9). One that is never closed ends with the paragraph."""
    closers, opened = {}, []
    for index, kind in enumerate(kinds):
        if kind in _ISOLATES:
            opened.append(index)
        elif kind == "PDI" and opened:
            closers[opened.pop()] = index
    return closers | dict.fromkeys(opened, len(kinds))


def _resolve_explicit(
    kinds: list[str], closers: dict[int, int], base: int
) -> Iterator[tuple[int, str]]:
    """Each character's level and forced side, by the direction controls around it (X1 to X8)."""
    stack = [(base, "", True)]  # a level, its forced side, and whether an isolate opened it
    closing = set(closers.values())
    for index, kind in enumerate(kinds):
        if index in closing:
            while not stack.pop()[2]:
                pass
        elif kind == "PDF" and not stack[-1][2]:
            stack.pop()
        level, forced, _ = stack[0 if kind == "B" else -1]
        yield level, forced
        if kind in _EMBEDDINGS or kind in _ISOLATES:
            side = _find_first_side(kinds, closers, index) if kind == "FSI" else kind[0]
            deeper = level + (2 if side == _name_side(level) else 1)
            stack.append((deeper, _OVERRIDES.get(kind, ""), kind in _ISOLATES))


def _find_first_side(kinds: list[str], closers: dict[int, int], opener: int) -> str:
    """The side of an isolate's first letter, outside the isolates within it (P2)."""
    index = opener + 1
    while index < closers[opener]:
        if kinds[index] in ("L", "R", "AL"):
            return "L" if kinds[index] == "L" else "R"
        index = closers.get(index, index + 1)
    return "L"


def _find_run_sequences(
    kept: list[int], levels: tuple[int, ...], closers: dict[int, int]
) -> list[list[int]]:
    """The stretches of one level, each joined to what follows an isolate within it (BD13)."""
    sequences: list[list[int]] = []
    waiting: dict[int, list[int]] = {}
    for _, same in groupby(kept, levels.__getitem__):
        run = list(same)
        if not (sequence := waiting.pop(run[0], [])):
            sequences.append(sequence)
        sequence += run
        if run[-1] in closers:
            waiting[closers[run[-1]]] = sequence
    return sequences


def _resolve_weak(kinds: list[str], start: str) -> list[str]:
    """Marks follow their letters, and signs their numbers (W1 to W7)."""
    previous = letter = start
    for index, kind in enumerate(kinds):
        if kind == "NSM":
            kind = "ON" if previous in _ISOLATES or previous == "PDI" else previous
        previous, letter = kind, kind if kind in ("L", "R", "AL") else letter
        kinds[index] = "R" if kind == "AL" else "AN" if (kind, letter) == ("EN", "AL") else kind
    for index in range(1, len(kinds) - 1):
        left, kind, right = kinds[index - 1 : index + 2]
        if left == right and (kind, left) in (("ES", "EN"), ("CS", "EN"), ("CS", "AN")):
            kinds[index] = left
    for is_number, places in _find_stretches([kind in ("EN", "ET") for kind in kinds]):
        if is_number and "EN" in kinds[places]:
            kinds[places] = ["EN"] * len(kinds[places])
    letter = start
    for index, kind in enumerate(kinds):
        letter = kind if kind in ("L", "R") else letter
        kinds[index] = "L" if (kind, letter) == ("EN", "L") else kind
    return kinds


def _resolve_brackets(text: str, kinds: list[str], start: str, own: str) -> None:
    """Both brackets of a pair take one side, by what is inside and what comes before (N0)."""
    for opening, closing in _pair_brackets(text, kinds):
        inside = {_SIDES[kind] for kind in kinds[opening:closing] if kind in _SIDES}
        if not inside:
            continue
        before = next((_SIDES[kind] for kind in kinds[opening::-1] if kind in _SIDES), start)
        for index in (opening, closing):
            end = index + 1
            while end < len(text) and unicodedata.bidirectional(text[end]) == "NSM":
                end += 1
            kinds[index:end] = [own if own in inside else before] * (end - index)


def _pair_brackets(text: str, kinds: list[str]) -> list[tuple[int, int]]:
    """BD16. A closing bracket is the first that follows its opening one in Unicode's order."""
    pairs: list[tuple[int, int]] = []
    opened: list[int] = []
    for index, character in enumerate(text):
        if kinds[index] != "ON" or not unicodedata.mirrored(character):
            continue
        category = unicodedata.category(character)
        if category == "Ps":
            opened.append(index)
        elif category == "Pe":
            mate = chr(ord(character) - (2 if character in "]}］｝" else 1))
            if depths := [depth for depth, place in enumerate(opened) if text[place] == mate]:
                pairs.append((opened[depths[-1]], index))
                del opened[depths[-1] :]
    return sorted(pairs)


def _resolve_neutrals(kinds: list[str], start: str, end: str, own: str) -> None:
    """Spaces and punctuation take the side of both neighbours, or else their level's (N1, N2)."""
    sides = [start, *map(_SIDES.get, kinds), end]
    for is_neutral, places in _find_stretches([kind not in _SIDES for kind in kinds]):
        if is_neutral:
            left, right = sides[places.start], sides[places.stop + 1]
            kinds[places] = [left if left and left == right else own] * len(kinds[places])


def _find_stretches(marks: list[bool]) -> Iterator[tuple[bool, slice]]:
    end = 0
    for mark, same in groupby(marks):
        start, end = end, end + len(list(same))
        yield mark, slice(start, end)
