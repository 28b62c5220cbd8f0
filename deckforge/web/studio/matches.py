"""The studio's running matches. They outlast a restart, and follow the deck and other windows."""

from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock

from deckforge.catalog.words import load_words
from deckforge.jobs.matches import RunningMatch, has_unfinished_match, resume_match
from deckforge.jobs.steps.design import choose_design
from deckforge.jobs.steps.loading import DeckRequest
from deckforge.layout.look import Look
from deckforge.model.errors import BadChoiceError


@dataclass
class RunningMatches:
    by_deck: dict[Path, RunningMatch] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)  # told once, with the next view
    lock: Lock = field(default_factory=Lock)  # two clicks at once are taken one after the other
    edition: str | None = None  # the open one, if it is a translation
    _left: set[Path] = field(default_factory=set)  # on purpose, rather than by a restart
    _reading: object = None  # of the deck, the last that a match was compared with

    def open_edition(self, request: DeckRequest, edition: str | None) -> None:
        """Another edition's match is left, and stays saved."""
        self.edition = edition
        if (running := self.by_deck.get(request.path)) and running.edition != edition:
            self.leave(request)

    def match_of(self, request: DeckRequest) -> RunningMatch:
        if running := self.by_deck.get(request.path):
            return running
        raise BadChoiceError("No match is being played. Start one.")

    def look_of(self, request: DeckRequest) -> Look:
        """A match keeps the look that it began with, whatever is saved meanwhile."""
        return choose_design(request, self.match_of(request).match.deck).look

    def resume(self, request: DeckRequest) -> None:
        self.by_deck[request.path] = resume_match(
            request, edition=self.edition, notify=self.notices.append
        )

    def leave(self, request: DeckRequest) -> None:
        self._left.add(request.path)
        if running := self.by_deck.pop(request.path, None):
            running.leave()

    def recover(self, request: DeckRequest) -> None:
        """Take up the saved match for a page that was playing it before the studio restarted."""
        path = request.path
        if (
            path not in self.by_deck
            and path not in self._left
            and has_unfinished_match(path, self.edition)
        ):
            self.resume(request)

    def catch_up(self, request: DeckRequest) -> None:
        """Take over the moves that a terminal or another studio has made."""
        running = self.by_deck.get(request.path)
        if running and running.is_overtaken:
            del self.by_deck[request.path]
            self.resume(request)
            self.notices.append(load_words(running.match.deck, "studio")("caught_up"))

    def follow_deck(self, request: DeckRequest, reading: object) -> None:
        """`reading` is new whenever the studio has read the file, which is then whole."""
        if (running := self.by_deck.get(request.path)) and reading is not self._reading:
            self._reading = reading
            running.follow_deck(request)
