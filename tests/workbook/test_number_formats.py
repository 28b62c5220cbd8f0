"""Each text is what LibreOffice shows, less its padding. A comment marks where we follow Excel."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckforge.workbook.formats.number_formats import Region, format_number
from deckforge.workbook.grid import Number

NOVEMBER_9 = 32821.75  # 1989, at six in the evening
ACCOUNTING = r'_-* #,##0.00\ "Kč"_-;\-* #,##0.00\ "Kč"_-;_-* "-"??\ "Kč"_-;_-@_-'


@pytest.mark.parametrize(
    ("value", "pattern", "text"),
    [
        (1 / 3, "General", "0.333333333"),  # Excel
        (
            1.5e15,
            "General",
            "1.5E+15",
        ),  # Excel
        (0.00001234, "General", "0.00001234"),
        (-7, 'General" m"', "-7 m"),
        (2.675, "0.00", "2.68"),
        (9.999, "0.00", "10.00"),
        (-0.3, "0", "0"),
        (3, "#.##", "3"),
        (0.5, "#.00", ".50"),
        (3, "0.", "3."),  # Excel
        (1968, r"00\.00", "19.68"),
        (-1234.567, "#,##0.00_);(#,##0.00)", "(1,234.57)"),
        (1234567, '0.0,,"M"', "1.2M"),
        (1234.5, r"#,##0.00\ [$€-407]", "1,234.50 €"),
        (-7, ACCOUNTING, "-7.00 Kč"),
        (0, ACCOUNTING, "- Kč"),
        (-7, '0" AD";0" BC"', "7 BC"),
        (3, '[=1]0" rok";[<5]0" roky";0" let"', "3 roky"),
        (1968, '[=1]0" rok";[<5]0" roky";0" let"', "1968 let"),
        (5551234567, "[<=9999999]###-####;(###) ###-####", "(555) 123-4567"),
        (1 / 3, "[Blue]0.0%", "33.3%"),
        (9.999, "0.0E+0", "1.0E+1"),
        (0.00001234, "##0.0E+0", "12.3E-6"),
        (3.14159, "# ??/??", "3 14/99"),
        (9.999, "# ?/?", "10"),
        (2.675, "?/?", "8/3"),
        (-0.3, "# ?/4", "-1/4"),
        (NOVEMBER_9, "d.m.yyyy", "9.11.1989"),
        (NOVEMBER_9, "ddd dd-mmm-yy", "Thu 09-Nov-89"),
        (NOVEMBER_9, "mm/dd h:mm AM/PM", "11/09 6:00 PM"),
        (1.0625, "[h]:mm", "25:30"),
        (83.456 / 86400, "m:ss.00", "1:23.46"),
        (59.7 / 86400, "mm:ss", "01:00"),  # Excel
        (NOVEMBER_9, r"[$-405]d\.\ mmmm\ yyyy;@", "9. listopadu 1989"),
        (NOVEMBER_9, "[$-405]mmmm yyyy", "listopad 1989"),
        (NOVEMBER_9, "[$-de-DE]dddd", "Donnerstag"),  # Excel
        (-1, "d.m.yyyy", "########"),  # Excel
        (1e9, "d.m.yyyy", "########"),  # Excel
    ],
)
def test_a_number_is_shown_by_its_format(value, pattern, text):
    assert format_number(Number(value, pattern)) == text


def test_a_region_changes_separators_but_not_what_the_format_spells_out():
    german = Region("de", decimal=",", thousands=".")
    assert format_number(Number(1234.5, '#,##0.00" v1.2"'), german) == "1.234,50 v1.2"


PIECES = [*'0#?.,%/;"\\_*[]@ dmyhsE+-$1', "General", "AM/PM", "[h]", "[<5]", "[$-405]", "[$-F800]"]


@given(st.floats(), st.lists(st.sampled_from(PIECES), max_size=12), st.booleans())
def test_any_format_shows_any_number_as_trimmed_text(value, pieces, from_1904):
    text = format_number(Number(value, "".join(pieces), from_1904))
    assert text == text.strip()
