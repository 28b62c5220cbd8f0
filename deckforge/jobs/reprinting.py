"""Prints the cards that changed since an earlier version, and keeps the records to compare with."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from deckforge.comparing.record import (
    PrintRecord,
    list_records,
    make_record,
    name_next_record,
    read_record,
)
from deckforge.jobs.printing import list_components, print_files, render_files
from deckforge.jobs.steps.fitting import FittedDeck, fit_loaded
from deckforge.jobs.steps.loading import DeckRequest, LoadedDeck
from deckforge.jobs.steps.printed_files import PrintedFile
from deckforge.model.errors import BadChoiceError, DeckforgeError
from deckforge.model.printing import PrintOptions
from deckforge.model.progress import show_progress
from deckforge.storage.files import write_whole

if TYPE_CHECKING:
    from deckforge.jobs.comparing import Comparison


class Reprinted(NamedTuple):
    comparison: "Comparison"
    loaded: FittedDeck
    files: list[PrintedFile]  # none if nothing changed
    slips: list[PrintedFile]  # slip.pdf, if needed: for an office printer, whatever the profile


@show_progress("Comparing")
def reprint_edition(read: LoadedDeck, since: Path, options: PrintOptions) -> Reprinted:
    """`since` is a deck, a record or a folder of records. Other components come only if named."""
    from deckforge.jobs.comparing import Version, compare_versions, read_earlier

    if options.cards:
        raise BadChoiceError("--since chooses the cards itself. Leave out --cards, or --since.")
    request = read.request
    old = read_earlier(since, Version(request, read.arrangement))
    comparison = compare_versions(old, Version(request, read.arrangement))
    loaded = fit_loaded(replace(read, arrangement=comparison.new.arrangement))
    if not options.draft:
        loaded.require_no_errors()
    reprint, files, slips = comparison.reprint, [], []
    wanted = options.only or ("cards",)
    if only := tuple(name for name in wanted if name != "cards" or reprint.to_print):
        cards = ",".join(map(str, reprint.to_print)) or None
        files = print_files(loaded, replace(options, only=only, cards=cards))
    if any(reprint) and "cards" in wanted:
        from deckforge.layout.slip import lay_out_slip

        earlier = str(old.record.date) if old.record else since.name
        document = lay_out_slip(loaded.design.look, options, earlier, *reprint)
        slips = render_files([document], loaded.arrangement.setup)
    return Reprinted(comparison, loaded, files, slips)


@show_progress("Recording the print")
def record_print(loaded: FittedDeck, options: PrintOptions, folder: Path) -> Path | None:
    """After a print that brings the whole box up to date, unless the last record has its cards."""
    has_cards = "cards" in (options.only or list_components(loaded))
    if options.draft or options.cards or not has_cards:
        return None
    name, choices = loaded.request.path.name, _name_options(loaded.request)
    record = make_record(loaded.arrangement, loaded.design, name, choices)
    with suppress(DeckforgeError):  # a damaged record must not stop a print
        if any(_has_same_cards(last, record, loaded) for last in list_records(folder)[-1:]):
            return None
    path = name_next_record(folder)
    write_whole(path, record.model_dump_json(indent=1).encode() + b"\n")
    return path


def _has_same_cards(path: Path, record: PrintRecord, loaded: FittedDeck) -> bool:
    """The usual cases are told without reading the earlier deck, which takes longer."""
    last = read_record(path)
    if (last.design, last.deck) == (record.design, record.deck):
        return True
    if last.wording != record.wording:
        return False
    from deckforge.comparing.faces import find_reprint
    from deckforge.jobs.comparing import Version

    old = Version(replace(loaded.request, path=path), last.arrange(path), last)
    return not any(find_reprint(old.arrangement, old.design, loaded.arrangement, loaded.design))


def _name_options(request: DeckRequest) -> str:
    values = {"style": request.style, "profile": request.profile, "card-size": request.card_size}
    named = [f"--{option} {Path(value).name}" for option, value in values.items() if value]
    named += ["--variants-on-front"] * request.variants_on_front
    return " ".join(named + ["--explanations"] * request.explanations)
