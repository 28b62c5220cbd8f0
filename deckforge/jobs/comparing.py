"""Compares a deck with an earlier version of it: a deck, a print's record, or a folder of those."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from pathlib import Path

from deckforge.catalog.languages import name_language
from deckforge.comparing.alignment import align_versions
from deckforge.comparing.changes import Change, Kind, Piece, describe_key, list_changes
from deckforge.comparing.faces import Reprint, find_reprint
from deckforge.comparing.record import (
    PrintedDesign,
    PrintRecord,
    is_record,
    list_records,
    read_record,
)
from deckforge.comparing.translations import StaleTranslation, list_stale
from deckforge.deck.matching import PlacedQuestion, list_questions
from deckforge.jobs.steps.design import choose_design
from deckforge.jobs.steps.loading import DeckRequest, arrange_language, read_arrangement
from deckforge.jobs.steps.locating import locate_deck
from deckforge.layout.cards.design import CardDesign
from deckforge.model.draft import Arrangement
from deckforge.model.errors import BadChoiceError, DeckforgeError, UnreadableFileError
from deckforge.model.progress import show_progress
from deckforge.model.text import format_ranges, join_words, pluralize, quote

FORMAT = "deckforge-diff"
VERSION = 1


@dataclass(frozen=True)
class Version:
    """A deck at one time. It may have errors."""

    request: DeckRequest
    arrangement: Arrangement
    record: PrintRecord | None = None

    @cached_property
    def design(self) -> CardDesign:
        design = choose_design(self.request, self.arrangement.setup)
        return self.record.design.applied_to(design) if self.record else design

    def find_previous_record(self) -> Path | None:
        """The one before this record in its folder."""
        path = self.request.path
        earlier = list(takewhile(lambda each: each != path, records := list_records(path.parent)))
        return earlier[-1] if earlier and path in records else None

    def name_category(self, placed: PlacedQuestion) -> str:
        categories = self.arrangement.setup.categories
        return next((c.name for c in categories if c.id == placed.question.category), "")

    def describe_place(self, placed: PlacedQuestion) -> str:
        """`card 3, History`"""
        card = "no card" if placed.card is None else f"card {placed.card}"
        return ", ".join(filter(None, (card, self.name_category(placed))))

    def as_json(self) -> dict[str, object]:
        return {
            "file": self.request.path.name,
            "printed": self.record and self.record.date.isoformat(),
            "cards": len(self.arrangement.cards),
        }


@dataclass(frozen=True)
class Comparison:
    old: Version
    new: Version
    notes: list[str]  # what was compared, and what changed in the deck as a whole
    stale: Sequence[StaleTranslation] = ()

    @cached_property
    def changes(self) -> list[Change]:
        return list_changes(*(list_questions(each.arrangement) for each in (self.old, self.new)))

    @cached_property
    def reprint(self) -> Reprint:
        old, new = self.old, self.new
        return find_reprint(old.arrangement, old.design, new.arrangement, new.design)

    @property
    def counts(self) -> dict[Kind, int]:
        """A question that changed in several ways counts for each."""
        counts = Counter(kind for change in self.changes for kind in change.kinds)
        return {kind: counts[kind] for kind in Kind}

    @property
    def summary(self) -> str:
        counts = [f"{count:,} {kind.label}" for kind, count in self.counts.items() if count]
        stale = f" {pluralize(len(self.stale), 'translation')} did not follow." * bool(self.stale)
        if not counts:
            return f"No question has changed.{stale}"
        return f"{pluralize(len(self.changes), 'question')}: {', '.join(counts)}.{stale}"

    @property
    def verdict(self) -> str:
        cards, removed = self.reprint.to_print, self.reprint.removed
        verdict = "No card needs reprinting."
        if cards:
            verdict = (
                f"Reprint {pluralize(len(cards), 'card')}: {format_ranges(cards, len(cards))}."
            )
        if removed:
            verdict += f" No longer in the deck: {format_ranges(removed, len(removed))}."
        return verdict

    def locate(self, change: Change) -> list[str]:
        """Its card and category, then its cell if it has one."""
        version = self.new if change.new else self.old
        cell = str(change.new.question.place) if change.new else ""
        return [version.describe_place(change.latest), *filter(None, [cell])]

    def list_lines(self, change: Change) -> list[tuple[str, list[Piece]]]:
        """What a reader is shown of a change: the question, then each difference with a label."""
        old, new, question = change.old, change.new, change.latest.question
        lines = [("", [Piece("same", question.text)])]
        if not (old and new):
            return [*lines, ("answer", [Piece("same", describe_key(question) or "?")])]
        if Kind.REKEYED in change.kinds:
            keys = [describe_key(each.question) or "?" for each in (old, new)]
            lines.append(("key", [Piece("removed", keys[0]), Piece("added", keys[1])]))
        for difference in change.differences:
            if difference.field == "text":
                lines[0] = "", difference.pieces
            else:
                lines.append((difference.field, difference.pieces))
        if Kind.REORDERED in change.kinds:
            orders = [" / ".join(each.question.variants) for each in (old, new)]
            lines.append(("order", [Piece("removed", orders[0]), Piece("added", orders[1])]))
        if Kind.MOVED in change.kinds:
            lines.append(("from", [Piece("same", self.old.describe_place(old))]))
        return lines

    def as_json(self) -> dict[str, object]:
        return {
            "format": FORMAT,
            "version": VERSION,
            "old": self.old.as_json(),
            "new": self.new.as_json(),
            "notes": self.notes,
            "summary": {kind.value: count for kind, count in self.counts.items()},
            "changes": [change.as_json() for change in self.changes],
            "reprint": self.reprint.to_print,
            "take_out": self.reprint.to_take_out,
            "stale_translations": [each.as_json() for each in self.stale],
        }


def locate_version(name: str, *, notify: Callable[[str], None]) -> Path:
    """As a deck is found, but it may be a folder too."""
    return Path(name) if os.path.isdir(name) else locate_deck(name, notify=notify)  # noqa: PTH112


@show_progress("Comparing")
def compare_decks(old: Path, new: DeckRequest) -> Comparison:
    """The request's options hold for both."""
    current = read_version(new)
    earlier = read_earlier(old, current)
    comparison = compare_versions(earlier, current)
    first, *others = current.arrangement.languages
    if others and not new.language:
        comparison.notes.append(
            f"These are the {name_language(first)} edition's cards. For another, add --language "
            f"{join_words(others, 'or')}."
        )
    return replace(comparison, stale=list(_find_stale(old, earlier, current)))


