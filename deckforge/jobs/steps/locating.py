"""Finds the deck that a user means: a path, a sample's name, or the only deck in the folder."""

from collections.abc import Callable, Iterable
from pathlib import Path

from deckforge.catalog.templates import list_sample_decks
from deckforge.model.errors import BadChoiceError, UnreadableFileError

_SPREADSHEETS = {".xlsx", ".xlsm", ".ods", ".xls", ".csv", ".tsv"}


def locate_deck(
    name: str | Path | None,
    *,
    fallback: str | None = None,
    outcome: str | None = None,
    notify: Callable[[str], None] = lambda _notice: None,
) -> Path:
    """`fallback` is the sample to open when there is no one deck; `outcome` rewords that."""
    if name is None:
        return _find_only_deck(fallback, outcome, notify)
    path = Path(name)
    try:
        if path.is_file():
            return path
        is_folder = path.is_dir()
    except OSError as error:
        raise UnreadableFileError(f"Cannot open {name}: {error.strerror}.") from error
    if sample := list_sample_decks().get(str(name).removesuffix(".xlsx")):
        notify(f"There is no file {name} here, so this is the sample deck {sample.name}.")
        return sample
    cause = f"{name} is a folder, not a deck" if is_folder else f"There is no file {name}"
    raise UnreadableFileError(f"{cause}. {_describe_choices()}")


def _find_only_deck(
    fallback: str | None, outcome: str | None, notify: Callable[[str], None]
) -> Path:
    decks = list_decks_here()
    if len(decks) == 1:
        notify(f"Using {decks[0]}, the only deck in this folder.")
        return decks[0]
    if fallback:
        cause = f"This folder has {len(decks)} decks" if decks else "There is no deck here"
        outcome = outcome or f"this is the sample deck {fallback}"
        notify(f"{cause} and none was named, so {outcome}.")
        return list_sample_decks()[fallback]
    raise BadChoiceError(f"Which deck? {_describe_choices()}")


def _describe_choices() -> str:
    samples = f"a sample: {', '.join(list_sample_decks())}"
    if here := list_decks_here():
        return f"Name one in this folder: {', '.join(map(str, here[:12]))}; or {samples}."
    return f"Give the path of a spreadsheet, or name {samples}."


def list_decks_here() -> list[Path]:
    files = sorted(path for path in Path().glob("[!.~]*") if path.is_file())
    return [path for path in files if path.suffix.lower() in _SPREADSHEETS or _is_export(path)]


def _is_export(path: Path) -> bool:
    if path.suffix.lower() != ".json":
        return False
    try:
        with path.open("rb") as file:
            return b'"deckforge-deck"' in file.read(200)
    except OSError:
        return False


def is_decoded(text: str) -> bool:
    """Python hands over bytes of a name or argument that it cannot decode as lone surrogates."""
    return not any("\udc80" <= character <= "\udcff" for character in text)


def require_decoded_name(path: Path, texts: Iterable[str]) -> None:
    """`texts` are the title and categories, which a file's name stands in for."""
    if not is_decoded(path.name) and not all(map(is_decoded, texts)):
        raise UnreadableFileError(
            f"The name of the file {path.name} is not in this system's encoding, so it cannot be "
            "printed on the cards. Rename the file."
        )
