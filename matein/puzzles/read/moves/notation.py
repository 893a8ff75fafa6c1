"""Moves as people write them: their shapes, and the piece letters of many languages."""

from functools import lru_cache

from matein.puzzles.patterns import pattern

KINDS = (5, 4, 3, 2, 1)
"""The board's numbers for the letters of each language. A pawn is 0."""
LANGUAGES = {
    "English": "K Q R B N",
    "German": "K D T L S",
    "problemists' English": "K Q R B S",
    "French": "R D T F C",
    "Spanish": "R D T A C",
    "Dutch": "K D T L P",
    "Portuguese": "R D T B C",
    "Russian": "Кр Ф Л С К",
    "Polish": "K H W G S",
    "Czech": "K D V S J",
    "Hungarian": "K V B F H",
    "Romanian": "R D T N C",
    "Finnish": "K D T L R",
    "Icelandic": "K D H B R",
    "Estonian": "K L V O R",
    "Turkish": "Ş V K F A",
    "Greek": "Ρ Β Π Α Ι",
}
UNIVERSAL = {"": 0, "♙": 0, "♟": 0} | dict(zip("♔♕♖♗♘♚♛♜♝♞kqrbn", KINDS * 3, strict=True))
ALPHABETS = {name: UNIVERSAL | dict(zip(letters.split(), KINDS, strict=True)) for name, letters in LANGUAGES.items()}

PIECE = r"(?:Кр|[A-ZФЛСКŞΡΒΠΑΙ♔-♟kqrn])"
DASH = "[-‐‑–—−]"
STEP = rf"(?:[xX×:*]|{DASH})"
SUFFIX = r"(?:e\.?p\.?)?[:+#†‡≠]{0,3}"
CASTLING = rf"[O0oО](?:{DASH}?[OoО]|{DASH}0){{1,2}}"
NULL_MOVE = r"--|Z0|0000|@@@@"
PROMOTION = rf"(?:[=/]?(?:{PIECE}|b)|(?<=[18])\({PIECE}\))"
MOVE = rf"(?:{PIECE}?[a-h]?[1-8]?{STEP}?[a-h][1-8]{PROMOTION}?|{CASTLING}){SUFFIX}(?!\w)"
MOVE_PARTS = pattern(
    rf"({PIECE})?([a-h]?)([1-8]?){STEP}?([a-h][1-8])(?:[=/(]?({PIECE}|b)\)?)?{SUFFIX}",
)
NUMBER = r"\d{1,5}(?:\s?[.…]++|(?!\S))"
RESULT = rf"(?:1\s?(?:{DASH}|:)\s?0|0\s?(?:{DASH}|:)\s?1|1/2\s?{DASH}\s?1/2|½\s?(?:{DASH}|:)\s?½|1/2|\*)(?![\w/])"


@lru_cache(maxsize=2**10)
def languages_with(letters: frozenset[str]) -> list[str]:
    """The languages that have all these piece letters, likeliest first, without those that read them alike.

    If none has them all, the one that has most.
    """
    readings: dict[tuple[int, ...], str] = {}
    for name, alphabet in ALPHABETS.items():
        if letters <= alphabet.keys():
            readings.setdefault(tuple(alphabet[letter] for letter in letters), name)
    return list(readings.values()) or [max(ALPHABETS, key=lambda name: len(letters & ALPHABETS[name].keys()))]
