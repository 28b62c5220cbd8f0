"""Writes question files whose truth is known, with each of their habits drawn on its own.

The habits are those of real files. The first choice of each is the plain one. The questions are
model-written, and many are awkward on purpose.
"""

# ruff: noqa: E501

import csv
import random
import textwrap
from io import StringIO
from pathlib import Path
from typing import NamedTuple

import docx

from tests.workbook.sheets import workbook

# The right answer stands first.
POOL = """\
What is the capital of Peru?|Lima|Quito|La Paz|Bogotá|Sucre
Which bird cannot fly?|Kiwi|Swift|Heron|Barn owl|Rook
Which river flows through Vienna, Bratislava and Budapest on its way to the sea?|The Danube|The Rhine|The Elbe|The Oder|The Po
Who painted "The Night Watch"?|Rembrandt|Vermeer|Frans Hals|Rubens|Van Dyck
Which gas do plants take from the air in daylight?|Carbon dioxide|Oxygen|Nitrogen|Helium|Argon
In which year did the Berlin Wall fall?|1989|1961|1975|1991|2001
What is the largest ocean?|Pacific|Atlantic|Indian|Arctic|Southern
Which instrument has black and white keys?|Piano|Violin|Flute|Harp|Tuba
Why does the Moon seem to change its shape in the course of a month?|We see more or less of its sunlit half|The shadow of the Earth covers a part of it|Clouds hide it, mostly in winter|It turns its dark rocks towards us|It moves away from us
What do bees collect from flowers?|nectar|resin|dew|seeds|bark
Which country has a maple leaf on its flag?|Canada|Lebanon|Cyprus|Mexico|Norway
Who was the first person to reach the South Pole, in December 1911?|Roald Amundsen|Robert Scott|Ernest Shackleton|James Cook|Fridtjof Nansen
Which metal is liquid at room temperature?|Mercury|Tin|Lead|Zinc|Copper
What does a barometer measure?|Air pressure|Wind speed|Rainfall|Humidity|Depth
Which sport is played at Wimbledon?|Tennis|Golf|Cricket|Polo|Rugby
Where do emperor penguins breed?|In Antarctica|In Greenland|In Chile|In Iceland|In Alaska
What is the main ingredient of guacamole?|Avocado|Pea|Spinach|Lime|Cucumber
Which language has the most native speakers in Brazil?|Portuguese|Spanish|French|Guarani|Italian
Who composed the Moonlight Sonata?|Beethoven|Mozart|Chopin|Liszt|Haydn
What happens to water when it freezes in a closed bottle?|It expands.|It shrinks.|It gets heavier.|It turns salty.|Nothing at all.
How many legs has an ant?|6|4|8|10|2
What is 7 - 4?|3|1|2|4|5
How much is 5 - 8?|-3|3|-13|13|0
What is half of 5?|2.5|1.5|2.25|3.5|0.5
Which letter is the symbol of carbon?|C|K|B|A|O
What do lemons hold most of?|Vitamin C|Vitamin A|Vitamin B|Vitamin D|Vitamin K
Who created Harry Potter?|J. K. Rowling|C. S. Lewis|A. A. Milne|E. B. White|B. Potter
A. A. Milne wrote about which bear?|Pooh|Paddington|Baloo|Rupert|Yogi
Which of these is a mammal?|All of the above|Whale|Bat|Otter|Mole
Which call prints a line in Python?|print("hi")|echo "hi";|puts(hi)|cout << hi;|say hi
Which language did Bjarne Stroustrup design?|C++|C#|Java|Go|F#
1984 is a novel by which author?|George Orwell|Aldous Huxley|H. G. Wells|Ray Bradbury|Jules Verne
Which film is the first of its series?|Star Wars: A New Hope|Rocky II|Alien 3|Toy Story 2|Mad Max: Fury Road
How much of the Earth is covered by water?|71%|29%|50%|85%|97%
When does noon begin?|12:00|11:30|13:00|10:45|0:00
Which city is the capital of the USA?|Washington, D.C.|New York|St. Louis|Boston|Los Angeles
"""
UNASKED = """\
The longest river of Africa is:|the Nile|the Congo|the Niger|the Zambezi|the Orange
Name the planet nearest to the Sun.|Mercury|Venus|Mars|Saturn|Neptune
A young frog is called a ______.|tadpole|cub|foal|calf|chick
The currency of Japan is the|yen|won|baht|rupee|peso
Choose the animal that sleeps through the winter|Dormouse|Fox|Hare|Roe deer|Wolf
Sound travels fastest in...|steel|air|water|cork|fog
Author of the Odyssey|Homer|Virgil|Ovid|Plato|Sappho
Spiders have eight legs. Pick their nearest kin.|Scorpions|Beetles|Wasps|Snails|Worms
"""
TRUTHS = ["The Sun is a star.", "Is a whale warm-blooded?", "Oslo lies in Norway."]
ROUNDS = ["Nature", "Around the World", "Odds and Ends"]
# Question, answer, correct answer, explanation, category, the heading of a list of keys, option
WORDS = {
    "en": "Question|Answer|Correct answer|Explanation|Category|Answer key|Option",
    "de": "Frage|Antwort|Richtige Antwort|Erklärung|Kategorie|Lösungen|Option",
    "es": "Pregunta|Respuesta|Respuesta correcta|Explicación|Categoría|Respuestas|Opción",
    "fr": "Question|Réponse|Bonne réponse|Explication|Catégorie|Réponses|Choix",
    "pl": "Pytanie|Odpowiedź|Poprawna odpowiedź|Wyjaśnienie|Kategoria|Odpowiedzi|Opcja",
    "ru": "Вопрос|Ответ|Правильный ответ|Пояснение|Тема|Ответы|Вариант",
    "sw": "Swali|Jibu|Jibu sahihi|Maelezo|Mada|Majibu|Chaguo",  # which deckforge does not know
}
_NAMES = ("Question", "Answer", "Correct", "Why", "Category", "Keys", "Option")
_CONTENT = {
    "language": ["en"] * 8 + [*WORDS],
    "count": [18, 12, 30],
    "variants": [4, 4, 4, 4, 3, 5],
    "unasked": [0, 0, 0.2, 0.2, 0.7],
    "mixed": [""] * 7 + ["truths", "open", "sizes"],
}
TEXT_HABITS = _CONTENT | {
    "file": ["txt", "txt", "docx"],
    "title": [""] * 4 + [
        "Autumn Quiz", "AUTUMN QUIZ\n==========\n", "Name: ________\nDate: ________\n",
        "Autumn Quiz\n\nChoose one answer to each question. You have 20 minutes.\n",
        "Autumn Quiz\nRules:\n1. No phones.\n2. One point for each answer.\n",
    ],
    "round": [""] * 9 + [
        "{name}", "{name}\n", "Round {n}: {name}", "{name}:", "## {name}\n", "{Category}: {name}",
        "Part {n} - {name}\n", "--- {name} ---", "**{name}**",
    ],
    "question": ["{n}. {q}"] * 6 + ["{q}"] * 6 + [
        "{n}) {q}", "{n}.{q}", "{n}.\t{q}", "{n} - {q}", "Q{n}. {q}", "Q{n}: {q}", "Q: {q}",
        "{Question} {n}: {q}", "{Question} {n}\n{q}", "{Question}: {q}", "**{n}. {q}**",
        "{n}\n{q}", "({n}) {q}", "#{n} {q}",
    ],
    "restarts": [False, True],
    "wrapped": [0] * 6 + [48],
    "label": ["{l}) "] * 3 + ["{L}) ", "{L}. "] * 3 + [""] * 4 + [
        "{l}. ", "({l}) ", "{L}: ", "{L} - ", "{l})", "{L}.", "{i}) ", "{i}. ", "- ", "• ",
        "- {L}) ", "{Option} {L}: ", "[{L}] ",
    ],
    "between": ["\n"] * 10 + [" ", "    ", "\t", "pairs"],
    "lead": ["\n"] * 12 + ["\n\n", "\n\n", "\nOptions:\n", " "],
    "gap": ["\n\n"] * 6 + ["\n"] * 3 + ["\n\n\n", "\n----------\n", "\n\n---\n\n", "double"],
    "key": ["{Answer}: {L}"] * 4 + [
        "{Answer}: {l}", "{Correct}: {L}", "{Answer}: {v}", "{Correct}: {label}{v}", "Ans. ({l})",
        "{Answer}: {label}{v}", "ANSWER: {L}", "{Answer} - {L}", "{Answer}: {Option} {L}", "{L}",
        "{v}", "{label}{v}", "{Answer}: {i}", "{Answer}:\n{L}", "**{Answer}:** {L}", "Ans [{l}]",
        "✅ {Correct}: {L}", "The correct answer is {L}.",
        "mark *{label}{v}", "mark {label}{v} *", "mark {label}{v}*", "mark {label}{v} (correct)",
        "mark {label}{v} ✓", "mark **{label}{v}**", "mark {label}**{v}**", "mark +{label}{v}",
        "mark {label}{v} <--", "mark {label}{v} - {Correct}",
        "list {n}. {L}", "list {n}. {label}{v}", "list {n}) {v}", "list {n}-{L}, ",
        "none", "none", "none",
    ],
    "order": ["last"] * 10 + ["apart", "apart", "key first"],
    "extra": [""] * 12 + [
        "{Why}: {why}", "{Why}: {why}", "{Why}:\n{why}", "{why}", "Points: {i}", "Source: {book}",
        "Difficulty: {level}", "Hint: think of {book}", "some {Why}: {why}", "above ID: {id}",
        "above Difficulty: {level}",
    ],
    "end": [""] * 6 + ["Good luck!", "End of the quiz"],
    "slip": [""] * 6 + ["no gap", "skipped number", "no key", "two keys", "no number", "stray gap"],
}  # fmt: skip
TABLE_HABITS = _CONTENT | {
    "file": [",", ",", ";", ";", "\t", "|", "xlsx", "xlsx"],
    "headings": [
        "{Option} {L}", "{Option} {L}", "{Option}{i}", "{L}", "{Answer} {i}", "opt_{l}", "", "", "",
    ],
    "title": [""] * 8 + ["Autumn Quiz"],
    "key": ["{L}"] * 3 + ["{v}"] * 3 + [
        "{l}", "{i}", "{i}", "{z}", "{Option} {L}", "{L}) {v}", "{L}.", "mark *{v}",
        "mark {v} (correct)", "wrong", "wrong", "none", "none",
    ],
    "key heading": ["{Correct}", "{Correct}", "{Answer}", "correct_option", "key"],
    "label": [""] * 6 + ["{L}. ", "{l}) "],
    "packed": [""] * 10 + ["|", "; ", "\n", ", "],
    "order": ["qvk"] * 5 + ["qkv", "qkv", "kqv"],
    "before": [""] * 4 + ["id", "id", "category", "id category", "category level", "code type"],
    "after": [""] * 6 + [
        "why", "level", "points", "category", "hint", "source", "stars", "why source", "points time",
    ],
    "slip": [""] * 6 + ["no key", "two keys", "blank row", "padded", "headings again"],
}  # fmt: skip


