"""What a heap's question cannot be asked without, in a column of its own: a picture, a passage."""

import re
from collections import Counter
from itertools import pairwise

from deckforge.model.draft import Entry, Unfit
from deckforge.model.text import quote
from deckforge.workbook.headings import Role, read_heading
from deckforge.workbook.layouts.column_kinds import MEDIA_ENDING, split_heading
from deckforge.workbook.layouts.question_cells import QuestionCells, SheetReading

UNUSED_PICTURE = "Unused picture"
_MEDIA_FILE = re.compile(rf"(?i).+{MEDIA_ENDING}(?:\?\S*)?|data:image/.*")
_LAST_PATH = re.compile(
    rf"(?i)(?<=[?.:])\s+(?:- |\w{{3,9}}: )?([^\s\\/]*+[\\/]\S{{1,300}}{MEDIA_ENDING})$"
)
_PLACEHOLDER = re.compile(r"(?ai)(?=\w{0,60}?(?:img|image)\w*\d)\w{1,99}_(?:png|jpe?g)\b")
_MARKDOWN_PICTURE = re.compile(
    r"(?is)(?!.*(?:markdown|readme)).*?!\[[^\[\]]{0,200}\]\(([^()\s]{1,300})\)"
)
_CASE = re.compile(r"[(（](\d{1,4})[-～~—](\d{1,4})[题題]共[用⽤][题題][干⼲幹][)）]")
_DRAWING = re.compile(r"<(?:svg|img)\s")
_SOUND = re.compile(r"(?i)\.(?:mp[34]|wav|ogg|m4a|flac|aac)\b")
_MEDIA_WORDS = {"media", "video", "audio", "sound", "diagram", "svg", "fig"}
_CODE = {"code", "snippet", "codigo", "kod"}
_PASSAGES = {*_CODE, "passage", "stimulus", "scenario", "vignette"}
_SHARED_STEMS = ("題組題幹", "题组题干", "材料", "地の文")
# Shown after the answer, or only for looks.
_ASIDES = {
    *("answer", "explanation", "solution", "feedback", "correct", "result", "hint", "source"),
    *("icon", "logo", "avatar", "background", "bg", "thumbnail", "cover", "unused"),
}
_HAS = {"has", "with", "needs", "requires", "tiene", "tem", "possui", "hat", "mit", "avec"}
_AIMS = re.compile("(?i)obje[ck]?ti|standard|outcome|goal|topic|competen|ziel")  # of a lesson
_IDS = {"id", "key", "ref", "name", "question", *_HAS}
_FEWEST_SHARING, _MOST_SHARING = 5, 10
_SHORTEST_TEXT = 150  # characters, and so no topic's name


def find_attachments(reading: SheetReading) -> None:
    """Columns under unknown headings are told by their values."""
    records = reading.records
    headings = dict.fromkeys(h for record in records for h in record.own_columns)
    shared = [heading for heading in headings if _is_shared_text(records, heading)]
    for heading in headings:
        if (words := set(split_heading(heading))) & _ASIDES:
            continue
        filled = {r: r.own_columns[heading].text for r in records if heading in r.own_columns}
        named = {w for w in words if w in _MEDIA_WORDS or read_heading(w).role is Role.PICTURE}
        shown = [
            record
            for record, text in filled.items()
            if _MEDIA_FILE.fullmatch(text[:2000])
            or (named and words <= named | _IDS and (words & _HAS or is_picture_id(text)))
        ]
        # A picture beside every question may be only for looks.
        is_needed = named or any(_SOUND.search(filled[record][-200:]) for record in shown)
        for record in shown if is_needed or len(shown) < 0.9 * len(records) else ():
            if "picture" not in record.details:
                record.details["picture"] = record.own_columns.pop(heading)
        for record in (record for record, text in filled.items() if _DRAWING.match(text)):
            record.unfit = record.unfit or Unfit("needs_picture", heading)
        is_passage = words & _PASSAGES or heading in _SHARED_STEMS
        is_passage = is_passage or (words == {"stem"} and len(filled) * 2 < len(records))  # a case
        if is_passage or heading in shared:
            _set_aside_with_passage(filled if words & _CODE else _share(records, filled), heading)
        sounds = {record: text for record, text in filled.items() if _SOUND.search(text[-200:])}
        for record, text in _share(records, sounds).items():
            record.details.setdefault("picture", Entry(text, record.text.place))
    _find_pictured_answers(records)
    _find_shared_cases(records)
    _take_named_pictures(records)
    names = Counter(r.details["picture"].text for r in records if "picture" in r.details)
    for name, count in names.most_common(1):
        if count >= max(_FEWEST_SHARING, len(records) / 3) and "://" in name:
            skip_pictures([r for r in records if r.details.get("picture", [""])[0] == name])
            reading.notes.append(f"Left out {quote(name)}: many questions share that picture.")


