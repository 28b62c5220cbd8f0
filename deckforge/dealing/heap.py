"""The questions of several banks as one heap, without the web's codes or garbled letters."""

import html
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from html.entities import html5

from deckforge.checks.content.garbled_text import restore_letters
from deckforge.dealing.pointing import may_need_picture, needs_passage, needs_variants
from deckforge.model.draft import Draft, DraftQuestion, Entry, Unfit
from deckforge.workbook.layouts.heaps.attachments import UNUSED_PICTURE
from deckforge.workbook.pictures.mentions import names_picture

# html.unescape alone would also take the &reg of “Q&A&regional” for a code.
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});")
_FILLER = re.compile(r"(?i)[-–—_./]+|n/?a|null|nan|nil|[无無]|\\N|（\w*未提供\w*）")
_USUAL_FILLER = re.compile(r"\S{1,9}|[^\W\d]{3,12} ?\d")  # `x`, `undefined`, `Option 5`
_BLANK = re.compile(r"[–—]|[-–—_.…]{6,}")  # after variants in words, even once
_COMMENT_SIGN = re.compile(r"^(?://|#+) +(?=\S)")
_SAMPLED, _FEWEST_FILLED = 200, 20
_KIND = re.compile("(?i)typ|tipo|kind|タイプ|形式|[题題类類]型|유형|тип")  # in a heading
_PICTURED = re.compile(
    r"(?i)(?:image|picture|photo|bild|audio|video)(?:$|[-_]| ?(?:question|choice|frage))"
    r"|画像|[音视視][频頻]|[图圖]片|이미지"
)
_NOTE_ID = re.compile(r"[0-9a-f]{32}-[ao]{2}-\d+")  # of a picture with covered parts, from Anki
_ABOUT_MARKUP = re.compile(r"\b(?:X?HTML|XML)\b")


def collect_questions(bank: Draft, file_name: str) -> list[DraftQuestion]:
    """Each one's place names the file too."""
    plain = [q for q in bank.questions if not _ABOUT_MARKUP.search(q.text.text)]
    is_from_the_web = any(_ENTITY.search(e.text) for q in plain for e in (q.text, *q.variants))
    fillers = _find_fillers(bank.questions)
    is_garbled = _is_garbled(bank)
    questions = []
    for question in bank.questions:
        # In a typed bank, “What is &lt; in HTML?” means what it says.
        layers = int(is_from_the_web) if _ABOUT_MARKUP.search(question.text.text) else 2
        name = _COMMENT_SIGN.sub("", _decode(question.category.text, 2, is_garbled))
        category = Entry(" ".join(name.split()))
        # On the sheet `Left over`, a mark that was never sure would be trusted by the next deal.
        is_unclear = question.unfit and question.unfit.reason == "unclear"
        marks = () if is_unclear else question.marks
        question = _close_gaps(replace(question, category=category, marks=marks), fillers)
        questions.append(
            _clean(question, file_name, partial(_decode, layers=layers, is_garbled=is_garbled))
        )
    return questions


def list_notes(bank: Draft) -> list[str]:
    """How it was read, and what collecting its questions changes."""
    restored = "Restored letters that had been saved in the wrong encoding."
    return [*bank.notes, restored] if _is_garbled(bank) else bank.notes


