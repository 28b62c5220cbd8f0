"""What single questions have kept from where they were copied: a number, a label, Markdown.

Unlike `debris`, these need not be the file's habit, since they cannot be what a question says.
"""

import re
from collections import Counter

from deckforge.catalog.languages import detect_language, list_common_words
from deckforge.model.text import USUAL_VARIANTS, fold, quote
from deckforge.workbook.grid import Cell, Font
from deckforge.workbook.headings import MARKERS, Role, names_question
from deckforge.workbook.layouts.heap_words import load_heap_words
from deckforge.workbook.layouts.heaps.markup_cells import speaks_of_markup
from deckforge.workbook.layouts.heaps.remarks import (
    empty_gaps,
    move_explanations,
    move_references,
    remove_page_footers,
    remove_verdicts,
    set_aside_notes,
)
from deckforge.workbook.layouts.question_cells import PlacedCell, QuestionCells, SheetReading
from deckforge.workbook.layouts.text.inline_markup import Markup, choose_markup, read_markup
from deckforge.workbook.layouts.text.text_lines import find_role

_NUMBER = re.compile(
    r"(?:(?P<word>[^\W\d]{1,9})[ .#№]{0,2})?(?P<number>[1-9]\d{0,2})(?(word)[a-d]?)"
    r"(?P<sign>\.-|[.):、．])(?P<gap>\s+|(?<=[-、．])|(?=[\u3040-\u9fff]))(?=[¿¡«„“\"]?[^\W\d])"
)
_KIND = "(?:简答|簡答|问答|問答|[单單多][选選]|选择|選擇|填空|判断|判斷|是非|必答|抢答)[题題]"
_SIGN = re.compile(
    r"[.,:)?]\s+(?=[¿¡«„“\"]?[^\W\d]{2})|\.(?=[«„“《\u3040-\u9fff]|(?:The|Wh\w+|How) )"
    r"|(?:\| (?=[A-Z][a-z]{2})|-(?=Wh|How))(?=[^\n|]*$)"
    r"|#{2,4} (?=[^\W\d])|Q (?=Wh\w+ |How )|(?:IN)?CORRECT\t\s*|={4,}+ ?(?:Q\d+[:.] )?(?=\w)"
    r"|a\) (?![^\0]*[bB]\))|Q\d{1,3}[:.)](?: (?=Wh|How)|(?=[A-Z][a-z]))|Que(?: \d{1,3}:|\.)\s+"
    r"|\d{1,3}[.．：](?:(?=\d{4}年)|(?<=：)\d{1,3}\.(?=[\u4e00-\u9fff]))"
    rf"|[【(（\[]?{_KIND}[】)）\]:：]\s*(?=\S)"
    rf"|(?:\d{{1,3}}\.)?{_KIND} ?[(（][\d.]+分[)）]\s*(?=\S)"
)
_LAST_KIND = re.compile(rf"(?<=\S)(?:\s*[【(（\[](?:\w{{1,3}}[；;，])?{_KIND}[】)）\]])+$")
_STAR = re.compile(r"(?:\??\*{1,2} +|\*(?=[A-Z][a-z]+ )|[☆★]{1,3} ?)(?=[^*☆★]{9,}$)")
_NAME = re.compile(r"(?:(?i:trivia|quiz|bonus|correct) )?([^\W\d]{3,12}|答) ?[:：]\s*(?=\S)")
_CODE = re.compile(r"(?:\d{1,3}\. ?)?([A-Z]{1,4}\d{1,3})[.:]? +(?=¿|[A-ZÀ-Þ][^\W\d])")
# After a variant's own letter or number: what a label has in a whole series, and what even in two.
_SERIES_STOP = re.compile(
    r"\w(?: ?[-–:]\s+| ?\.(?![A-Z]\.)\s*|-(?=[^\W\d])|,(?=[A-Z][a-z]))(?=\S)|\d (?=[^\W\d])"
)
_PLAIN_STOP = re.compile(r"[A-Ha-h][-.](?:\t\s*|\s{2,}|\s(?=\d)|\s*(?=[\u3040-\u9fff]))(?=\S)")
_BULLET = re.compile(r"[·•▪]\s+(?=\w)|(?:\. |、 ?)(?=[^\W\d]{2})")
_LINK = re.compile(r"(?<![!\w\]])\[([^\[\]]{2,200})\]\(https?://[^()\s]{1,500}\)")
_WRAPPER = re.compile(r"(?s)<(text|font|span) [^<>]{1,99}>([^<>]+\?)</\1>")
_BLANK = re.compile(r"(?<=[^\s_])\s*+_{8,}+$")
_ANSWER_SIGN = re.compile(
    r"(?s)(?:第[1一]空|Blank ?#?1) ?[:：]\s*(?=\S)(?!.*(?:第[2二]空|Blank ?#?2))"
    r"|[↳⤷]\s*(?=\w)|>>(?=[A-Z][a-z])|[•▪]\s*(?=\w)(?!.*[•▪])"
)
_LETTER = re.compile(
    r"[A-E](?:[.、．] ?(?=[《“\u3040-\u9fff]|\d+[\u3040-\u9fff])|，(?=[^A-H])|(?=《))"
    r"(?!(?s:.*)[B-E][.、．《])"
)
_ANY_LETTER = re.compile(
    r"[A-E](?:[.、．，](?![A-Z]\.) ?+(?=\S)(?<!\. )|(?=《))(?!(?s:.*)\b[B-E][.、．，《]|[A-H]$)"
)
_LABEL = re.compile(
    r"(?:\(([A-Ea-e])\)\s+|([A-Ea-e])\)\s+|([A-E])[、．]\s*(?![A-Z]))(?=[^\W\d]{2})"
)
_ITALIC = Markup(
    re.compile(r"(?<![^\s¿(“«])\*(['“‘]?[A-ZÀ-ÞА-Я][^*\n/\\=]{1,99})(?<![\s(])\*(?![^\s?.,:;)”»])"),
    Font(italic=True),
)
_STRESSED = Markup(  # `*log*` may be a pattern
    re.compile(
        r"(?<=\w )\*(not|never|except|only|least|most|all|false|incorrect|nicht|kein\w*|pas)"
        r"\*(?![^\s?,:])"
    ),
    Font(italic=True),
)
_TAGGED = [  # a few words within a sentence
    Markup(re.compile(rf"(?<=\w )<(?:{names})>([\w ,'-]{{1,80}})</(?:{names})>"), font)
    for names, font in (("b|strong", Font(bold=True)), ("i|em|u", Font(italic=True)))
]
_REST_OF_LABEL = re.compile(r"[.:)] +\w|、\w")
_ANY_LABEL = re.compile(r"(?<!\w)[A-Fa-f]\)|\b[B-Fb-d]\b")
_CODE_SPAN = Markup(re.compile(r"(?<![\w`])`([^`\n]{1,500})`(?!`)"), Font(italic=True))
_ABOUT_BACKTICKS = re.compile(
    r"(?i)back.?(?:tick|quote)|template (?:lit|str)|markdown|\$\{|substitution|echo `"
)
_REQUOTED = re.compile(r'"(?:(?:[^"]*[\s(])?"[^\s"][^"]*+"(?!\w))++[^"]*"')
_LINE = re.compile(r"(?<=[;.])-{20,}$")
_FENCE = re.compile(r"\s*```(?:[a-z+#]{1,10}(?=\n))?\s*")
_RULE = re.compile(r"(?<=[\w?:.])\s++={4,}+$")
_LONGEST, _SHORTEST_NUMBERED, _DAYS = 2000, 15, 31


