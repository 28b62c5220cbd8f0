"""JSON as people keep it: in a script or a chat's fences, with comments and JavaScript's quotes."""

import json
import re
from collections.abc import Iterator
from typing import Any

from deckforge.workbook.refusal import MAX_CELLS, RefusalError, explain_depth, explain_limit

_LONGEST_LAX = 5_000_000
_COMMENT = r"//.*+|/\*(?s:.*?)(?:\*/|\Z)"
_GAP = rf"(?:\s++|{_COMMENT})*+"
_STRING = r""""(?:[^"\\]|\\(?s:.))*+"?|'(?:[^'\\\n]|\\.)*+'?|`(?:[^`\\]|\\(?s:.))*+`?"""
_TOKEN = re.compile(
    rf"(?P<texts>(?:{_STRING})(?:\s*+\+\s*+(?:{_STRING}))*+)|{_COMMENT}|,(?={_GAP}[\]}}])"
    r"|(?P<name>(?<![\w.])(?:[^\W\d]|\$|\d++(?=\s*:))[\w.$]*+(?:\([^()\n]{0,200}\))?)"
    r"|(?P<bracket>[\[\]{}])"
)
_OPENING = re.compile(rf"(?=\[{_GAP}(?:\{{|\[\s*[\"'])|\{{{_GAP}(?:[\"']|\w+ ?:))")
_DECLARATION = re.compile(
    r"(?m)^[ \t]{0,20}(?:(?:export )?(?:(?:const|let|var) )?(?P<name>[\w.$]{1,60})"
    r"(?:: ?[\w<>\[\]]{1,60})? ?= ?"
    r"|export default )\s{0,9}['`]?(?=[\[{])"
)
_PREAMBLE = re.compile(
    rf"(?:\s++|{_COMMENT}|```\w*|# .*|[\"']use .*|import .*"
    r"|(?:const|let|var) .*[^\[{\s=]$|if ?\(.*[;}]\r?$)*+",
    re.MULTILINE,
)
_FIELD = re.compile(r"""(?i)[{,]\s*["']?question["']?\s*:""")
_SEARCHED = 5000  # characters, for the start of the JSON
_CONSTANTS = {"true": "true", "false": "false", "null": "null", "none": "null", "undefined": "null"}
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)|\"", re.DOTALL)


def unwrap_json(text: str) -> str:
    """JSON pasted from a chat or a script, bare and on the same lines. Other text stays."""
    head = text[:_SEARCHED]
    preamble = _PREAMBLE.match(head)
    start = preamble.end() if preamble else 0
    if _OPENING.match(head, start):
        body = text[start:].rstrip().removesuffix("```").rstrip().removesuffix(";")
        return "\n" * head.count("\n", 0, start) + _quote_first_name(body)
    first = next((x for x in _DECLARATION.finditer(head) if _OPENING.match(head, x.end())), None)
    # Further down it counts only in a program: a quiz about programs has asked something by then.
    is_program = first and "?" not in head[: first.start()] and _FIELD.search(head, first.end())
    if not first or (first.start() > start and not is_program) or len(text) > _LONGEST_LAX:
        return text
    parts, lines = [], 0
    for name, start, end in _find_declared(text):
        if first.end() == start or re.search("(?i)[?？]|question", text[start:end]):
            line = text.count("\n", 0, start)
            parts.append("\n" * (line - lines) + f'"{name}":{text[start:end]}')
            lines = line + text.count("\n", start, end)
    return "{" + ",".join(parts) + "}"


def _quote_first_name(text: str) -> str:
    """So that it is known for JSON by its first characters."""
    return (
        _tidy(text)
        if len(text) < _LONGEST_LAX and not re.match(r'\[\s*[{\[]|\{\s*"', text)
        else text
    )


def _find_declared(text: str) -> Iterator[tuple[str, int, int]]:
    """The name, start and end of each list or object that a script declares."""
    end = 0
    for _ in range(100):
        if not (found := _DECLARATION.search(text, end)):
            return
        depth, end = 0, len(text)
        for token in _TOKEN.finditer(text, found.end()):
            depth += {"[": 1, "{": 1, "]": -1, "}": -1}.get(token["bracket"], 0)
            if not depth:
                end = token.end()
                break
        if _OPENING.match(text, found.end()):
            yield found["name"] or "", found.end(), end


def parse_json(text: str, *, is_tidied: bool = False) -> Any:
    """Numbers keep the text that they were written in."""
    if sum(map(text.count, "[{")) > MAX_CELLS or text.count(",") > 3 * MAX_CELLS:
        raise explain_limit(f"{MAX_CELLS:,} values")
    decoder = json.JSONDecoder(
        parse_float=str, parse_int=str, parse_constant=lambda _nan: None, strict=False
    )
    documents, position, gap = [], 0, re.compile(r"[\s,]*")
    try:
        while (position := gap.match(text, position).end()) < len(text):  # type: ignore[union-attr]
            document, position = decoder.raw_decode(text, position)
            documents.append(document)  # one a line is common too
    except json.JSONDecodeError as error:
        if not is_tidied and len(text) < _LONGEST_LAX:
            return parse_json(_tidy(text), is_tidied=True)
        raise RefusalError(
            f"its JSON is damaged at line {error.lineno}, column {error.colno} "
            f"({error.msg.removesuffix(' at')}). Mend it there, or save it again."
        ) from error
    except RecursionError as error:
        raise explain_depth() from error
    return documents[0] if len(documents) == 1 else documents


def _tidy(text: str) -> str:
    """JavaScript's or Python's way to write a value, as JSON on the same lines."""

    def convert(token: re.Match[str]) -> str:
        if name := token["name"]:
            is_key = text[token.end() : token.end() + 9].lstrip().startswith(":")
            return (not is_key and _CONSTANTS.get(name.lower())) or json.dumps(name)
        if token["texts"]:
            pieces = re.findall(_STRING, token[0])
            if any(len(piece) < 2 or piece[0] != piece[-1] for piece in pieces):
                return token[0]  # cut short, which the parser reports
            joined = "".join(_ESCAPE.sub(_convert_escape, piece[1:-1]) for piece in pieces)
            return f'"{joined}"' + "\n" * (token[0].count("\n") - joined.count("\n"))
        return token["bracket"] or "\n" * token[0].count("\n")

    return _TOKEN.sub(convert, text)


def _convert_escape(found: re.Match[str]) -> str:
    """JSON knows fewer escapes. An unknown one is more likely LaTeX's, and keeps its backslash."""
    if not (escaped := found[1]):
        return '\\"'
    if len(escaped) > 1 or escaped in '"\\/bfnrt':
        return found[0]
    return escaped if escaped in "'`$\n" else f"\\\\{escaped}"
