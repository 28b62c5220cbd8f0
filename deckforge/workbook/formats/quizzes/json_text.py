"""JSON as people keep it: typed by hand, pasted from a chat, or declared in a program.

Libraries for JSON5 know JavaScript's ways, but not a forgotten comma or Python's and PHP's lists.
"""

import json
import re
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import pairwise
from typing import Any

from deckforge.workbook.refusal import (
    MAX_CELLS,
    MAX_DEPTH,
    RefusalError,
    explain_depth,
    explain_limit,
)

Pairs = list[tuple[str, Any]]

_LONGEST_LAX = 5_000_000
_MOST_ERRORS = 1000  # in a program, whose other statements are no values
_FEWEST_SOUND, _MOST_SKIPPED = 5, 5  # questions before a damaged one, and damaged ones in all
_SEARCHED = 5000  # characters, for the start of the JSON
_COMMENT = r"//.*+|/\*(?s:.*?)(?:\*/|\Z)|\#.*+"
_GAP = rf"(?:\s++|{_COMMENT})*+"
_INSIDE = r'(?:[^"\\\n]|\\.)*+'
_TEXT = (
    # A pair of quotation marks within a text, where its author did not escape them.
    rf'"{_INSIDE}(?:"(?=\w|[¿¡])(?!\w+"?\s*:){_INSIDE}"{_INSIDE}){{1,9}}"'
    r'|"""(?s:.*?)"""|"(?:[^"\\]|\\(?s:.))*+"'
    r"|'(?:[^'\\\n]|\\.)*+'|`(?:[^`\\]|\\(?s:.))*+`|[“„][^“”\n]*+[“”]"
)
_CALL = r"(?:(?:new|const) )?(?:[\w.]{1,60}+(?:<[\w<>, ]{1,60}>)?(?:\[\])? ?)?"
_TOKEN = re.compile(
    rf"{_GAP}(?:(?P<text>{_TEXT})|(?P<opening>\[|{_CALL}[({{])|(?P<closing>[\])}}])"
    r"|(?P<colon>=>|[:=])|(?P<word>[-+]?[\w.$]++)|(?P<sign>(?s:.))|(?P<end>))"
)
_OPENING = re.compile(
    rf"""\[{_GAP}(?:\{{|\[{_GAP}(?:["'\[{{]|\d+, ?["']))|\{{{_GAP}(?:["'“„]|\w+ ?:)"""
)
_BARE = re.compile(r"\{\s*(?:\}|$)|\[\s*[\[\]]")
_TEXTS = re.compile(r'\[\s*"')  # a line of text may begin so too
_PAIRS = re.compile(r'(?:\s*"[^"\n]+" ?: ?"[^"\n]*",){3}')  # cut out of their braces
_DECLARATION = re.compile(
    r"(?m)(?:^|<script>)[ \t]{0,20}(?:(?:[\w<>\[\],]{1,60}+ ){0,4}?(?P<name>[\w.$]{1,60}+)"
    r"""(?:\[\w{0,9}\]|: ?[\w<>\[\], ]{1,60}?)? ?= ?|export default |return |"\w{1,60}" ?:"""
    r"|(?=[\w.]{1,60}\.(?:push|add|append)\())"
    rf"\s{{0,9}}['`]?(?=\[|{_CALL}[({{])"
)
_PAGE = re.compile(r"(?i)<(?:!doctype html|html)")
_ASKING = re.compile(r"""(?i)\w ?[?？]["'`<]|question["']?\s*:\s*["'`]""")
_PREAMBLE = re.compile(
    rf"(?:\s++|```\w*|<\?php|[\"']use .*|import .*|{_COMMENT}"
    r"|(?:const|let|var) .*[^\[{\s=]$|if ?\(.*[;}]\r?$)*+",
    re.MULTILINE,
)
_FENCED = re.compile(r"(?ms)^```json[ \t\r]*\n(.*?)(?:^```|\Z)")
_FIELD = re.compile(r"""(?i)[{,]\s*["']?question["']?\s*:""")
_CONSTANTS = {"true": True, "false": False, "null": None, "none": None, "undefined": None}
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)|\"", re.DOTALL)
_STATEMENTS = ("const", "let", "var", "function", "def", "return", "class")
_CLOSING = {"[": "]", "{": "}", "(": ")"}


class _DamageError(RefusalError):
    position = 0


def parse_json(text: str, notes: list[str]) -> list[Any] | None:
    """The values that the text holds, or None if it is other text. Numbers stay as written."""
    head = text[:_SEARCHED]
    start = preamble.end() if (preamble := _PREAMBLE.match(head)) else 0
    is_json = _OPENING.match(head, start) or _BARE.match(head.lstrip())
    if not is_json and len(text) > _LONGEST_LAX:
        return None
    if not is_json and "```json" in head:
        blocks = [found.span(1) for found in _FENCED.finditer(text)]
        if sum(end - start for start, end in blocks) * 2 > len(text) and len(blocks) < 100:
            return [each for start, end in blocks for each in _parse_values(text[:end], start)]
    if not is_json and _TEXTS.match(head, start) and text.rstrip().endswith("]"):
        with suppress(RefusalError):
            return _parse_values(text, start)
    if not is_json and _PAIRS.match(head) and not text.rstrip().endswith("}"):
        with suppress(RefusalError):
            return _parse_values(f"{{{text}}}", 0)
    if not is_json:
        return _parse_program(text, start)
    if sum(map(text.count, "[{")) > MAX_CELLS or text.count(",") > 3 * MAX_CELLS:
        raise explain_limit(f"{MAX_CELLS:,} values")
    return _parse_values(text, start, notes)


