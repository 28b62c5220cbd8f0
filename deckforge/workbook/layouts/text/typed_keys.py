"""Keys that share a line with something else: `Who? Answer: Bo`, or `b) Lima, because…`."""

import re
from difflib import SequenceMatcher

from deckforge.catalog.languages import find_truth
from deckforge.model.draft import Entry, Unfit
from deckforge.model.text import fold, quote
from deckforge.workbook.grid import Cell, cut_out
from deckforge.workbook.headings import MARKERS, Role
from deckforge.workbook.layouts.labels import CHECKS, format_key, read_label
from deckforge.workbook.layouts.question_cells import PlacedCell, QuestionCells
from deckforge.workbook.layouts.text.passages import LETTER, UNCLEAR, Passage
from deckforge.workbook.layouts.text.text_lines import Line, asks, find_role

_TICK = re.compile(rf"[{CHECKS}]\ufe0f?\s*(?=\S)")
_LONGEST = 2000
_REMARK = re.compile(
    r"(?:(?<=[\s?？。])|(?<=[!-'*-Z^-~])(?=[参參正答]))"
    r"(?=([(\[【]?([^\W\d]{2,20}(?: [^\W\d]{2,20})?|[AR]) ?[:：】] *)\S)"
)
_ANSWER = re.compile(r"(?<=\?)\s*(?:(?:[-–—=]{1,2}>?|→|\t|[.…]{3,}+)\s*(.+)|\((.+)\)|\[(.+)\])$")
_PLAIN_ANSWER = re.compile(
    r"(?<=\?) +([^?]{0,60}[^?.!:…)\s])$"
)  # a sentence would be an instruction
_BRACKETED_LETTERS = re.compile(
    r"[(（\[【]\s*([A-H]{1,6}|[a-h])\s*[)）\]】]|(?<![^\W_])_+ ?([A-H]{1,6}) ?_+(?!\w)"
    r"|(?<=[?？。:：)）.])\s*(?<!\w\.)([A-H]{1,6})$|(?<=[\u4e00-\u9fff])(?<!生素)([A-H]{1,6})$"
)
_LETTER_FIRST = re.compile(
    r"(?:[^\W\d]{5,12} (?=\(?[A-H]\b))?\(?([a-hA-H])"
    r"(?:[.):\]]+|\s[-–—(]|\t|\s\s|\s(?=[A-Z]{3}:))[-–—:.\s]*(.*)",
    re.DOTALL,
)
_LETTERS_THEN_SENTENCE = re.compile(
    r"([A-H](?:, ?[A-H])*+)\s(?=[A-Z]\w++(?<!AND)(?<!OR)(?:\s++\S++){5})"
)
_FURTHER_LETTER = re.compile(r"(?:^|\s)\(?[a-hA-H]\)|\s[B-H]\.\s|^(?:\w{1,3} |[,&] ?)?[A-Ha-h]\W*$")
_JOINING = re.compile(r"(?i).*[.,;&+/)]|and|or|also|as|und|et|[aeiyи]")
_STATED_LETTER = re.compile(r"(?i:answer is) \(?([A-H])\b")
_TEXT_THEN_LETTER = re.compile(r"(.+) \((?:[^\W\d]{5,12} )?([a-hA-H])\)")
_TOPIC_THEN_LETTER = re.compile(r"((?!Option)[^\W\d]{3}[^\t]*)\t([a-hA-H])(?:\t[^\t]{3,})*")
_SEVERAL_LETTERS = re.compile(
    r"[A-H]{2,6}|[A-Ha-h](?:(?:, ?| |,? [^\W\d]{1,3} | ?& ?)[A-Ha-h])+(?: \w{3,}){0,2}\.?"
)
_LAST_LETTER = re.compile(r"(?<=\S)(?:(?: *\t| {3})\s*+|(?<!\b[A-H])[,;|])([A-H])$")  # not `A,B`
_REPEATED_LABEL = re.compile(r"\s\[([a-hA-H])\]$")
_NAMED_LETTER = re.compile(r"(?i)(?:lett?(?:er|ra|re|era)|litera|buchstabe) \(?([a-h])\)?\.?")
_TAGS = re.compile(r"(?:[\[【][^\]】]{1,20}[\]】] ?)*")
_EMPTY_GAP = re.compile(r"[(（]\s*[)）]")
_REASON = re.compile(r"[.:] | [-–—] | (?=\([^()]*\)\.?$)")
_AFTER_VERDICT = re.compile(rf"{_REASON.pattern}|[,;] ")
_LETTERED = re.compile(r"\(?(?:[a-e][.)]|[A-E]\))\s+(?=\S)")
_FIELD = re.compile(r"[A-Z]{3}:")  # test banks go on with `PTS: 1  DIF: Easy`
_ACCEPTED = re.compile(r" [(\[]((?:[^\W\d]+ )?[^\W\d]+):? ([^()\[\]]+)[)\]]\.?$")
_NEEDED_PART = re.compile(r"(?<!\w)(#)[^#\s][^#]*(#)(?!\w)")  # for a trivia bot: Konrad #Zuse#
_FEWEST_EXPLAINING = 6  # words


