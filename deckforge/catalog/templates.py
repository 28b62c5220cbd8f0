"""Finds the bundled templates and sample decks, and loads a TOML template."""

import tomllib
from pathlib import Path
from typing import Any, TypeVar

from deckforge.catalog.validation import validate_values
from deckforge.model.base import Template
from deckforge.model.errors import BadChoiceError

_PACKAGE = Path(__file__).parent.parent


def _locate_bundled(name: str) -> Path:
    """A wheel holds the folder inside the package; a checkout holds it beside."""
    inside = _PACKAGE / name
    return inside if inside.is_dir() else _PACKAGE.parent / name


TEMPLATES = _locate_bundled("templates")
SAMPLE_DECKS = _locate_bundled("sample_decks")


def list_sample_decks() -> dict[str, Path]:
    return {path.stem: path for path in sorted(SAMPLE_DECKS.glob("[!~]*.xlsx"))}


def is_sample(path: Path) -> bool:
    return path.resolve().parent == SAMPLE_DECKS.resolve()


T = TypeVar("T", bound=Template)


def list_template_names(kind: str) -> list[str]:
    """`kind` is a folder of templates/: games, styles or profiles."""
    return sorted(path.stem for path in (TEMPLATES / kind).glob("*.toml"))


def find_template(kind: str, name_or_file: str) -> Path:
    if name_or_file.lower() in list_template_names(kind):
        return TEMPLATES / kind / f"{name_or_file.lower()}.toml"
    if Path(name_or_file).is_file():
        return Path(name_or_file)
    raise BadChoiceError(
        f"There is no {kind.removesuffix('s')} “{name_or_file}”. "
        f"Choose {', '.join(list_template_names(kind))}, or give the path of a .toml file."
    )


def load_template(model: type[T], path: Path) -> T:
    return validate_values(model, read_toml(path), str(path))


def read_toml(path: Path) -> dict[str, Any]:
    try:
        # Notepad starts a UTF-8 file with a byte order mark, which TOML forbids.
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise BadChoiceError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise BadChoiceError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from error
    except tomllib.TOMLDecodeError as error:
        raise BadChoiceError(
            f"{path} is not valid TOML: {error}. Check the quotes and brackets there."
        ) from error