def make_object(pairs: Pairs) -> dict[str, Any]:
    """A name that comes again makes a list: of its values, or of the records that it begins."""
    if len(fields := dict(pairs)) == len(pairs):
        return fields
    counts = Counter(name for name, _value in pairs)
    repeated = [pair for pair in pairs if counts[pair[0]] > 1]
    first, second = repeated[0][0], repeated[1][0]
    starts = [index for index, (name, _value) in enumerate(repeated) if name == first]
    runs = [repeated[start:end] for start, end in pairwise([*starts, len(repeated)])]
    if first != second and all(len(run) > 1 and run[1][0] == second for run in runs):
        once = {name: value for name, value in pairs if counts[name] == 1}
        return once | {first: [_gather(run) for run in runs]}
    return _gather(pairs)


def _gather(pairs: Pairs) -> dict[str, Any]:
    values = defaultdict(list)
    for name, value in pairs:
        values[name].append(value)
    return {name: each if len(each) > 1 else each[0] for name, each in values.items()}


def _parse_values(text: str, position: int, notes: list[str] | None = None) -> list[Any]:
    """One a line is common too. Given `notes`, a few damaged questions are named there."""
    decoder = json.JSONDecoder(
        object_pairs_hook=make_object,
        parse_float=str,
        parse_int=str,
        parse_constant=lambda _nan: None,
        strict=False,
    )
    values, gap, start = [], re.compile(r"[\s,]*"), position
    try:
        while (position := gap.match(text, position).end()) < len(text):  # type: ignore[union-attr]
            value, position = decoder.raw_decode(text, position)
            values.append(value)
    except json.JSONDecodeError as error:
        if len(text) > _LONGEST_LAX:
            raise _explain_damage(text, error.pos, error.msg.removesuffix(" at")) from error
        return _Parser(text, start, notes).read_all()
    except RecursionError as error:
        raise explain_depth() from error
    return values


def _parse_program(text: str, start: int) -> list[Any] | None:
    """Its lists and objects by their names. A quiz about programs declares some too, but small."""
    is_page = bool(_PAGE.match(text, start))
    first = max(text.find("<script"), 0) if is_page else 0
    if not (found := _DECLARATION.search(text, first, len(text) if is_page else _SEARCHED)):
        return None
    has_field = "?" not in text[: found.start()] and _FIELD.search(text, found.end(), _SEARCHED)
    is_sure = has_field or (found.start() <= start and _OPENING.match(text, found.end()))
    declared, size, errors, damage = [], 0, 0, None
    while found and errors < _MOST_ERRORS:
        parser = _Parser(text, found.end())
        try:
            value = parser.read_value()
            if isinstance(value, list | dict) and not parser.is_computed:
                declared.append((found["name"] or "", value))
        except RefusalError as error:
            # Most of a program is no data. But questions must not be passed over.
            part, errors = text[found.end() : parser.position + 200], errors + 1
            is_data = _OPENING.match(part) or parser.position - found.end() > 200
            damage = damage or (error if is_data and _ASKING.search(part) else None)
        size += parser.position - found.end()
        is_sure = is_sure or (is_page and _ASKING.search(text, found.end(), parser.position))
        found = _DECLARATION.search(text, max(parser.position, found.end() + 1))
    if found or not (is_sure or size > max(200, len(text) / 2)):
        return None
    if damage:
        raise damage
    return [_gather(declared)]


