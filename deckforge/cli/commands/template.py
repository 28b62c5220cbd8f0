"""deckforge template"""

from pathlib import Path

import click

from deckforge.cli.terminal import say, style_text
from deckforge.jobs.templating import (
    OPTIONS,
    find_template,
    list_templates,
    write_copy,
    write_words_table,
)

STDOUT = Path("-")


@click.command("template")
@click.argument("name", required=False)
@click.option(
    "--out",
    type=click.Path(path_type=Path, allow_dash=True),
    metavar="FILE",
    help="Where to write the copy: NAME.toml unless you say, or - to show it.",
)
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
@click.option("--language", default="en", metavar="CODE", help="For `words`: their language.")
def command(name: str | None, out: Path | None, force: bool, language: str) -> None:
    """Copy a game, a card style or a shop's profile to edit. Without NAME, list them.

    The name `words` shows the phrases that a game template can replace.

    \b
    Examples:
      deckforge template ring --out my-game.toml
      deckforge print questions.xlsx --game my-game.toml
    """
    if name is None:
        _list()
    elif name == "words":
        _deliver(write_words_table(language), out or STDOUT, force, "")
    else:
        template = find_template(name)
        out = out or Path(f"{template.name}.toml")
        shown = f'"{out}"' if " " in str(out) else out
        use = f" Change it in a text editor, then use it with: {OPTIONS[template.kind]} {shown}"
        _deliver(template.text, out, force, use)


def _deliver(text: str, out: Path, force: bool, advice: str) -> None:
    if out == STDOUT:
        say(text.rstrip("\n"))
    else:
        write_copy(text, out, force=force)
        say(f"Wrote {out}.{advice}")


def _list() -> None:
    templates = list_templates()
    width = max(len(template.name) for template in templates)
    for kind, option in OPTIONS.items():
        if of_kind := [template for template in templates if template.kind == kind]:
            click.echo(f"{style_text(kind.title(), bold=True)}, for {option}")
            for template in of_kind:
                say(f"  {template.name:<{width}}  {template.description}")
            say()
    say("To copy one: deckforge template NAME")
    say("To see the phrases that a game can replace: deckforge template words")