class Asked(NamedTuple):
    text: str
    variants: list[str]
    key: int | None  # None where the file shows none, or two


def draw_habits(choices, seed):
    chance = random.Random(seed)
    return {name: chance.choice(its) for name, its in choices.items()}


def draw_questions(habits, seed):
    chance = random.Random(seed)
    asked, unasked = (chance.sample(x := p.splitlines(), len(x)) for p in (POOL, UNASKED))
    truths, questions = TRUTHS[:], []
    for index in range(habits["count"]):
        is_unasked = chance.random() < habits["unasked"] and unasked
        text, right, *wrong = (unasked if is_unasked else asked).pop().split("|")
        odd, size = habits["mixed"] if index % 5 == 3 else "", habits["variants"]
        size = 1 if odd == "open" else size - 1 if odd == "sizes" else size
        variants, key = wrong[: size - 1], int(chance.random() * size)
        variants.insert(key, right)
        if odd == "truths" and truths:
            text, variants, key = truths.pop(), ["True", "False"], 0
        questions.append(Asked(text, variants, key))
    return questions


def _list_fields(habits, number, index, variants=()):
    """What a habit's pattern may name, for the variant with this index."""
    fields = dict(zip(_NAMES, WORDS[habits["language"]].split("|"), strict=True))
    fields |= {"n": number, "l": "abcde"[index], "L": "ABCDE"[index], "i": index + 1, "z": index}
    return fields | {
        "v": variants[index] if variants else "",
        "label": habits["label"].format(**fields),
        "why": f"It was first written down in {1700 + number * 7}, and has held ever since.",
        "book": ["an atlas", "a school book", "the radio", "an old diary"][number * 7 % 4],
        "level": ["easy", "hard", "medium"][number * number // 3 % 3],
        "id": 4000 + number * 13,
    }


def write_text(habits, seed, folder):
    """The file's path, and its questions as they should be read."""
    questions, blocks, listed = draw_questions(habits, seed), [], []
    slipped, per_round, number = 5 + seed % 3, len(questions) // 3, 0
    gap = habits["gap"].replace("double", "\n")
    for index, question in enumerate(questions):
        slip, heading = habits["slip"] if index == slipped else "", ""
        if habits["round"] and index % per_round == 0:
            fields = _list_fields(habits, index // per_round + 1, 0)
            heading = habits["round"].format(name=ROUNDS[index // per_round], **fields) + "\n"
            number = 0 if habits["restarts"] else number
        number += 1 + (slip == "skipped number" and "{n}" in habits["question"])
        block, key, is_keyed = _type_question(habits, question, number, slip)
        questions[index] = question if is_keyed else question._replace(key=None)
        blocks.append(heading + block + ("\n" if slip == "no gap" else gap))
        listed += [key if key.endswith(", ") else f"{key}\n"] * bool(key)
    keys = "\n{Keys}\n".format(**_list_fields(habits, 0, 0)) + "".join(listed).rstrip(", ")
    text = f"{habits['title']}\n{''.join(blocks)}{keys * bool(listed)}\n{habits['end']}".strip("\n")
    text = text.replace("\n", "\n\n") if habits["gap"] == "double" else text
    path = Path(folder, f"heap.{habits['file']}")
    (_save_word if habits["file"] == "docx" else Path.write_bytes)(path, text.encode())
    return path, questions


def _type_question(habits, question, number, slip):
    """Its lines, its entry in a list of keys, and whether it shows just one key."""
    text, variants, key = question
    is_open = len(variants) == 1
    keys = [key, (key + 1) % len(variants)] if slip == "two keys" and not is_open else [key]
    keys = [] if slip == "no key" or habits["key"] == "none" else keys
    way, _, pattern = habits["key"].partition(" ")
    way, pattern = (way, pattern) if way in ("mark", "list") else ("line", habits["key"])
    if is_open:
        way, pattern = ("list", "{n}. {v}") if way == "list" else ("line", "{Answer}: {v}")

    def fill(pattern, index=key, **more):
        return pattern.format(**_list_fields(habits, number, index, variants), **more)

    lines = [
        fill(pattern if way == "mark" and index in keys else "{label}{v}", index)
        for index in range(0 if is_open else len(variants))
    ]
    bullet = habits["label"][:2] if habits["label"][:2] in ("- ", "• ") else ""
    lines = [bullet + line.replace(bullet, "", 1) for line in lines]
    is_lettered = "{l}" in habits["label"].lower()[:4]
    between = habits["between"] if is_lettered else "\n"
    if between == "pairs":
        lines, between = ["\t".join(lines[n : n + 2]) for n in range(0, len(lines), 2)], "\n"
    text = textwrap.fill(text, habits["wrapped"] or 999, break_on_hyphens=False)
    head = text if slip == "no number" else fill(habits["question"], q=text)
    head = head.replace("\n", "**\n**") if head.startswith("**") else head
    lead = habits["lead"] if is_lettered or habits["lead"] != " " else "\n"
    body = lead + between.join(lines) if lines else ""
    body = "\n\n".join(body.rsplit("\n", 1)) if slip == "stray gap" else body
    named = [fill(pattern, index).replace(bullet * ("label" in pattern), "", 1) for index in keys]
    key_lines = "".join(f"\n{each}" for each in named if way == "line")
    if habits["order"] == "key first" and "{Answer}: " in pattern and lead != " ":
        block = head + key_lines + body
    else:
        block = head + body + "\n" * (habits["order"] == "apart" and bool(key_lines)) + key_lines
    extra = fill(habits["extra"], number * 5 % 7 % min(3, len(variants)))
    if extra.startswith("above "):
        block = f"{extra.removeprefix('above ')}\n{block}"
    elif extra and (number % 3 == 0 or not extra.startswith("some ")):
        block += "\n" + extra.removeprefix("some ")
    is_keyed = len(keys) == 1 or (way == "list" and bool(keys))
    return block, named[0] if way == "list" and keys else "", is_keyed


def _save_word(path, content):
    document = docx.Document()
    for line in content.decode().split("\n"):
        paragraph = document.add_paragraph(style="Heading 2" if line.startswith("## ") else None)
        for index, run in enumerate(line.removeprefix("## ").split("**")):
            paragraph.add_run(run).bold = bool(index % 2) or None
    document.save(path)


def write_table(habits, seed, folder):
    """The file's path, and its questions as they should be read."""
    questions, slipped = draw_questions(habits, seed), 5 + seed % 3
    cells = [
        _list_cells(habits, question, index + 1, habits["slip"] if index == slipped else "")
        for index, question in enumerate(questions)
    ]
    rows = [[value for _heading, value in row] for row in cells]
    headings = [[heading for heading, _value in cells[0]]] * bool(habits["headings"])
    is_slipped = habits["slip"] in ("no key", "two keys")
    for index, question in enumerate(questions):
        is_two = habits["slip"] == "two keys"
        is_spared = is_two and (habits["key"] == "wrong" or len(question.variants) == 1)
        if habits["key"] == "none" or (index == slipped and is_slipped and not is_spared):
            questions[index] = question._replace(key=None)
    rows[slipped:slipped] = {"blank row": [[]], "headings again": headings}.get(habits["slip"], [])
    rows = [[habits["title"]]] * bool(habits["title"]) + headings + rows
    if habits["slip"] == "padded":
        rows = [[f" {value}" for value in row] + [""] for row in rows]
    if habits["file"] == "xlsx":
        rows = [[int(x) if x.isdecimal() else x or None for x in row] for row in rows]
        return workbook(rows, path=Path(folder, "heap.xlsx")), questions
    csv.writer(text := StringIO(), delimiter=habits["file"]).writerows(rows)
    (path := Path(folder, "heap.csv")).write_bytes(text.getvalue().encode())
    return path, questions


def _list_cells(habits, question, number, slip):
    """Each with its column's heading."""
    text, variants, key = question
    way, width, is_open = habits["key"], habits["variants"], len(variants) == 1
    keys = [key, (key + 1) % len(variants)] if slip == "two keys" and not is_open else [key]
    keys = [] if slip == "no key" or way == "none" else keys

    def fill(pattern, index=key):
        return pattern.format(**_list_fields(habits, number, index, variants * 5))

    pattern = way.removeprefix("mark ") if way.startswith("mark") else "{v}"
    texts = [fill("{label}" + (pattern if n in keys else "{v}"), n) for n in range(len(variants))]
    headings = [fill(habits["headings"], index) for index in range(width)]
    named = ", ".join(fill("{v}" if is_open else way, index) for index in keys)
    key_cells = [(fill(habits["key heading"]), named)] * ("{" in way and pattern == "{v}")
    if way == "wrong":
        texts, headings = (
            variants[:key] + variants[key + 1 :],
            ["Wrong 1", "Wrong 2", "Wrong 3", "Wrong 4"],
        )
        key_cells, width = [(fill("{Correct}"), variants[key] * bool(keys))], width - 1
    elif is_open:
        texts = variants * (pattern != "{v}" and bool(keys))
    variant_cells = [*zip(headings[:width], [*texts, *[""] * width], strict=False)]
    if habits["packed"] and way != "wrong":
        variant_cells = [("Options", habits["packed"].join(texts))]
    parts = {"q": [(fill("{Question}"), text)], "v": variant_cells, "k": key_cells}
    extras = {
        "id": ("id", str(number)),
        "code": ("code", f"Q{number:03}"),
        "type": ("type", "mcq"),
        "category": (fill("{Category}"), ROUNDS[number * 3 // (habits["count"] + 1)]),
        "level": ("difficulty", fill("{level}")),
        "stars": ("level", str(1 + number * number // 3 % 4)),
        "points": ("points", str(10 + number % 3 * 10)),
        "time": ("time", "30"),
        "why": (fill("{Why}"), fill("{why}")),
        "hint": ("hint", fill("Think of {book}, page {n}")),
        "source": ("source", fill("https://example.org/{id}")),
    }
    before, after = (
        [extras[name] for name in habits[side].split()] for side in ("before", "after")
    )
    after = [cell for cell in after if cell not in before]
    return [*before, *(cell for part in habits["order"] for cell in parts[part]), *after]
