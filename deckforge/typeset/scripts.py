"""What differs between writing systems: direction, line spacing and the fonts that suit them."""

import re
import unicodedata

RIGHT_TO_LEFT_LANGUAGES = {"ar", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi"}
RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
WITHOUT_SPACES = "\u2e80-\u30ff\u31f0-\u9fff\uf900-\ufaff\uff00-\uff9f\U00020000-\U0003ffff"

LEADING = 1.2  # below it, Ž meets the ķ of the line above
_TALL_LEADING = 1.45

# Noto's name first, then those that come with Windows and macOS. One Han character is drawn
# differently in each of these countries, so the deck's language decides.
_HAN_FAMILIES = {
    "ja": ("Noto Sans CJK JP", "Noto Sans JP", "Yu Gothic", "Meiryo", "Hiragino Sans"),
    "ko": ("Noto Sans CJK KR", "Noto Sans KR", "Malgun Gothic", "Apple SD Gothic Neo"),
    "zh": ("Noto Sans CJK SC", "Noto Sans SC", "Microsoft YaHei", "PingFang SC", "Heiti SC"),
}
_HAN_LANGUAGES = {"HIRAGANA": "ja", "KATAKANA": "ja", "KATAKANA-HIRAGANA": "ja", "HANGUL": "ko"}
_BROAD_FAMILIES = ("Noto Sans", "Segoe UI", "Arial", "Nirmala UI", "DejaVu Sans")


def has_joined_letters(text: str) -> bool:
    """Arabic, and the scripts of India and South-East Asia."""
    return not text.isascii() and bool(re.search("[\u0600-\u109f\u1780-\u18af]", text))


def leading_for(text: str, usual: float = LEADING) -> float:
    """Joined scripts stack dots and vowels above and below the line."""
    return max(usual, _TALL_LEADING) if has_joined_letters(text) else usual


def families_for(character: str, language: str) -> tuple[str, ...]:
    """The font families that suit the character, best first."""
    script = unicodedata.name(character, "").partition(" ")[0]
    if script in _HAN_LANGUAGES or re.match(f"[{WITHOUT_SPACES}]", character):
        own = language if language in _HAN_FAMILIES else "zh"
        return _HAN_FAMILIES[_HAN_LANGUAGES.get(script, own)]
    if script in ("LATIN", "GREEK", "CYRILLIC", "COMBINING", "MODIFIER"):
        return _BROAD_FAMILIES
    if unicodedata.category(character) == "Sm" or script == "MATHEMATICAL":
        return ("Noto Sans Math", *_BROAD_FAMILIES)
    if unicodedata.category(character) == "So":
        first = "Noto Emoji" if character >= "\U0001f300" else "Noto Sans Symbols 2"
        return (first, "Noto Sans Symbols2", "Noto Sans Symbols", *_BROAD_FAMILIES)
    if character.isalpha() or has_joined_letters(character) or script == "HEBREW":
        return (f"Noto Sans {script.partition('-')[0].title()}", *_BROAD_FAMILIES)
    return _BROAD_FAMILIES
