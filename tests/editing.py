"""Edits a deck in its own file, without showing the changes first."""

from deckforge.jobs.steps.editing import open_deck, save_revision


def edit_deck(request, edits):
    revision = open_deck(request).apply(edits)
    save_revision(revision)
    return revision
