"""Finds elements in XML text by their position, so that all around them keeps its bytes.

ElementTree and lxml would rewrite the whole part: the first renames the prefixes that Excel lists
in `mc:Ignorable`, which makes Excel call the workbook damaged.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

_REST_OF_TAG = r"""(?:[^>"']+|"[^"]*"|'[^']*')*+>"""
_SKIPPED = r"<!--.*?-->|<!\[CDATA\[.*?\]\]>|<\?.*?\?>"
_OPENING = re.compile(rf"{_SKIPPED}|<([\w.-]+:)?([\w.-]+){_REST_OF_TAG}", re.DOTALL)
_ATTRIBUTE = re.compile(r"""\s([\w:.-]+)\s*=\s*("[^"]*"|'[^']*')""")

Splice = tuple[int, int, str]  # what stands from a start to an end is replaced by a text


class Node(NamedTuple):
    xml: str  # the whole part
    prefix: str  # with its colon
    name: str
    start: int
    inner_start: int
    inner_end: int
    end: int

    @property
    def opening(self) -> str:
        return self.xml[self.start : self.inner_start]

    @property
    def inner(self) -> str:
        return self.xml[self.inner_start : self.inner_end]

    @property
    def outer(self) -> str:
        return self.xml[self.start : self.end]

    @property
    def attributes(self) -> dict[str, str]:
        """Their values are still escaped."""
        return {name: value[1:-1] for name, value in _ATTRIBUTE.findall(self.opening)}

    def children(self, name: str | None = None) -> Iterator["Node"]:
        nodes = _scan_nodes(self.xml, self.inner_start, self.inner_end)
        return (node for node in nodes if name in (None, node.name))

    def child(self, name: str) -> "Node | None":
        return next(self.children(name), None)

    def list_openings(self, name: str) -> list[re.Match[str]]:
        """The opening tags of thousands of children that never nest, for `node_at`."""
        tags = _compile_tags(self.prefix + name).finditer(
            self.xml, self.inner_start, self.inner_end
        )
        return [tag for tag in tags if tag[1] == ""]

    def descendants(self, name: str) -> Iterator["Node"]:
        if name in self.inner:
            for node in self.children():
                yield from [node] if node.name == name else node.descendants(name)

    def rewrite(self, inner: str | None = None, **attributes: object) -> str:
        """An attribute given as None is taken out."""
        inner = self.inner if inner is None else inner
        return write_element(self.prefix + self.name, self.attributes | attributes, inner)

    def replace_with(self, inner: str | None = None, **attributes: object) -> Splice:
        return self.start, self.end, self.rewrite(inner, **attributes)


def parse_root(xml: str) -> Node:
    for node in _scan_nodes(xml, 0, len(xml)):
        return node
    raise ValueError("The part holds no element.")


def parse_node(xml: str, start: int) -> Node:
    return next(_scan_nodes(xml, start, len(xml)))


def write_element(name: str, attributes: Mapping[str, object], inner: str = "") -> str:
    listed = "".join(
        f''' {key}="{str(value).replace('"', "&quot;")}"'''
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{listed}>{inner}</{name}>" if inner else f"<{name}{listed}/>"


def splice(xml: str, splices: Iterable[Splice], start: int = 0, end: int | None = None) -> str:
    pieces = []
    for begins, ends, text in sorted(splices, key=lambda each: each[:2]):
        pieces += [xml[start:begins], text]
        start = ends
    return "".join([*pieces, xml[start:end]])


def _scan_nodes(xml: str, position: int, limit: int) -> Iterator[Node]:
    while found := _OPENING.search(xml, position, limit):
        position = inner_end = found.end()
        if not found[2]:
            continue
        prefix = found[1] or ""
        depth = 0 if found[0].endswith("/>") else 1
        for tag in _compile_tags(prefix + found[2]).finditer(xml, position, limit) if depth else ():
            if tag[1] is not None and not tag[0].endswith("/>"):
                depth += -1 if tag[1] else 1
            if not depth:
                inner_end, position = tag.span()
                break
        yield Node(xml, prefix, found[2], found.start(), found.end(), inner_end, position)


@lru_cache(maxsize=256)
def _compile_tags(name: str) -> re.Pattern[str]:
    return re.compile(rf"{_SKIPPED}|<(/?){re.escape(name)}(?=[\s/>]){_REST_OF_TAG}", re.DOTALL)
