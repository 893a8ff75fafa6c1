"""What one text says about a problem: a stipulation, a length in words, or that it is of another kind."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from matein.engine.mate.options import MAX_MATE
from matein.engine.mate.result import InvalidInput, quoted
from matein.engine.mate.stipulations.stipulation import KINDS, Stipulation, direct_mate, parse_stipulation
from matein.puzzles.patterns import pattern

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
HARMLESS = "move moves zug zügen coup coups jugadas lances mosse zetten ход хода ходов and forced white black".split()
SHORT = pattern(r"(?:[#‡≠M]\s?(-?\d{1,9})|(\d{1,9})\s?[#‡≠])(?:[\s*v√!?.]|\((?:\d++\+\d++|set)\))*+")
IN_WORDS = pattern(
    r"""(?:\b(?P<side>white|black)\W++(?:(?:to|can|will|is|gets|moves?|plays?|and|forces?|gives?|has|a)\W++){0,4})?
    (?P<denied>\b(?:no|not|kein|sans|sin)\W++(?:(?:a|forced)\W++){0,2})?
    \b(?:check|schach|jaque)?(?:mat(?:e|es|ed|t|to|ing)?|мат)[\s_-]*+(?:in|en|em|w|в)[\s_-]*+
    (?:(?P<digits>\d{1,4})|(?P<word>[^\W\d]++))(?![^\W_])
    (?P<range>(?:[-–/]|\s?(?:or|to|and|&)\s)(?:\d\d?\b(?!\.)|two|three|four|five|more)|,\s?\d\b(?!\.)|\+)?
    | \b(?P<count>\w{1,9}?)[ -]?(?:mover\b|move\ (?:check)?mate\b|züger\b)""",
    re.VERBOSE,
)
MOVER = pattern(r"\b(white|black)\W++(?:to\W++(?:move|play)\b|(?:moves|plays)\W++and\b)")
OTHER_KIND = pattern(
    r"(?P<sure>(?<![\w#'’])(?:ser-?|semi-?)?(?:h|s|r|hs|ser-?)[#=‡≠]\s?\d++|^=\s?\d++$"
    r"|\b(?:(?:help|self|sui|reflex|stale|hilfs|selbst)[ -]?mat(?:es?|t)|patt)[\s_-]*+in[\s_-]*+"
    r"(?:\d++|one|two|three|four|five|six|zwei|drei|vier))"
    r"|\b(?:(?:help|self|sui|reflex|hilfs|selbst|zelf|aiuto)-?(?:stale)?mat(?:es?|t|to)?|series-?mover|proof ?game"
    r"|mat (?:aidé|inverse)|mate (?:de ayuda|inverso)|(?:кооперативный|обратный) мат)\b|(?<![\w'’])[hs]#"
)
FAIRY_NAMES = (
    r"\w*circe|madrasi|(?:anti)?andernach|isardam|m(?:ax|in)imummer|längstzüger|köko|sentinelles|take ?& ?make|duplex"
    r"|(?:patrol|grid|einstein|monochrome|annan|kamikaze|cylinder|losing) ?chess"
    r"|fairy ?(?:chess(?! review)|piece|condition|problem)"
    r"|grasshopper|nightrider|transmut\w{2,3} kings|märchenschach|zeroposition"
)
FAIRY = pattern(rf"\b(?:{FAIRY_NAMES})s?\b")
DIRECTIVE = pattern(
    r"(?im)^[ \t]*+(?:(?P<stipulation>s?stip(?:ulation)?|ford(?:erung)?|[eé]nonc[eé])"
    r"|(?P<condition>cond(?:ition)?s?|bedingung)"
    r"|twin(?:s|ning)?(?=:|\s*+$|\s++(?:mov|exc|add|rem|rot|mir|shi|sti|con|sub|pol|for))"
    r"|zwilling|jumeau|zero(?:pos\w*+)?(?=\s++(?:mov|exc|add|rem))"
    r"|[b-e]\)(?=\s)|(?:piec(?:es?)?|steine)(?=\s++(?:wh|bl|neu|wei|schw))"
    r"|opti(?:ons?)?"
    r"(?!(?:[ \t:]++(?:vari|tr[iy]|setp|nobo|defe|movenum|maxt|nothr|nosh|ver[fl]|satz|ohnebr|\d)\w*+)*+[ \t]*+$)"
    r")(?!\w)[ \t:]*+(?P<operand>.*)"
)
TOPICS = {
    "no mate": pattern(r"claims no mate"),
    "mate": pattern(r"(?<!no )\b(?:check|schach)?mat(?:es?|ed|ing|t)\b"),
    "study": pattern(r"\b(?:stud(?:y|ie|ies)|[eé]tude|wins?|draws?|gewinnt?|remis)\b"),
}
NOT_WORDS = pattern(r"(?:https?://|www\.|(?<!\w)@)\S++|(?<![\w-])[\w-]++(?=['’]s study)")
CLUES = pattern(
    rf"mat|move|play|win|draw|tud|remis|мат|züger|patt|game|[#=‡≠)]|\b(?:stip|sstip|ford|.nonc|cond|bed|twin|zwi|jum|zero|piec|stei|opti|{FAIRY_NAMES})"
)
KIND_WORDS = {name: kind for kind, name in KINDS.items()} | {"suimate": "s#", "patt": "="}
KIND_WORDS |= {"selbstmatt": "s#", "hilfsmatt": "h#", "reflexmatt": "r#", "hilfspatt": "h=", "selbstpatt": "s="}
STUDY = ("+", "=", "win", "draw")
CACHED_LENGTH = 200


class Statement(NamedTuple):
    length: int = 0
    """Negative if the side to move is mated; 0 for none."""
    form: Literal["stipulation", "words", "bare", "mention"] = "mention"
    text: str = ""
    winner: bool | None = None
    """Whether it is White who mates, if that is said."""
    mover: bool | None = None
    """Whether it is White who starts, if that is said."""
    topic: str = ""
    """One of TOPICS, if the words are about it."""
    refusal: tuple[str, str, bool] | None = None
    """The code and the message if this is no direct mate, and whether that hangs on a word that could be a name."""
    kind: str = "#"
    """One of KINDS. With a refusal: the kind that is spoken of, or nothing."""
    has_half: bool = False

    def stated(self, white_to_move: bool) -> int | None:
        """Negative if the side to move is mated."""
        return (-self.length if self.winner is (not white_to_move) else self.length) or None

    def stipulation(self, white_to_move: bool) -> Stipulation:
        if self.kind[0] == "h":
            return Stipulation(self.length, "mover" if self.has_half else "opponent", self.kind)
        return direct_mate(self.stated(white_to_move))._replace(kind=self.kind)


SILENT = Statement()


@lru_cache(maxsize=2**8)
def read_short(text: str) -> Statement | None:
    match = re.fullmatch(r"#?([-+]?\d{1,9})(?:[.,]0{1,9})?()", text) or SHORT.fullmatch(text)
    return match and Statement(int(match[1] or match[2]), "stipulation", text, topic="mate")


def read_stipulation(text: str) -> Statement:
    """Every word of it must be understood. Raises InvalidInput."""
    if len(text) <= CACHED_LENGTH and (short := read_short(text)):
        if not 1 <= abs(short.length) <= MAX_MATE:
            raise InvalidInput("bad_length", f"the stated length must be from 1 to {MAX_MATE}, not {short.length}")
        return short
    if text.lower() in STUDY:
        return Statement(text=text, topic="study")
    if other := read_other_kind(text):
        return other._replace(form="stipulation")
    statement = statement_in(text, "title")
    if statement.refusal and statement.refusal[0] == "fairy":
        raise InvalidInput(*statement.refusal[:2])
    if not statement.length or not set(HARMLESS).issuperset(
        re.findall(r"\w+", MOVER.sub("", IN_WORDS.sub("", text.lower())))
    ):
        raise InvalidInput(*not_direct(text)[:2])
    return statement._replace(form="stipulation")


def read_other_kind(text: str) -> Statement | None:
    """A text that is nothing but a stipulation such as `h#2` or "Selfmate in three"."""
    written = text[:CACHED_LENGTH].lower().strip(" \n.*!").replace("‡", "#").replace("≠", "#")
    if words := re.fullmatch(r"([a-z]++(?:[ -](?!in\b)[a-z]++)?) in ([\w.,]++)(?: moves| zügen)?", written):
        written = f"{KIND_WORDS.get(re.sub('[ -]', '', words[1]))}{NUMBERS.get(words[2], words[2])}"
    try:
        asked = parse_stipulation(written)
    except ValueError:
        return None
    if asked.kind == "#" or len(text) > CACHED_LENGTH:
        return None
    has_half = asked.is_help and asked.attacker == "mover"
    return Statement(asked.length or 0, "words", text.strip(), topic="mate", kind=asked.kind, has_half=has_half)


def kind_spoken_of(words: str) -> str:
    named = re.sub(r"[ -]|s$", "", re.split(r"[\s_-]*+in\b", words)[0])
    return words[:2] if re.match("[hsr][#=]", words) else KIND_WORDS.get(named, "")


def statement_in(text: str, place: Literal["title", "label", "comment"]) -> Statement:
    """A title may number its problem `#3`, where a label or a comment means a length. Only a comment is prose."""
    return (remembered if len(text) <= CACHED_LENGTH else read_statement)(text, place)


def read_statement(text: str, place: str) -> Statement:
    if not CLUES.search(lower := text.lower()):
        return SILENT
    if place != "title" and "#" in text and (short := SHORT.fullmatch(text.strip())):
        length = int(short[1] or short[2])
        return Statement(length, "bare", text.strip(), topic="mate") if 1 <= abs(length) <= MAX_MATE else SILENT
    lower = NOT_WORDS.sub("", lower).strip()
    if fairy := FAIRY.search(lower):
        return Statement(refusal=("fairy", f"{quoted(fairy[0])} is not orthodox chess", True))
    directives = list(DIRECTIVE.finditer(text)) if place == "comment" else []
    if directives and (followed := follow_directives(directives)).kind != "#":
        return followed
    if other := OTHER_KIND.search(lower):
        spoken_of = Statement(refusal=not_direct(other[0], not other["sure"]), kind=kind_spoken_of(other[0]))
        return followed if directives and followed.refusal else read_other_kind(text) or spoken_of
    if directives:
        return followed
    mover = MOVER.search(lower)
    topic = next((topic for topic, words in TOPICS.items() if words.search(lower)), "")
    statement = length_in_words(lower, place == "comment")._replace(mover=mover and mover[1] == "white", topic=topic)
    return SILENT if statement == SILENT else statement


remembered = lru_cache(maxsize=2**10)(read_statement)


def follow_directives(directives: list[re.Match[str]]) -> Statement:
    """Of the lines that problem-solving programs read, only one stipulation leaves the question a plain one."""
    for directive in directives:
        if directive["condition"]:
            return Statement(refusal=("fairy", f"{quoted(directive[0].strip())} is not orthodox chess", True))
        if not directive["stipulation"] or directive["operand"] != directives[0]["operand"]:
            message = f"{quoted(directive[0].strip())} is not read, and could change the question"
            return Statement(refusal=("unread_directive", message, True))
    return read_stipulation(directives[0]["operand"].strip())


def length_in_words(text: str, is_prose: bool) -> Statement:
    """A range, or several lengths, describe a collection and state nothing."""
    found: list[tuple[re.Match[str], int]] = []
    for match in IN_WORDS.finditer(text):
        number = match["digits"] or match["word"] or match["count"]
        length = int(number) if number.isdecimal() else NUMBERS.get(number, 0)
        if not match["denied"] and 1 <= length <= MAX_MATE:
            if match["range"] or (found and length != found[0][1]):
                return SILENT
            found.append((match, length))
    if not found:
        return SILENT
    match, length = found[0]
    is_mated = "mated" in match[0]
    names_winner = match["side"] and (is_mated or not re.match(r"\w+\W+to\W+(?:move|play)\W++(?!and)", match[0]))
    winner = (match["side"] == "white") != is_mated if names_winner else None  # "Black to move. Mate in 2" names none
    is_mention = is_prose and text[: match.start()].rstrip(" ")[-1:].isalpha()  # as in "threatens mate in 1"
    length = -length if is_mated and winner is None else length
    return Statement(length, "mention" if is_mention else "words", match[0], winner)


def not_direct(text: str, may_be_name: bool = False) -> tuple[str, str, bool]:
    return "not_direct_mate", f"{quoted(text)} is not understood as a stipulation, such as #3, s#3 or h#2", may_be_name
