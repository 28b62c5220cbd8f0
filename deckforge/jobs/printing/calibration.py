"""Prints the calibration sheet."""

from deckforge.jobs.printing.job import PrintedFile, as_files
from deckforge.layout.look import Look
from deckforge.layout.sheets.calibration import calibration_documents
from deckforge.model.deck import Setup
from deckforge.model.game import CardsOnly
from deckforge.model.printing import PrintOptions
from deckforge.model.style import CardStyle
from deckforge.typeset.fonts import bundled_family
from deckforge.typeset.typesetter import Typesetter


def calibration_files(options: PrintOptions, language: str) -> list[PrintedFile]:
    setup = Setup(title="deckforge", language=language, game=CardsOnly(), categories=())
    look = Look(setup, CardStyle(), Typesetter(bundled_family(), language))
    return as_files(calibration_documents(look, options), setup)