class _Parser:
    """Mends only what has one reading: between two texts in a list, a comma must be typed."""

    def __init__(self, text: str, position: int, notes: list[str] | None = None) -> None:
        self._text, self.position, self._notes = text, position, notes
        self._skipped = 0  # damaged questions
        self._is_cut = False  # the text has ended within one
        self._kind = self._token = ""
        self._end = position
        self._counts: Counter[str] = Counter()
        self._advance()

    @property
    def is_computed(self) -> bool:
        """As `{question: next.text}` is, whose values are mostly variables."""
        return self._counts["word"] >= max(1, self._counts["text"])

    def read_all(self) -> list[Any]:
        values = []
        while self._kind != "end":
            if self._kind == "opening":
                values.append(self.read_value())
            elif self._kind == "closing" or self._token in ",;":
                self._advance()
            elif self._token[0] == "`" or self._token in ("export", "module.exports"):
                break
            elif self._token in _STATEMENTS and not _ASKING.search(self._text, self.position):
                break  # the rest of a program
            else:
                raise self._explain("more follows its end")
        return values

    def read_value(self, depth: int = 0) -> Any:
        kind, token = self._kind, self._token
        if kind not in ("opening", "text", "word"):
            raise self._explain("it ends too soon" if kind == "end" else "a value is missing")
        self._advance()
        if kind == "opening":
            return self._read_entries(token[-1], depth + 1)
        is_variable = token[0].isalpha() and token.lower() not in _CONSTANTS
        self._counts[kind] += self._kind != "colon" and (kind == "text" or is_variable)
        if kind == "word":
            return token if self._kind == "colon" else _CONSTANTS.get(token.lower(), token)
        pieces = [_unquote(token)]
        while self._token == "+":
            self._advance()
            if self._kind != "text":
                raise self._explain("only texts can be joined")
            pieces.append(_unquote(self._token))
            self._advance()
        return "".join(pieces)

    def _read_entries(self, bracket: str, depth: int) -> Any:
        """An object if they have names, and else a list, whatever the bracket."""
        if depth > MAX_DEPTH:
            raise explain_depth()
        pairs: Pairs = []
        values: list[Any] = []
        while self._token != _CLOSING[bracket] and not self._is_cut:
            if self._token == ",":
                self._advance()
                continue
            start = self.position
            try:
                self._read_entry(bracket, depth, pairs, values)
            except _DamageError as error:
                self._skip_question(error, start, values or [value for _name, value in pairs])
        if values and pairs and bracket != "(":
            raise self._explain("a name is missing before it")
        self._advance()
        if pairs:
            return make_object([*((f"value {n}", v) for n, v in enumerate(values, 1)), *pairs])
        return values[0] if bracket == "(" and len(values) == 1 else values

    def _read_entry(self, bracket: str, depth: int, pairs: Pairs, values: list[Any]) -> None:
        value = self.read_value(depth)
        if self._kind == "colon" and isinstance(value, str):
            self._advance()
            pairs.append((value, self._read_field(depth)))
        elif self._kind in ("text", "word") or (pairs and bracket != "("):
            raise self._explain("a comma or a name is missing")
        else:
            values.append(value)

    def _skip_question(self, error: _DamageError, start: int, earlier: list[Any]) -> None:
        """Goes on where an object begins as the `earlier` ones do, or ends if the text does."""
        alike = {next(iter(x), "") if isinstance(x, dict) else "" for x in earlier[-_FEWEST_SOUND:]}
        is_rare = len(earlier) >= _FEWEST_SOUND and self._skipped < _MOST_SKIPPED
        if self._notes is None or not is_rare or len(alike) > 1 or not (name := alike.pop()):
            raise error
        opening = re.compile(rf'(?:"[\w -]{{1,40}}"\s*:\s*)?\{{\s*"{re.escape(name)}"\s*:')
        found = opening.search(self._text, self._text.find("{", start) + 1 or len(self._text))
        if not found and "]" in self._text[error.position :]:
            raise error  # something else may follow the list
        self._skipped, self._is_cut = self._skipped + 1, not found
        self._end = found.start() if found else len(self._text)
        self._advance()
        line = self._text.count("\n", 0, start) + 1
        self._notes.append(f"Left out the question that begins at line {line}: {error}")

    def _read_field(self, depth: int) -> Any:
        """Python joins texts that follow each other, unless the next is a name."""
        is_text, value = self._kind == "text", self.read_value(depth)
        pieces = [value]
        while is_text and self._kind == "text" and not self._match(self._end)["colon"]:
            pieces.append(self.read_value())
        return "".join(pieces) if is_text else value

    def _match(self, position: int) -> re.Match[str]:
        found = _TOKEN.match(self._text, position)
        assert found  # its last choices are any character, and none
        return found

    def _advance(self) -> None:
        found = self._match(self._end)
        self._kind = str(found.lastgroup)
        self._token = found[self._kind]
        self.position, self._end = found.span(self._kind)

    def _explain(self, cause: str) -> RefusalError:
        return _explain_damage(self._text, self.position, cause)


def _explain_damage(text: str, position: int, cause: str) -> _DamageError:
    line, column = text.count("\n", 0, position) + 1, position - text.rfind("\n", 0, position)
    error = _DamageError(
        f"its JSON is damaged at line {line}, column {column} ({cause}). "
        "Mend it there, or save it again."
    )
    error.position = position
    return error


def _unquote(token: str) -> str:
    text = token[3:-3] if token.startswith('"""') else token[1:-1]
    if "\\" in text:
        with suppress(ValueError):
            return str(json.loads(f'"{_ESCAPE.sub(_convert_escape, text)}"', strict=False))
    return text


def _convert_escape(found: re.Match[str]) -> str:
    """JSON knows fewer escapes. An unknown one is more likely LaTeX's, and keeps its backslash."""
    if not (escaped := found[1]):
        return '\\"'
    if len(escaped) > 1 or escaped in '"\\/bfnrt':
        return found[0]
    return escaped if escaped in "'`$\n" else f"\\\\{escaped}"