def remove_stray_signs(reading: SheetReading) -> None:
    records = [record for record in reading.records if record.marks and not record.unfit]
    removed = [*_remove_numbers(records), *_remove_signs(records), *_remove_codes(records)]
    removed += remove_page_footers(records) + _remove_names(records)
    removed += _remove_labels(records) + remove_verdicts(records) + move_references(records)
    move_explanations(records)
    set_aside_notes(records)
    empty_gaps(records)
    coded = [r for r in records if any("`" in x.cell.text for x in (r.text, *r.variants[:1]))]
    if len(coded) < max(3, len(records) / 50):  # few may be quotes, unless they wrap the variants
        coded = [r for r in coded if sum(map(_is_code_span, r.variant_texts)) > 2]
    for record in coded:
        _remove_backticks(record)
    for record in records:
        record.text = _read_markdown(record.text)
        record.variants = [*map(_remove_fence, record.variants)]
        _remove_question_mark(record)
        record.text, *record.variants = map(_trim, (record.text, *record.variants))
    if shown := ", ".join(quote(text) for text in [*dict.fromkeys(map(str.strip, removed))][:3]):
        reading.notes.append(f"Left off stray numbers and signs, such as {shown}.")


def _remove_numbers(records: list[QuestionCells]) -> list[str]:
    """Not the first of a list of statements, and not the ordinal in `1. FC Köln`."""

    def is_label(number: re.Match[str]) -> bool:
        rest = number.string[number.end() : _LONGEST]
        is_listed = re.search(rf"(?<!\d){int(number['number']) + 1} ?[-.):、．]", rest)
        if is_listed or rest[0].islower():
            return False
        if word := number["word"]:
            return len(word) > 2 and find_role(word) is Role.QUESTION
        if (first := rest.split()[0]).istitle() and openers[first] > 2:
            return number["sign"] != ":"
        is_lone = len(found) == 1 and int(number["number"]) <= _DAYS
        is_lone = is_lone and first.lower() not in list_common_words()
        may_be_name = has_ordinals or is_lone or re.match("[A-Z]{2}", rest)
        is_ordinal = number["sign"] == "." and number["gap"] in (" ", "  ", "\xa0") and may_be_name
        return not (is_ordinal or number["sign"] == ":")

    found = [(r, number) for r in records if (number := _NUMBER.match(r.text.cell.text))]
    language = detect_language([r.text.cell.text for r in records]) if found else None
    openers = Counter(r.text.cell.text.partition(" ")[0] for r in (records if found else ()))
    has_ordinals = language not in load_heap_words("without_dotted_ordinals")
    return [_cut(record, number) for record, number in found if is_label(number)]