def _find_stale(path: Path, old: Version, new: Version) -> Iterator[StaleTranslation]:
    """In every translation, or in the edition that was asked for."""
    own = new.arrangement
    if len(own.languages) < 2:
        return

    def in_language(version: Version, language: str) -> Arrangement | None:
        deck = version.arrangement
        if language in deck.languages:
            return arrange_language(version.request, deck.first or deck, language)
        if path.is_dir() and (now := in_language(new, language)):  # each has its own record
            with suppress(DeckforgeError):
                printed = read_earlier(path, Version(new.request, now)).arrangement
                return printed if printed.setup.language == language else None
        return None

    if first := in_language(old, own.languages[0]):
        changes = list_changes(list_questions(first), list_questions(own.first or own))
        for language in [own.setup.language] if own.first else own.languages[1:]:
            if (
                changes
                and (was := in_language(old, language))
                and (now := in_language(new, language))
            ):
                yield from list_stale(changes, was, now)


def read_earlier(path: Path, new: Version) -> Version:
    """In the same edition. A folder may hold a folder for each."""
    language = new.arrangement.setup.language
    folders = [each for each in (path / language, path) if each.is_dir() and list_records(each)]
    latest = max(folders, key=lambda each: _rank_folder(each, language), default=path)
    chosen = choose_record(list_records(latest), new.design) if folders else latest
    old = read_version(replace(new.request, path=chosen))
    was = old.arrangement.setup.language
    if old.record and was != language and was in new.arrangement.languages:
        raise BadChoiceError(
            f"{path} records a print in {name_language(was)}, and none in "
            f"{name_language(language)}. Add --language {was}, or print this edition whole."
        )
    return old


def choose_record(records: Sequence[Path], design: CardDesign) -> Path:
    """The last of this design, if any: a proof at home says nothing of the shop's boxes."""
    wanted = PrintedDesign.of(design)
    with suppress(UnreadableFileError):  # if it is the last one, reading that says so
        for path in reversed(records):
            if read_record(path).design == wanted:
                return path
    return records[-1]


def _rank_folder(folder: Path, language: str) -> tuple[bool, float]:
    last = list_records(folder)[-1]
    return read_record(last).deck.get("language") == language, last.stat().st_mtime


def read_version(request: DeckRequest) -> Version:
    """Of a folder, its latest record."""
    path = request.path
    if path.is_dir():
        if not (records := list_records(path)):
            raise UnreadableFileError(
                f"The folder {path} holds no record of a print (printed-DATE.json). Name the "
                "folder that the whole deck was printed to, or the deck as it was then."
            )
        path = records[-1]
    elif not is_record(path):
        return Version(request, read_arrangement(request))
    record = read_record(path)
    return Version(replace(request, path=path), record.arrange(path), record)


def compare_versions(old: Version, new: Version) -> Comparison:
    """The result's `new` is as it should be printed to go with the old cards."""
    notes = [
        f"Using the record {each.request.path}: {each.record.file}, printed on {each.record.date}."
        for each in (old, new)
        if each.record
    ]
    aligned = align_versions(old.arrangement, new.arrangement, old_was_printed=bool(old.record))
    old, new = replace(old, arrangement=aligned.old), replace(new, arrangement=aligned.new)
    notes += [*aligned.notes, *_describe_setups(aligned.old, aligned.new)]
    return Comparison(old, new, [*notes, *describe_designs(old, new)])


def describe_designs(old: Version, new: Version) -> list[str]:
    if not old.record or old.record.design == PrintedDesign.of(new.design):
        return []
    return [
        "The cards' size or style differs from that print's, which had "
        f"{old.record.options or 'no such options'}. With the same, fewer cards may differ."
    ]


def _describe_setups(old: Arrangement, new: Arrangement) -> list[str]:
    before, after = old.setup, new.setup
    values = [
        ("The title", before.title, after.title),
        ("The language", before.language, after.language),
        ("The game", before.game.name, after.game.name),
        ("The theme", before.game.theme or "none", after.game.theme or "none"),
        ("The game's colour", before.game.color, after.game.color),
        ("The accent", before.game.accent, after.game.accent),
        ("The font", before.game.font or "", after.game.font or ""),
        ("The edition", before.game.edition or "", after.game.edition or ""),
        ("The card size", before.card_size or "poker", after.card_size or "poker"),
        ("The credits line", before.credits or "", after.credits or ""),
    ]
    earlier = {category.id: category for category in before.categories}
    for category in after.categories:
        if was := earlier.get(category.id):
            values += [
                ("A category's name", was.name, category.name),
                (f"The colour of {category.name}", was.color, category.color),
                (f"The icon of {category.name}", was.icon, category.icon),
            ]
    notes = [f"{what} was {quote(a)} and is {quote(b)}." for what, a, b in values if a != b]
    logos = {(game.logo, game.logo_picture) for game in (before.game, after.game)}
    return notes + ["The logo has changed."] * (len(logos) > 1)
