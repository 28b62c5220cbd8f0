"""deckforge review"""

from pathlib import Path

import click

from deckforge.cli.options import deck_options
from deckforge.cli.report import list_flags
from deckforge.cli.terminal import notify, say
from deckforge.jobs.printers import load_options
from deckforge.jobs.reviewing import make_proof, make_review_book, merge_review
from deckforge.jobs.steps.editions import choose_edition_folder
from deckforge.jobs.steps.loading import DeckRequest, read_deck
from deckforge.model.errors import BadChoiceError
from deckforge.model.printing import PAPER_SIZES, Paper
from deckforge.model.text import pluralize, quote_argument
from deckforge.storage.files import is_same_file, write_together


@click.command("review")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="A workbook (.xlsx), a proof for a pen (.pdf), or a folder for both.  "
    "[default: output/DECK]",
)
@click.option("--cards", metavar="LIST", help="Only these cards, such as 3,9-10.")
@click.option(
    "--paper",
    type=click.Choice(list(PAPER_SIZES), case_sensitive=False),
    help="The proof's paper.  [default: the saved printer's, or a4]",
)
@click.option("--force", is_flag=True, help="Replace even a workbook that someone has saved.")
@click.option(
    "--merge",
    multiple=True,
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Make flags of a returned workbook's remarks, or of a saved file of flags.",
)
@deck_options()
def command(
    request: DeckRequest,
    out: Path | None,
    cards: str | None,
    paper: Paper | None,
    force: bool,
    merge: tuple[Path, ...],
) -> None:
    """Write the questions out for a fact-checker, or take the remarks back as flags.

    \b
    Examples:
      deckforge review questions.xlsx --out review.xlsx
      deckforge review questions.xlsx --out proof.pdf
      deckforge review questions.xlsx --merge review.xlsx
    """
    if merge and (out or cards):
        raise click.UsageError("--merge writes no file and takes every card. Give it alone.")
    for path in merge:
        _merge(request, path)
    if merge:
        return
    loaded = read_deck(request)
    paths = _name_files(
        request.path, out or choose_edition_folder(request, loaded.arrangement), is_folder=not out
    )
    files = {
        path: make_proof(loaded, cards, paper or load_options().paper)
        if _is_pdf(path)
        else make_review_book(loaded, cards)
        for path in paths
    }
    write_together(files, force=force)
    for path in paths:
        merging = f"deckforge review {quote_argument(request.path)} --merge {quote_argument(path)}"
        use = "a proof for a pen." if _is_pdf(path) else f"when it comes back, run: {merging}"
        say(f"Wrote {path}: {use}")


def _is_pdf(path: Path) -> bool:
    return path.suffix.lower() == ".pdf"


def _name_files(deck: Path, out: Path, *, is_folder: bool) -> list[Path]:
    if out.suffix.lower() in (".xlsx", ".pdf") and not is_folder:
        paths = [out]
    elif is_folder or not out.suffix:
        paths = [out / "review.xlsx", out / "proof.pdf"]
    else:
        raise BadChoiceError(f"A review cannot be {out}. Give a name that ends in .xlsx or .pdf.")
    if any(is_same_file(path, deck) for path in paths):
        raise BadChoiceError(f"{paths[0]} is the deck itself. Choose another name with --out.")
    return paths


def _merge(request: DeckRequest, path: Path) -> None:
    merged = merge_review(request, path)
    for line in list_flags(merged.added, "new flag"):
        click.echo(line)
    for note in merged.notes:
        say(note)
    counts = [pluralize(len(merged.added), "new flag")]
    counts += [f"{merged.known:,} merged before"] * bool(merged.known)
    counts += [f"{pluralize(merged.approved, 'question')} found OK"] * bool(merged.approved)
    say(f"{path}: {', '.join(counts)}.")
    if merged.added:
        notify(f"The flags are in {merged.path}. `deckforge validate` lists those still open.")