def _is_garbled(bank: Draft) -> bool:
    sample = bank.questions[:: len(bank.questions) // _SAMPLED + 1]
    return sum(restore_letters(q.text.text) != q.text.text for q in sample) > 1


def leave_out_decoration(bank: Draft) -> None:
    """Where every question's picture is missing and few speak of theirs, they were for looks."""
    questions = bank.questions
    if not all(
        q.picture_fault and q.picture_fault.is_missing and "picture" in q.details for q in questions
    ):
        return
    counts = Counter(question.text.text for question in questions)
    plain = [q for q in questions if counts[q.text.text] == 1 and not may_need_picture(q.text.text)]
    if len(plain) >= max(6, 0.8 * len(questions)):
        for question in plain:
            question.own_columns[UNUSED_PICTURE] = question.details.pop("picture")
            question.picture_fault = None
        bank.notes.append(
            f"No picture was found. {len(plain):,} questions do not speak of theirs, and are dealt "
            "without: check that they can be asked so."
        )


def set_aside_pictureless(bank: Draft) -> None:
    """A question that points at a picture cannot be answered without it."""
    for question in bank.questions:
        if question.picture or question.picture_fault or question.unfit:
            continue
        kinds = (e.text for heading, e in question.own_columns.items() if _KIND.search(heading))
        needs_one = any(map(_PICTURED.match, kinds)) or names_picture(question.text.text)
        needs_one |= bool(_NOTE_ID.fullmatch(question.text.text))
        if needs_one and not question.ignores("needs-picture"):
            question.unfit = Unfit("needs_picture")


def set_aside_incomplete(bank: Draft) -> None:
    """A question that points at a text, a table or variants, which a picture may show."""
    for question in bank.questions:
        if question.picture or question.picture_fault or question.unfit:
            continue
        text = question.text.text
        is_open = question.is_open and not question.ignores("open-without-choices")
        if needs_passage(text):
            question.unfit = Unfit("other_kind", "no text to read")
        elif is_open and needs_variants(text, question.variants[0].text):
            question.unfit = Unfit("few_variants")


def _find_fillers(questions: Sequence[DraftQuestion]) -> set[str]:
    """What stands last for a missing variant in several questions, and is never right."""
    counts = Counter(q.variants[-1].text for q in questions if len(q.variants) > 2)
    right = {q.variants[i].text for q in questions for mark in q.marks for i in mark.chosen}
    fillers = {text for text, count in counts.items() if count > 1 and _FILLER.fullmatch(text)}
    # `None` after three others may be meant. As the fifth of most questions it is not.
    fifths = Counter(q.variants[-1].text for q in questions if len(q.variants) > 4)
    often = max(_FEWEST_FILLED, counts.total() / 2)
    fillers |= {x for x, count in fifths.items() if count >= often and _USUAL_FILLER.fullmatch(x)}
    return fillers - right


def _close_gaps(question: DraftQuestion, fillers: set[str]) -> DraftQuestion:
    """A bank's questions need not all have as many variants as it has columns."""
    kept = [index for index, entry in enumerate(question.variants) if entry.text or entry.oddity]
    if any(mark.chosen[1:] and not {*mark.chosen} <= {*kept} for mark in question.marks):
        return question  # or else `C, D` would become `C`
    texts = [variant.text for variant in question.variants]
    are_signs = {"+", "*"} & {*texts} and texts.count("-") < 2
    fillers = fillers - {"-", "/"} if are_signs else fillers
    kept = [index for index in kept if question.variants[index].text not in fillers]
    *others, last = [question.variants[index].text for index in kept] or [""]
    are_words = len(others) > 1 and all(re.search(r"[^\W\d]{3}", text) for text in others)
    is_blank = are_words and _BLANK.fullmatch(last) and question.correct != kept[-1]
    return question.with_variants(kept[:-1] if is_blank else kept)


def _clean(question: DraftQuestion, file_name: str, decode: Callable[[str], str]) -> DraftQuestion:
    def entry(cell: Entry) -> Entry:
        place = cell.place._replace(sheet=" ".join(filter(None, (file_name, cell.place.sheet))))
        return cell._replace(text=decode(cell.text).strip(), place=place)

    def offset(typed: int) -> int:
        return len(decode(question.text.text[:typed]).lstrip())

    return replace(
        question,
        text=entry(question.text),
        variants=tuple(map(entry, question.variants)),
        emphasis=tuple(
            s._replace(start=offset(s.start), end=offset(s.end)) for s in question.emphasis
        ),
        details={name: entry(detail) for name, detail in question.details.items()},
        translations={
            language: _clean(own, file_name, decode)
            for language, own in question.translations.items()
        },
    )


def _decode(text: str, layers: int, is_garbled: bool) -> str:
    """Text that went through two sites has two layers: `&amp;quot;`."""
    text = restore_letters(text) if is_garbled else text
    if "&" not in text:
        return text
    for _ in range(layers):
        text = _ENTITY.sub(_decode_entity, text)
    return unicodedata.normalize("NFC", text)


def _decode_entity(entity: re.Match[str]) -> str:
    is_known = entity[0][1] == "#" or entity[0][1:] in html5
    return html.unescape(entity[0]) if is_known else entity[0]
