"""Lists the bundled templates, and copies one for the user to edit."""

import json
from pathlib import Path
from typing import NamedTuple

from deckforge.catalog.languages import require_language
from deckforge.catalog.templates import TEMPLATES, list_template_names
from deckforge.catalog.words import list_replaceable_words
from deckforge.model.errors import BadChoiceError, UnwritableFileError
from deckforge.model.text import quote, suggest_name
from deckforge.storage.files import write_whole

OPTIONS = {"games": "--game", "styles": "--style", "profiles": "--profile"}  # by kind


class BundledTemplate(NamedTuple):
    kind: str
    name: str
    text: str

    @property
    def description(self) -> str:
        """The comment that opens the file."""
        line = self.text.partition("\n")[0]
        return line.lstrip("# ").partition(". ")[0].rstrip(".") if line.startswith("#") else ""


def list_templates() -> list[BundledTemplate]:
    return [
        BundledTemplate(kind, name, (TEMPLATES / kind / f"{name}.toml").read_text(encoding="utf-8"))
        for kind in OPTIONS
        for name in list_template_names(kind)
    ]


def find_template(name: str) -> BundledTemplate:
    templates = {template.name: template for template in list_templates()}
    if template := templates.get(Path(name).name.lower().removesuffix(".toml")):
        return template
    raise BadChoiceError(
        f"There is no template {quote(name)}.{suggest_name(name, templates)} "
        f"Choose from {', '.join(templates)}."
    )


def write_copy(text: str, path: Path, *, force: bool) -> None:
    if path.is_file() and not force:
        raise UnwritableFileError(
            f"{path} exists, and may hold your changes. "
            "Choose another name with --out, or replace it with --force."
        )
    write_whole(path, text.encode(), force=force)


def write_words_table(language: str) -> str:
    """Every phrase that a game template can replace, as its [words] table."""
    lines = [
        "# Copy the lines that you want to change into the [words] table of your game template.",
        "# Words in {curly brackets} are filled in by deckforge: keep them or leave them out.",
        "[words]",
    ]
    for key, phrase in list_replaceable_words(require_language(language)).items():
        text = phrase["other"] if isinstance(phrase, dict) else phrase
        lines.append(f'"{key}" = {json.dumps(text, ensure_ascii=False)}')
    return "\n".join(lines) + "\n"