def _remove_signs(records: list[QuestionCells]) -> list[str]:
    """What is left of a number, Markdown's heading, a kind of question, or the author's star."""
    stars = [(r, star) for r in records if (star := _STAR.match(r.text.cell.text))]
    removed = [_cut(record, star) for record, star in stars if stars[1:]]  # one may be asked about
    removed += _remove_endings(records)
    found = ((r, sign) for r in records if (sign := _SIGN.match(r.text.cell.text)))
    return removed + [
        _cut(r, sign)
        for r, sign in found
        if "\n" in sign.string or not sign.string[sign.end()].islower()
    ]


def _remove_endings(records: list[QuestionCells]) -> list[str]:
    """The kind of a question after it, or a form's `Select one` on its last line."""
    removed = []
    for record in records:
        end = record.text.cell.text[-40:]
        _above, newline, last = end.rpartition("\n")
        if kind := _LAST_KIND.search(end):
            record.text = record.text.part(0, -len(kind[0]))
            removed.append(kind[0])
        elif newline and fold(last) in load_heap_words("prompts"):
            record.text = record.text.part(0, -len(last))
    return removed


def _remove_codes(records: list[QuestionCells]) -> list[str]:
    """`T3` before a question of the category T3."""
    coded = ((r, _CODE.match(r.text.cell.text)) for r in records if r.category.text[-1:].isdigit())
    return [_cut(r, code) for r, code in coded if code and code[1] == r.category.text]


