"""The folders that ship with deckforge."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent


def _bundled(name: str) -> Path:
    """A wheel holds the folder inside the package; a checkout holds it beside."""
    inside = _PACKAGE / name
    return inside if inside.is_dir() else _PACKAGE.parent / name


TEMPLATES = _bundled("templates")
SAMPLE_DECKS = _bundled("sample_decks")


def sample_decks() -> dict[str, Path]:
    return {path.stem: path for path in sorted(SAMPLE_DECKS.glob("[!~]*.xlsx"))}


def is_sample(path: Path) -> bool:
    return path.resolve().parent == SAMPLE_DECKS.resolve()
