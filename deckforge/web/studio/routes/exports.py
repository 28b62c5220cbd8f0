"""Export: each format as a download, or written where its files must name each other by path."""

from dataclasses import replace

from deckforge.jobs.exporting import FORMATS, export_deck, prepare_export
from deckforge.model.errors import BadChoiceError
from deckforge.web.studio.routes.endpoints import Form, Writing, download, route
from deckforge.web.studio.state import Studio


class Chosen(Form):
    format: str
    all_languages: bool = False


class Written(Chosen, Writing):
    pass


def list_formats(_studio: Studio, _form: Form) -> object:
    return [
        {"name": name, "is_folder": each.is_folder, "holds_all": each.holds_all}
        for name, each in FORMATS.items()
    ]


def export_file(studio: Studio, form: Chosen) -> object:
    request, edition = studio.request, studio.snapshot.arrangement.edition
    if form.all_languages:
        request, edition = replace(request, language="all"), None
    exported = prepare_export(request, form.format)
    content, losses = exported.export
    ending = "" if isinstance(content, bytes) else ".zip"
    return download(
        "-".join(filter(None, (request.path.stem, edition, exported.path.name))) + ending,
        content,
        losses,
    )


def export_folder(studio: Studio, form: Written) -> object:
    if form.format not in FORMATS or not FORMATS[form.format].is_folder:
        raise BadChoiceError("That format is one file. Download it.")
    exported = export_deck(studio.require_open(form.deck).request, form.format)
    return {"path": str(exported.path.absolute()), "losses": exported.export.losses}


ROUTES = [
    route("GET", "/api/exports", Form, list_formats),
    route("GET", "/api/export", Chosen, export_file),
    route("POST", "/api/export", Written, export_folder),
]