def take_keys_from_lines(passages: list[Passage]) -> None:
    initialled = sum(p.is_bare and " A: " in p.text.cell.text for p in passages)
    for passage in passages:
        passage.is_labelled |= initialled >= max(5, 0.7 * len(passages))
        if not passage.keys and passage.lettered:
            _take_named_key(passage, passage.lettered[-1])
        if not passage.keys:
            _take_named_key(passage, None)
        if passage.keys:
            _take_remarks(passage)
    _take_unparted_explanations([p for p in passages if len(p.keys) == 1 and p.lettered])
    _remove_letters([p for p in passages if p.keys and not (p.has_variants or p.loose)])
    unkeyed = [p for p in passages if not p.keys and len(p.text.cell.text) < _LONGEST]
    choices = [passage for passage in unkeyed if passage.has_variants]
    _join_question_lines(choices)
    _take_bracketed_letters(choices)
    _take_repeated_labels([passage for passage in choices if not passage.keys])
    _take_last_letters(
        [passage for passage in unkeyed if passage.has_variants and not passage.keys]
    )
    _remove_empty_gaps(passages)
    _take_tails([p for p in unkeyed if p.is_bare], len(passages))


def find_remark(text: str, *roles: Role) -> re.Match[str] | None:
    """The first `Answer:` or the like within a text. Group 1 is that label."""
    found = _REMARK.finditer(text[:_LONGEST])
    return next((each for each in found if find_role(each[2]) in roles), None)


def _take_named_key(passage: Passage, variant: Line | None) -> None:
    """`Who? Answer: Bo`, or `Q: Who? A: Bo`."""
    line = variant.whole if variant else passage.text
    text = line.cell.text
    for found in _REMARK.finditer(text) if len(text) < _LONGEST else ():
        is_asked = passage.has_variants or passage.is_opened or "?" in text[: found.start()]
        is_named = is_asked and find_role(found[2]) in (Role.ANSWER, Role.CORRECT)
        if is_named or (len(found[2]) == 1 and passage.is_labelled and passage.is_bare):
            end = len(text) - (found[1][0] in "([" and text[-1] in ")]")
            if passage.lettered and not (variant or LETTER.fullmatch(text, found.end(1), end)):
                return  # `Choose the right answer: who…`
            passage.keys.append(line._replace(cell=line.cell.part(found.end(1), end)))
            if variant:
                variant.cell = line.part(0, found.start()).remove_end(" -", " –").cell
            else:
                passage.text = line._replace(cell=line.cell.part(0, found.start()))
                if len(passage.loose) == 1 and not passage.has_variants:  # below its answer
                    passage.unfit = Unfit("unclear", quote(passage.loose[0].cell.text, 40))
            return


def _take_remarks(passage: Passage) -> None:
    """`Bo. Explanation: …` and `Bo (also accept Robert)`."""
    cell, place = passage.keys[-1]
    if found := _TICK.match(cell.text):
        cell = cell.part(found.end())
    if found := find_remark(cell.text, Role.EXPLANATION):
        passage.details.setdefault("explanation", Entry(cell.text[found.end(1) :], place))
        cell = cell.part(0, found.start())
    if not passage.has_variants and len(cell.text) < _LONGEST:
        if (found := _ACCEPTED.search(cell.text)) and (words := _count_accepting(found[1])):
            others = found[0].strip(" ([]).").split(maxsplit=words)[-1]
            passage.details.setdefault("accepted", Entry(others, place))
            cell = cell.part(0, found.start())
        if found := _NEEDED_PART.search(cell.text):
            cell = cut_out(cell, [found.span(1), found.span(2)])
    passage.keys[-1] = PlacedCell(cell, place)


