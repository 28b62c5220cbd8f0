"""The rules and the answers. Their margins are white, so the bleed is too."""

from deckforge.layout.answers import pages as answers
from deckforge.layout.document import Document, Kit
from deckforge.layout.drawing import Drawing
from deckforge.layout.rules import pages as rules
from deckforge.layout.shop.pages import bled_page
from deckforge.model.profile import Profile


def rules_documents(kit: Kit, profile: Profile) -> list[Document]:
    return [_bled(document, profile) for document in rules.documents(kit)]


def answers_documents(kit: Kit, profile: Profile) -> list[Document]:
    return [_bled(document, profile) for document in answers.documents(kit)]


def _bled(document: Document, profile: Profile) -> Document:
    def page(index: int) -> Drawing:
        plain = document.page(index)
        return bled_page(plain.items, plain.size, profile)

    return Document(document.name, document.page_count, page, "On plain paper.")