def _remove_names(records: list[QuestionCells]) -> list[str]:
    """`Question:` before one, and `Answer:`, a letter or a blank's number before an open answer."""
    removed = []
    answers = [record.variants[0].cell.text for record in records if len(record.variants) == 1]
    are_lettered = sum(map(bool, map(_LETTER.match, answers))) >= max(5, len(answers) / 3)
    letter = _ANY_LETTER if are_lettered else _LETTER
    for record in records:
        name = _NAME.match(record.text.cell.text)
        if name and names_question(name[1]):
            removed.append(_cut(record, name))
        answer = record.variants[0].cell.text if len(record.variants) == 1 else ""
        if blank := answer.endswith("_" * 8) and _BLANK.search(answer[-_LONGEST:]):
            record.variants = [record.variants[0].part(0, -len(blank[0]))]  # the line of a form
        name = _NAME.match(answer)
        is_named = name and (name[1] == "答" or find_role(name[1]) is Role.ANSWER)
        if label := name if is_named else _ANSWER_SIGN.match(answer) or letter.match(answer):
            record.variants = [record.variants[0].part(label.end())]
            removed.append(label[0])
    return removed


def _cut(record: QuestionCells, beginning: re.Match[str]) -> str:
    record.text = record.text.part(beginning.end())
    return beginning[0]


def _remove_labels(records: list[QuestionCells]) -> list[str]:
    """A bullet, or a variant's own letter, which cannot point at another variant."""
    removed: list[str] = []
    for record in (record for record in records if record.variants[1:]):
        if all(map(_REST_OF_LABEL.match, record.variant_texts)):  # of `a). Lima`
            removed += (text[0] for text in record.variant_texts)
            record.variants = [x.part(1) if x.cell.text else x for x in record.variants]
        removed += _remove_open_labels(record)
        for index, placed in enumerate(record.variants[: len(MARKERS)]):
            if placed.cell.text[:1] in "·•▪.、" and (bullet := _BULLET.match(placed.cell.text)):
                record.variants[index] = placed.part(bullet.end())
            if not (label := _LABEL.match(placed.cell.text)):
                continue
            is_own = record.correct_first or label[label.lastindex or 0].lower() == MARKERS[index]
            uses = sum(label[0].strip() in x.cell.text for x in (record.text, *record.variants))
            if (
                is_own
                and uses == 1
                and not _ANY_LABEL.search(placed.cell.text, label.end(), _LONGEST)
            ):
                record.variants[index] = placed.part(label.end())
                removed.append(label[0])
    return removed


def _remove_open_labels(record: QuestionCells) -> list[str]:
    """Several, each in its own place. `C. Darwin` has an initial, unless A, B and D do too."""
    texts = [placed.cell.text for placed in record.variants]
    own = {
        n: x
        for n, x in enumerate(texts[: len(MARKERS)])
        if x[:1].lower() in (MARKERS[n], f"{n + 1}")
    }
    if len(own) < 2:
        return []
    labels = {n: label for n, text in own.items() if (label := _SERIES_STOP.match(text))}
    if len(labels) < len(record.variant_texts) or not _are_labels([*labels.values()]):
        labels = {n: label for n, text in own.items() if (label := _PLAIN_STOP.match(text))}
    if len(labels) < 2:
        return []
    for index, label in labels.items():
        record.variants[index] = record.variants[index].part(label.end())
    return [label[0] for label in labels.values()]


def _are_labels(series: list[re.Match[str]]) -> bool:
    """Not three names, keys such as `A-dur`, amounts, ordinals or decimals, which are all alike."""
    stops, rests = {label[0][1:] for label in series}, {x.string[x.end() :] for x in series}
    if len(rests) < len(series) or series[0][0][0].islower():
        return False
    if series[0][0][0].isdigit():
        are_long = sum(map(len, rests)) > _SHORTEST_NUMBERED * len(rests)
        return are_long and stops == {". ", " "} and sum("." in x[0] for x in series) > 1
    are_names = len(series) <= USUAL_VARIANTS and all(x.string[x.end()].isupper() for x in series)
    return len(series) > 2 and stops != {"-"} and not are_names