def _take_unparted_explanations(passages: list[Passage]) -> None:
    """`Answer: B It lies on the coast.` In one question alone, `A` may begin a sentence."""
    found = {p: x for p in passages if (x := _LETTERS_THEN_SENTENCE.match(p.keys[0].cell.text))}
    found = {p: x for p, x in found.items() if not _may_quote_variant(p, x)}
    if len(found) >= max(5, 0.7 * len(passages)) and len({x[1] for x in found.values()}) > 2:
        for passage, letters in found.items():
            key = passage.keys[0]
            passage.details.setdefault("explanation", key.part(letters.end()).entry())
            passage.keys[0] = key.part(0, letters.end(1))


def _may_quote_variant(passage: Passage, letters: re.Match[str]) -> bool:
    """As `A Roman general, since…` does, where the general is variant C."""
    sentence = letters.string[letters.end() : _LONGEST].casefold()
    for line in passage.lettered:
        text = line.text[label.end :].strip() if (label := read_label(line.text)) else line.text
        is_own = line.letter == MARKERS.index(letters[1][0].lower())
        if text.startswith(f"{letters[1]} ") or (
            not is_own and sentence.startswith(text.casefold())
        ):
            return True
    return False


def _remove_letters(passages: list[Passage]) -> None:
    """`Answer: c) Lima`, where the variants have been left out."""
    lettered = {p: found for p in passages if (found := _LETTERED.match(p.keys[0].cell.text))}
    for passage, found in lettered.items() if len(lettered) > max(2, 0.8 * len(passages)) else ():
        passage.keys[0] = passage.keys[0]._replace(cell=passage.keys[0].cell.part(found.end()))


def _count_accepting(phrase: str) -> int:
    """How many of its first words say `accept` or `also accept`."""
    words = phrase.split()
    return next(
        (n for n in (2, 1) if find_role(" ".join(words[:n])) is Role.ACCEPTED and n <= len(words)),
        0,
    )


def _join_question_lines(passages: list[Passage]) -> None:
    """Before keys are sought in a question, since one may stand on its second line."""
    wrapped = [p for p in passages if p.lettered and p.loose]
    for passage in wrapped:
        if passage is passages[0] and not passage.is_opened and len(wrapped) < 3:
            continue  # its first line may be a title
        passage.extend(passage.loose)
        passage.loose = []


def _take_bracketed_letters(passages: list[Passage]) -> None:
    """`Lima is in ( B ).`, where nearly every question has one such gap filled."""
    gaps = {p: [*_BRACKETED_LETTERS.finditer(p.text.cell.text)] for p in passages}
    filled = {p: found[0] for p, found in gaps.items() if len(found) == 1 and p.lettered}
    if len(filled) < max(3, 0.8 * len(passages)) or len({*map(_strip_gap, filled.values())}) < 2:
        return
    # In a few questions, a gap at the start is the subject that is asked for.
    leading = {p for p, gap in filled.items() if _TAGS.fullmatch(gap.string, 0, gap.start())}
    leading = leading if len(leading) * 2 > len(filled) else set()
    for passage, gap in filled.items():
        cell, place = passage.text
        letters = gap.span(gap.lastindex or 0)
        passage.keys.append(PlacedCell(cell.part(*letters), place))
        is_outside = passage in leading or gap.end() == len(cell.text)
        passage.text = PlacedCell(cut_out(cell, [gap.span() if is_outside else letters]), place)


def _take_repeated_labels(passages: list[Passage]) -> None:
    """`b) Lima [b]`, on just one variant of several questions."""
    found = {
        passage: [
            (line, end)
            for line in passage.lettered
            if (end := _REPEATED_LABEL.search(line.text[-5:])) and line.text[7:]
        ]
        for passage in passages
    }
    lone = [(passage, *its[0]) for passage, its in found.items() if len(its) == 1]
    own = [(p, line, end) for p, line, end in lone if MARKERS[line.letter or 0] == end[1].lower()]
    for passage, line, end in own if len(own) >= max(3, 0.8 * len(lone)) else ():
        passage.keys.append(line.whole.part(len(line.text) - 2, -1))
        line.cell = line.cell.part(0, -len(end[0]))


def _take_last_letters(passages: list[Passage]) -> None:
    """A letter far right of the last variant, or after a separator, in nearly every question."""
    lasts = {p: p.lettered[-1].whole if p.lettered else p.text for p in passages if not p.listed}
    ends = {p: _LAST_LETTER.search(last.cell.text[:_LONGEST]) for p, last in lasts.items()}
    letters = {p: end for p, end in ends.items() if end and end.start() > len("d)")}
    if len(letters) < max(3, 0.8 * len(passages)) or len({x[1] for x in letters.values()}) < 2:
        return
    for passage, end in letters.items():
        passage.keys.append(lasts[passage].part(end.start(1)))
        rest = lasts[passage].part(0, end.start())
        if passage.lettered:
            passage.lettered[-1].cell = rest.cell
        else:
            passage.text = rest