def _is_shared_text(records: list[QuestionCells], heading: str) -> bool:
    """Whatever its heading: sentences before the question, which a few rows in turn repeat."""
    if _AIMS.search(heading):
        return False
    cells = ((r.own_columns[heading], r.text) for r in records if heading in r.own_columns)
    texts = [
        own.text for own, asked in cells if (own.place.column or 0) < (asked.place.column or 0)
    ]
    repeats = sum(a == b and len(a) > _SHORTEST_TEXT for a, b in pairwise(texts))
    return repeats * 2 > len(texts) and len({*texts}) * _MOST_SHARING > len(texts)


def _set_aside_with_passage(passages: dict[QuestionCells, str], heading: str) -> None:
    for record, text in passages.items():
        if re.search(r"\w\s+\S+\s+\w|[(={，。]", text[:2000]):  # and no mere id
            record.unfit = record.unfit or Unfit("other_kind", f"{heading}: {quote(text)}")


def _share(
    records: list[QuestionCells], filled: dict[QuestionCells, str]
) -> dict[QuestionCells, str]:
    """What stands in just every fifth row, say, from the first, is for the rows below it too."""
    step = len(records) // len(filled) if len(filled) > 2 else 1
    if not 1 < step <= _MOST_SHARING or [*filled] != records[::step]:
        return filled
    return {record: filled[records[n - n % step]] for n, record in enumerate(records)}


def is_picture_id(text: str) -> bool:
    """A program's name for one, as in `flag_de`. `Napoleon` may stand under `Figure` too."""
    is_word = " " not in text and any(map(str.isalnum, text))
    return is_word and not (text.isalpha() and text[0].isupper())


def _find_pictured_answers(records: list[QuestionCells]) -> None:
    for record in records:
        keys = record.keys if len(record.variants) < 2 else []
        texts = [*(v.cell.text for v in record.variants), *(key.text for key in keys)]
        texts = [text for text in texts if text and text != record.text.cell.text]
        if texts and all(map(_names_picture_file, texts)):
            record.unfit = record.unfit or Unfit("needs_picture", texts[0])


def _find_shared_cases(records: list[QuestionCells]) -> None:
    """In a copy from a PDF, the case of the next questions ends the explanation above them."""
    for index, record in enumerate(records):
        if found := _CASE.search(record.details.get("explanation", Entry("")).text):
            count = min(int(found[2]) - int(found[1]) + 1, _MOST_SHARING)
            for each in records[index + 1 : index + 1 + count]:
                each.unfit = each.unfit or Unfit("other_kind", found[0])


def _names_picture_file(text: str) -> bool:
    return bool(_MEDIA_FILE.fullmatch(text[:2000]) if "/" in text else _PLACEHOLDER.match(text))


def _take_named_pictures(records: list[QuestionCells]) -> None:
    """`Where is this? Image: https://…/7.png`. A bare file's name may be what is asked about."""
    named = {}
    for record in records:
        cell = record.text.cell
        if any(entry.text == "img" for entry in record.own_columns.values()):
            record.unfit = record.unfit or Unfit("needs_picture")
        elif _PLACEHOLDER.match(cell.text):
            record.unfit = record.unfit or Unfit("needs_picture", cell.text.split()[0])
        elif "![" in cell.text and (shown := _MARKDOWN_PICTURE.match(cell.text[:2000])):
            record.unfit = record.unfit or Unfit("needs_picture", shown[1])
        may_name = "." in cell.text[-5:-1] and "picture" not in record.details
        if may_name and (found := _LAST_PATH.search(cell.text[:2000])):
            named[record] = found
    for record, found in named.items():
        # After a colon, a lone address may be what is asked about.
        if len(named) > 2 or found.string[found.start() - 1] != ":":
            record.details["picture"] = Entry(found[1], record.text.place)
            record.text = record.text.part(0, found.start())


def skip_pictures(records: list[QuestionCells]) -> None:
    """Their names stay with the questions, under a heading that is not read as pictures."""
    for record in records:
        if picture := record.details.pop("picture", None):
            record.own_columns[UNUSED_PICTURE] = picture