def _remove_question_mark(record: QuestionCells) -> None:
    """In `Lima is in a) Peru b) Chile?`, it ends the question, and not its last variant."""
    *others, last = (record.text, *record.variants)
    is_within = len(others) > 2 and last.place[:2] == record.text.place[:2] and last.cell.span
    if is_within and last.cell.text.endswith("?") and not any("?" in x.cell.text for x in others):
        record.variants[-1] = last.remove_end("?")
        record.variants[-2] = record.variants[-2].remove_end(", or")


def _is_code_span(text: str) -> bool:
    return bool(_CODE_SPAN.pattern.fullmatch(text))


def _remove_backticks(record: QuestionCells) -> None:
    """Code within a line is set in italics, unless the question may be about backticks."""
    cells = [record.text, *record.variants]
    whole = "\n".join(placed.cell.text for placed in cells)
    if "`" not in whole or len(whole) > _LONGEST or _ABOUT_BACKTICKS.search(whole):
        return
    marked = [placed for placed in cells if "`" in placed.cell.text]
    bare = [
        placed._replace(cell=read_markup(placed.cell, [_CODE_SPAN], is_markdown=False))
        for placed in cells
    ]
    is_lone = len(marked) == 1 < len(record.variants) and marked[0] is not record.text
    are_apart = len({x.cell.text for x in bare}) == len({x.cell.text for x in cells})
    if are_apart and not is_lone and not any("`" in x.cell.text for x in bare):
        record.text, *record.variants = bare


def _trim(placed: PlacedCell) -> PlacedCell:
    """A CSV's quotes around a text that has its own, and the rest of a line to write on."""
    text = placed.cell.text
    if text.endswith(('?"', '؟"', '""')) and _REQUOTED.fullmatch(text[:_LONGEST]):
        return placed.part(1, -1)
    line = _LINE.search(text[-_LONGEST:]) if text.endswith("--------") else None
    return placed.part(0, -len(line[0])) if line else placed


def _remove_fence(placed: PlacedCell) -> PlacedCell:
    text = placed.cell.text
    if "\n" not in text and text[:3] + text[-3:] == "`" * 6:
        return placed  # it may be what is asked about
    if "```" not in text or text.count("```") % 2 or len(text) > _LONGEST:
        return placed
    bare = _FENCE.sub("\n", text).strip() or text
    return placed._replace(cell=Cell(bare, oddity=placed.cell.oddity))


def _read_markdown(placed: PlacedCell) -> PlacedCell:
    """Bold words, names in italics, links, rules and the fences around code, within a cell."""
    if len((cell := placed.cell).text) > _LONGEST:
        return placed
    if "```" in cell.text and cell.text.count("```") % 2 == 0:
        cell = _remove_fence(placed).cell
    elif "**" in cell.text and re.search(r"\*\*[^\W\d][^*()\n]*\*\*", cell.text):
        cell = read_markup(cell, choose_markup([], is_markdown=False), is_markdown=False)
    if ("*" in cell.text or "](" in cell.text) and "markdown" not in cell.text.lower():
        cell = read_markup(cell, [_ITALIC, _STRESSED, Markup(_LINK)], is_markdown=False)
    if "</" in cell.text and cell.text.count("<") == 2 and not speaks_of_markup(cell.text):
        cell = read_markup(cell, _TAGGED, is_markdown=False)
    if cell.text.endswith("? *") and cell.text.count("*") == 1:  # a form's required field
        cell = cell.part(0, -1)
    elif cell.text[-1:] == "=" and (rule := _RULE.search(cell.text)):
        cell = cell.part(0, rule.start())
    elif cell.text[:1] == "<" and (wrapped := _WRAPPER.fullmatch(cell.text)):
        cell = cell.part(*wrapped.span(2))
    return placed if cell is placed.cell else placed._replace(cell=cell)