def _remove_empty_gaps(passages: list[Passage]) -> None:
    """`(  )` before each question is where a pupil writes the letter."""
    gaps = {p: gap for p in passages if (gap := _EMPTY_GAP.match(p.text.cell.text))}
    for passage, gap in gaps.items() if len(gaps) * 2 > max(len(passages), 4) else ():
        passage.text = passage.text._replace(cell=passage.text.cell.part(gap.end()))


def _strip_gap(gap: re.Match[str]) -> str:
    return gap[gap.lastindex or 0]


def _take_tails(passages: list[Passage], count: int) -> None:
    """Where most questions end so: `Who? – Bo`, `Who? (Bo)`, `Who? Bo`, or in bold."""
    tails = {p: tail for p in passages if not p.loose and (tail := _find_tail(p.text.cell))}
    # The questions may stand once without their answers, and once with them.
    asked = {p.text.cell.part(0, start).text for p, (start, _span) in tails.items()}
    count -= sum(passage.text.cell.text in asked for passage in passages)
    plain = {p: found for p in passages if (found := _PLAIN_ANSWER.search(p.text.cell.text))}
    if len(tails) * 2 <= count and len(plain) >= max(5, count / 2):
        tails = {p: (found.start(), found.span(1)) for p, found in plain.items()} | tails
    # `(2 points)` comes again and again; answers do not.
    texts = (p.text.cell.text[start:] for p, (start, _span) in tails.items())
    if len({re.sub(r"\d+(?= \w)", "", text) for text in texts}) * 2 <= count:
        return
    for passage in passages:
        if passage.loose:
            passage.unfit = UNCLEAR
        elif passage in tails:
            (cell, place), (start, span) = passage.text, tails[passage]
            passage.keys.append(PlacedCell(cell.part(*span), place))
            passage.text = PlacedCell(cell.part(0, start), place)
            _take_remarks(passage)


def _find_tail(cell: Cell) -> tuple[int, tuple[int, int]] | None:
    """Where the question ends, and the span of the answer after it."""
    if found := _ANSWER.search(cell.text):
        return found.start(), found.span(found.lastindex or 0)
    last = cell.spans[-1] if cell.spans else None
    if last and last.bold and last.end == len(cell.text):
        question = cell.part(0, last.start)
        if (question.text.endswith(".") or asks(question.text)) and "?" not in cell.text[
            last.start :
        ]:
            return last.start, (last.start, last.end)
    return None


def reduce_to_letter(record: QuestionCells) -> None:
    """Of `b) Lima, because…` the letter is the key, unless the words speak for another variant."""
    labels = [read_label(variant.cell.text) for variant in record.variants]
    texts = [
        fold(variant.cell.text[label.end if label else 0 :])
        for variant, label in zip(record.variants, labels, strict=True)
    ]
    if texts[1:] and record.keys[1:]:
        _take_solution(record, texts)
    if len(texts) < 2 or len(record.keys) != 1 or fold((key := record.keys[0]).text) in texts:
        return
    if plain := _respell(key.text):
        record.keys = [key._replace(text=plain)]
    elif all(labels) and (found := _LETTER_FIRST.fullmatch(key.text[:_LONGEST])):
        _cut_off_words(record, texts, MARKERS.index(found[1].lower()), found[2])
    elif all(labels) and (later := _find_later_letter(key.text, texts)):
        record.keys = [key._replace(text=later)]
    else:
        _cut_off_reason(record, texts)


def _respell(key: str) -> str | None:
    """`b;`, `letter b` and `a and c`."""
    if re.fullmatch("[0-9a-hA-H](?:[;,]| 🗳\ufe0f?)", key):
        return key[0]
    if spelt := _NAMED_LETTER.fullmatch(key):
        return spelt[1]
    if _SEVERAL_LETTERS.fullmatch(key):
        return ", ".join(re.findall(r"\b[A-Ha-h]\b", key) or key)
    return None


