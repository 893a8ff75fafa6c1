"""The length that a record states, in a tag or in words."""

import re
from typing import NamedTuple

import chess

from matein.engine.mate.options import MAX_MATE
from matein.puzzles.patterns import pattern
from matein.puzzles.record import InvalidRecord, quoted

NUMBER_WORDS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty",
    "einem zwei drei vier fünf sechs sieben acht neun zehn",
    "un deux trois quatre cinq six sept huit neuf dix",
    "uno dos tres cuatro cinco seis siete ocho nueve diez",
    "una due tre quattro cinque sei sette otto nove dieci",
    "één twee drie vier vijf zes zeven acht negen tien",
)
NUMBERS = {word: number for words in NUMBER_WORDS for number, word in enumerate(words.split(), 1)}
SHORT = pattern(r"(?:[#‡≠M]\s?(-?\d{1,9})|(\d{1,9})\s?[#‡≠])(?:[\s*v√!?.]|\((?:\d+\+\d+|set)\))*")
OTHER_SHORT = pattern(r"(?i)(?<![\w#'’])(?:ser-?)?(?:h|s|r|hs|ser-?)[#=‡]\d+")
IN_WORDS = pattern(
    r"""(?:\b(?P<side>white|black)\W+(?:(?:to|can|will|is|gets|moves?|plays?|and|forces?|gives?|has|a)\W+){0,4})?
    (?P<denied>\b(?:no|not|kein|sans|sin)\W+(?:(?:a|forced)\W+){0,2})?
    (?:(?P<other>\b(?:help|self|sui|reflex|stale|hilfs|selbst))[ -]?|\b(?:check|schach|jaque)?)
    (?:mat(?:e|es|ed|t|to|ing)?|мат)[\s_-]*(?:in|en|em|w|в)[\s_-]*
    (?:(?P<digits>\d{1,4})|(?P<word>[^\W\d]+))(?![^\W_])
    (?P<range>(?:[-–/]|\s?(?:or|to|and|&)\s)(?:\d\d?\b(?!\.)|two|three|four|five|more)|,\s?\d\b(?!\.)|\+)?
    | \b(?P<count>\w+)[ -]?(?:mover\b|move\ (?:check)?mate\b|züger\b)""",
    re.VERBOSE,
)
CLUES = pattern("mat|move|мат|züger|[hsr-][#=‡]")
UNSTATED = {"", "?", "-"}
PLAYERS = ("White", "Black")
NOT_STATEMENTS = {"FEN", "Themes", "Opening", "OpeningTags", "Site", "GameUrl"}


class Stated(NamedTuple):
    length: int
    winner: chess.Color | None = None
    """Who mates, if that is said."""

    def for_side(self, turn: chess.Color) -> int:
        """Negative if the side to move is mated."""
        return self.length if self.winner in (None, turn) else -self.length


COMMON = {f"{sign}{length}": Stated(length) for sign in ("", "#") for length in range(1, 31)}
"""Nearly every record's stipulation, which is so read without a pattern."""


def stated_length(tags: dict[str, str], opening: str, line: int) -> Stated | None:
    """From the most explicit place that has one. Raises InvalidRecord for anything but a direct mate."""
    if (stipulation := tags.get("Stipulation", "").strip()) not in UNSTATED:
        return read_stipulation(stipulation, line)
    for text in (tags.get("White", ""), tags.get("Black", ""), opening):
        if "#" in text and (match := SHORT.fullmatch(text.strip())) and 1 <= abs(int(match[1] or match[2])) <= MAX_MATE:
            return Stated(int(match[1] or match[2]))
    if not CLUES.search(" ".join([opening, *tags.values()]).lower()):
        return None
    specific = [tags.get("Termination", ""), *(tags.get(name, "") for name in PLAYERS), opening]
    general = [value for name, value in tags.items() if name not in NOT_STATEMENTS and name != "Event"]
    for text in (*specific, *general, tags.get("Event", "")):
        if CLUES.search(text := text.lower()) and (stated := in_words(text, line)):
            return stated
    return None


def read_stipulation(text: str, line: int) -> Stated:
    if text in COMMON:
        return COMMON[text]
    if match := SHORT.fullmatch(text) or re.fullmatch(r"([-+]?\d{1,9})(?:[.,]0+)?()", text):
        length = int(match[1] or match[2])
        if not 1 <= abs(length) <= MAX_MATE:
            raise InvalidRecord("bad_length", f"the stated length must be from 1 to {MAX_MATE}, not {length}", line)
        return Stated(length)
    if stated := in_words(text.lower(), line):
        return stated
    raise not_direct(text, line)


def in_words(text: str, line: int) -> Stated | None:
    """What lower-case text states. A range, or several lengths, describe a collection and state nothing."""
    if other := OTHER_SHORT.search(text):
        raise not_direct(other[0], line)
    found = []
    for match in IN_WORDS.finditer(text):
        number = match["digits"] or match["word"] or match["count"]
        length = int(number) if number.isdecimal() and len(number) < 5 else NUMBERS.get(number, 0)
        if match["denied"] or not 1 <= length <= MAX_MATE:
            continue
        if match["other"]:
            raise not_direct(match[0], line)
        if match["range"]:
            return None
        found.append(statement(match, length))
    return found[0] if len({abs(stated.length) for stated in found}) == 1 else None


def statement(match: re.Match[str], length: int) -> Stated:
    is_mated = "mated" in match[0]
    if match["side"] is None:
        return Stated(-length if is_mated else length)
    if not is_mated and re.match(r"\w+\W+to\W+(?:move|play)\W+(?!and)", match[0]):
        return Stated(length)  # "Black to move. Mate in 2" does not say who mates
    return Stated(length, (match["side"] == "white") != is_mated)


def not_direct(text: str, line: int) -> InvalidRecord:
    return InvalidRecord("not_direct_mate", f"the stipulation {quoted(text)} is not a direct mate such as #3", line)
