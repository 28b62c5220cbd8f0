"""Finds Hunspell dictionaries, and asks them about words."""

import codecs
import gc
import os
import re
import sys
import warnings
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from glob import glob
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from deckforge.catalog.languages import name_language
from deckforge.model.errors import BadChoiceError
from deckforge.storage.files import explain_temporary_errors
from deckforge.workbook.formats.archive import Archive
from deckforge.workbook.refusal import RefusalError

_LIBREOFFICE = {
    "win32": ("${ProgramFiles}/LibreOffice*", "${ProgramFiles(x86)}/LibreOffice*"),
    "darwin": ("/Applications/LibreOffice.app/Contents",),
    "linux": ("/usr/lib*/libreoffice", "/opt/libreoffice*", "/snap/libreoffice/current/lib/libre*"),
}
_PROFILES = (
    "${APPDATA}/LibreOffice",
    "~/Library/Application Support/LibreOffice",
    "~/.config/libreoffice",
)
_FOLDERS = (
    *("~/.local/share/hunspell", "/usr/local/share/hunspell", "/usr/share/hunspell"),
    *("/usr/share/myspell", "/usr/share/myspell/dicts", "~/Library/Spelling", "/Library/Spelling"),
    *(f"{program}/*/extensions/dict-*" for program in _LIBREOFFICE.get(sys.platform, ())),
    *(f"{profile}/*/user/uno_packages/cache/uno_packages/*/*/**" for profile in _PROFILES),
)
_MOST_DICTIONARIES = 2  # as British and American; Spanish has twenty, which hardly differ
_USUAL_REGIONS = ("en_US", "en_GB", "pt_PT", "pt_BR")  # the quicker of two is asked first
_LONGEST_ENDING, _SHORTEST_STEM = 3, 4  # letters
_SAMPLED_WORDS = 30_000


class Source(NamedTuple):
    """A dictionary's two files."""

    name: str
    affixes: bytes
    words: bytes

    @property
    def encoding(self) -> str:
        named = re.search(rb"(?m)^(?:\xef\xbb\xbf)?SET\s+(?:microsoft-)?([\w-]+)", self.affixes)
        try:
            return codecs.lookup(named[1].decode() if named else "latin-1").name
        except LookupError:
            return "latin-1"