def _cut_off_words(record: QuestionCells, variants: list[str], letter: int, rest: str) -> None:
    """Those after the key's letter."""
    key, letters = record.keys[0], record.letters or range(len(variants))
    if letter not in letters:
        return
    agrees = _compare(rest, variants, letters.index(letter))
    # A table's next column has points, or a reason, which may speak of the other letters.
    is_reason = agrees is False and rest.count(" ") > _FEWEST_EXPLAINING
    if (agrees is None or is_reason) and key.text[1] == "\t":
        own = variants[letters.index(letter)]
        agrees = not any(f"{fold(rest)} ".startswith(f"{x} ") for x in variants if x != own)
    if agrees is False:
        record.unfit = record.unfit or Unfit("unclear", quote(key.text, 40))
    elif agrees:
        record.keys = [key._replace(text=format_key([letter]))]
        if len(fold(rest).split()) >= len(variants[letters.index(letter)].split()) + 4:
            record.details.setdefault("explanation", key._replace(text=rest, span=None))


def _take_solution(record: QuestionCells, variants: list[str]) -> None:
    """Below `Answer: b`, a long `Solution:` that names no variant explains."""
    key, solution = record.keys[:2]
    is_key = _LETTER_FIRST.fullmatch(solution.text) or fold(solution.text) in variants
    is_long = solution.text.count(" ") > max(_FEWEST_EXPLAINING, key.text.count(" "))
    stated = _STATED_LETTER.search(solution.text[:_LONGEST])
    if is_long and not is_key and not (stated and stated[1] not in key.text.upper().split()):
        record.details.setdefault("explanation", record.keys.pop(1))


def _find_later_letter(key: str, variants: list[str]) -> str | None:
    """Of `Lima (b)`, or of a table's row that has the question's topic before its key."""
    if found := _TEXT_THEN_LETTER.fullmatch(key[:_LONGEST]):
        own = variants[MARKERS.index(found[2].lower()) :][:1]
        return f"{found[2]})" if own == [fold(found[1])] else None
    found = _TOPIC_THEN_LETTER.fullmatch(key[:_LONGEST])
    is_named = found and any(f" {text} " in f" {fold(found[1])} " for text in variants)
    return f"{found[2]})" if found and not is_named else None


def _cut_off_reason(record: QuestionCells, variants: list[str]) -> None:
    """`Lima. It has been so since 1535` names a variant, and explains. `Lima - Quito` does not."""
    key, is_verdict = record.keys[0], find_truth(variants) is not None
    breaks = (_AFTER_VERDICT if is_verdict else _REASON).finditer(key.text[:300])
    cuts = [cut for cut in breaks if fold(key.text[: cut.start()]) in variants]
    if len(cuts) != 1:
        return
    named, rest = fold(key.text[: cuts[0].start()]), key.text[cuts[0].end() :]
    words = re.sub(r"^(?:or|and) ", "", fold(rest))
    names_another = any(f"{words} ".startswith(f"{x} ") for x in variants if x and x != named)
    names_another |= is_verdict and fold(rest.partition(",")[0]) == named  # `True, True, False`
    if variants.count(named) == 1 and (is_verdict or rest.count(" ") > 2) and not names_another:
        index = variants.index(named)
        letter = record.letters[index] if record.letters else index
        record.keys = [key._replace(text=format_key([letter]))]
        record.details.setdefault("explanation", key._replace(text=rest, span=None))


def _is_mentioned(letter: re.Match[str], own: str) -> bool:
    """Within a sentence of an explanation, and not as in `b) Lima and c) Quito`."""
    before = letter.string[: letter.start()].split()
    is_far = len(before) >= len(own.split()) + _FEWEST_EXPLAINING
    return is_far and not _JOINING.fullmatch(before[-1])


def _compare(rest: str, variants: list[str], named: int) -> bool | None:
    """True if the words repeat that variant or explain it, False if they name another one."""
    words, own, others = fold(rest), variants[named], variants[:named] + variants[named + 1 :]
    if not words or _FIELD.match(rest) or words == own:
        return None if rest and words in others else True
    if (further := _FURTHER_LETTER.search(rest[:200])) and not _is_mentioned(further, own):
        return False
    scores = [SequenceMatcher(None, x[:80], words[: len(x)][:80]).ratio() for x in (own, *others)]
    if len(words.split()) >= len(own.split()) + _FEWEST_EXPLAINING:
        return scores[0] == max(scores) or max(scores) < 0.9
    if any(
        f" {text} " in f" {words} " and f" {text} " not in f" {own} " for text in others if text
    ):
        return False
    if f" {own} " in f" {words} ":
        return True
    if max(scores) >= 0.7:
        return scores[0] > max(scores[1:])
    return None
