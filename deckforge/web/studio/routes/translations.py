"""Adding a language to the open deck, and merging a translator's copy into it."""

from typing import Annotated

from pydantic import Field

from deckforge.catalog.languages import name_language
from deckforge.jobs.translating import Merge, add_languages, merge_translations
from deckforge.web.studio.routes.editing import answer_saved
from deckforge.web.studio.routes.endpoints import Writing, route
from deckforge.web.studio.routes.start import Name
from deckforge.web.studio.snapshot import Snapshot
from deckforge.web.studio.state import Studio
from deckforge.workbook.editing.revision import Revision

Languages = Annotated[tuple[Name, ...], Field(max_length=30)]


class Added(Writing):
    languages: Languages


class Returned(Writing):
    id: str  # of an upload
    replacing: Languages = ()


def add(studio: Studio, form: Added) -> object:
    revision = studio.change(form.deck, lambda now: add_languages(now.opened, form.languages))
    return answer_saved(studio, revision)


def merge(studio: Studio, form: Returned) -> object:
    path = studio.uploads.find(form.id)
    merges: list[Merge] = []

    def revise(now: Snapshot) -> Revision:
        merges.append(merge_translations(now.opened, path, form.replacing))
        return merges[-1].revision

    revision = studio.change(form.deck, revise)
    nothing = [f"{path.name} has nothing new to take."] * (not revision.changes)
    return answer_saved(studio) | {
        "notes": [*nothing, *merges[-1].notes, *revision.notes],
        "differing": [(code, name_language(code)) for code in merges[-1].differing],
    }


ROUTES = [
    route("POST", "/api/translate/add", Added, add),
    route("POST", "/api/translate/merge", Returned, merge),
]