class Dictionary:
    """A word is right if any of the sources has it. They are loaded when first asked."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self._sources = sources
        self.names = [source.name for source in sources]

    def knows(self, word: str) -> bool:
        return any(spell(word) for spell in self._spellers)

    def offers(self, word: str) -> bool:
        """As `knows`, but quicker on made-up words: only the first source is sure to be asked."""
        return self.knows(word) if self._begins_as_stem(word) else self._spellers[0](word)

    def is_common(self, word: str) -> bool:
        """Every source has it. One that only the largest has is seldom what was meant."""
        return self._begins_as_stem(word) and all(spell(word) for spell in self._spellers)

    def sample_words(self) -> list[str]:
        """Stems and endings, from which to learn the language's sequences of letters."""
        lines = self._lines[:: 1 + len(self._lines) // _SAMPLED_WORDS]
        affixes = "\n".join(each.affixes.decode(each.encoding, "replace") for each in self._sources)
        endings = set(re.findall(r"(?m)^[SP]FX\s+\S+\s+\S+\s+([^\W\d]+)", affixes))
        return [*(line.partition("/")[0] for line in lines), *endings]

    def _begins_as_stem(self, word: str) -> bool:
        """This rules out most made-up words, in a fraction of a lookup's time."""
        start = word[: max(len(word) - _LONGEST_ENDING, _SHORTEST_STEM)].lower()
        index = bisect_left(self._lines, start)
        return index < len(self._lines) and self._lines[index].startswith(start)

    @cached_property
    def _lines(self) -> list[str]:
        texts = (each.words.decode(each.encoding, "replace").lower() for each in self._sources)
        return sorted(line for text in texts for line in text.splitlines())

    @cached_property
    def _spellers(self) -> list[Callable[[str], bool]]:
        return list(map(_load, self._sources))


def find_dictionary(language: str, named: Sequence[Path] = ()) -> Dictionary:
    """The `named` files, or else those installed for the language."""
    paths = named or _find_installed(language)
    if not paths:
        raise BadChoiceError(
            f"Spelling cannot be checked: no dictionary for {name_language(language)} was found. "
            "Install LibreOffice with that language, or your system's Hunspell package for it. Or "
            "download its .oxt file from extensions.libreoffice.org and name it with --dictionary."
        )
    return Dictionary([source for path in paths for source in _read(path, language)])


def _find_installed(language: str) -> list[Path]:
    """In the folders of DICPATH, if it is set, as Hunspell's own program looks there."""
    patterns = (os.path.expandvars(os.path.expanduser(each)) for each in _FOLDERS)  # noqa: PTH111
    folders = [folder for each in patterns for folder in glob(each, recursive=True)]  # noqa: PTH207
    if chosen := os.environ.get("DICPATH"):
        folders = chosen.split(os.pathsep)
    found: dict[str, Path] = {}
    for path in (path for folder in folders for path in Path(folder).glob("*.dic")):
        if os.path.isfile(path.with_suffix(".aff")):  # noqa: PTH113
            found.setdefault(path.stem, path)
    return [found[name] for name in _choose(list(found), language)]


def _choose(names: Sequence[str], language: str) -> list[str]:
    def rank(name: str) -> tuple[list[bool], str]:
        usual = (*_USUAL_REGIONS, f"{language}_{language.upper()}")
        return [not name.replace("-", "_").lower().startswith(each.lower()) for each in usual], name

    fitting = [name for name in names if re.split("[-_]", name)[0].lower() == language]
    return sorted(fitting, key=rank)[:_MOST_DICTIONARIES]


def _read(path: Path, language: str) -> Iterator[Source]:
    try:
        if path.suffix.lower() in (".dic", ".aff"):
            affixes, words = (path.with_suffix(ending).read_bytes() for ending in (".aff", ".dic"))
            sources = [Source(path.stem, affixes, words)]
        else:
            sources = _unpack(Archive(path.read_bytes()), language)
    except OSError as error:
        raise BadChoiceError(
            f"Cannot open the dictionary {error.filename}: {error.strerror}. Name an .oxt file, or "
            "a .dic file that has its .aff beside it."
        ) from error
    except RefusalError:
        sources = []
    if not sources or not all(re.match(rb"(\xef\xbb\xbf)?\s*[1-9]", s.words) for s in sources):
        raise BadChoiceError(f"{path} holds no Hunspell dictionary. Name a .dic or an .oxt file.")
    yield from sources


def _unpack(archive: Archive, language: str) -> list[Source]:
    """An extension also holds hyphenation patterns in .dic files, but those have no .aff."""
    stems = [part.removesuffix(".aff") for part in archive.parts if part.endswith(".aff")]
    names = {Path(stem).name: stem for stem in stems if f"{stem}.dic" in archive.parts}
    return [
        Source(name, *(b"".join(archive.chunks(names[name] + end)) for end in (".aff", ".dic")))
        for name in _choose(list(names), language) or list(names)[:_MOST_DICTIONARIES]
    ]


@lru_cache(maxsize=4)
def _load(source: Source) -> Callable[[str], bool]:
    """Both libraries want files. A copy has a name that they can open on any system."""
    with explain_temporary_errors(), TemporaryDirectory() as folder:
        Path(folder, "words.aff").write_bytes(source.affixes)
        Path(folder, "words.dic").write_bytes(source.words)
        lookup = _open(folder)

    def spell(word: str) -> bool:
        try:
            return lookup(word)
        except UnicodeEncodeError:  # a letter that the dictionary's encoding lacks
            return False

    return spell


def _open(folder: str) -> Callable[[str], bool]:
    lookup: Callable[[str], bool]
    try:
        from hunspell import Hunspell

        lookup = Hunspell("words", folder, "utf-8").spell
    except ImportError:  # it has no wheel for this Python: see pyproject.toml
        from spylls.hunspell import Dictionary as SlowDictionary

        with warnings.catch_warnings(action="ignore", category=ResourceWarning):
            lookup = SlowDictionary.from_files(str(Path(folder, "words"))).lookup
            gc.collect()  # it leaves its files open, and Windows could not delete them
    return lookup
