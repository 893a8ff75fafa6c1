"""A FEN as people type it: with fields left out, spaced oddly, or followed by other text."""

import re

import chess

from matein.engine.mate.fen import read_fen
from matein.engine.mate.result import Notice
from matein.puzzles.patterns import pattern
from matein.puzzles.record import InvalidRecord, quoted

PIECES = "pnbrqksPNBRQKS"
BOARD = pattern(
    rf"(?:(?<![^\W_])(?<!/)|(?<=analysis/)|(?<=standard/)|(?<=editor/))"
    rf"(?:[{PIECES}1-8]{{1,8}} ?/ ?){{7}}[{PIECES}1-8]{{1,8}}(?![^\W_]|/\w)"
)
# Loose enough that a mistyped FEN is reported, but a title, a date or a path is not taken for one.
MISTYPED = pattern(
    rf"""(?<![^\s,;"|])(?:(?:[{PIECES}0-9]{{1,12}}/){{4}}[^\s,;"]*|(?:\w{{1,10}}/){{6,8}}\w{{1,10}}(?![\w/.])"""
    r"""|[^\s,;"|]++(?=\s+[wb]\s+(?:-|[KQkq]+)\s+(?:-|[a-h][36])))"""
)
DASHES = "‐‑–—−-"
FIELDS = pattern(
    rf"""\s*(?P<board>(?:[^\s/_;]+\ ?/\ ?)*[^\s/_;,"]+)/?
    (?:[\s_]+(?P<turn>[wbWB])(?![^\W_])
      (?:[\s_]+(?P<castling>[KQkq]{{1,4}}(?![^\W_])|[KQkqA-Ha-h]{{1,4}}(?=[\s_]+(?:-|[a-h][36])|\s*$)|[{DASHES}])
        (?:[\s_]*(?P<en_passant>[a-h][1-8](?![^\W_])|[{DASHES}]))?
      )?
      (?:[\s_]+(?P<clock>-?\d{{1,6}})(?![^\s_;,"])(?:[\s_]+(?P<number>-?\d{{1,6}})(?![^\s_;,"]))?)?
    )?""",
    re.VERBOSE,
)
PLAIN = pattern(r"([pnbrqkPNBRQK1-8/]+ [wb] (?:-|K?Q?k?q?) (?:-|[a-h][36]))( \d{1,4} [1-9]\d{0,3})?(?= [A-Za-z]\w|$)")
STRAY_FIELDS = pattern(
    rf"[\s_]*+(?:[-\d]+|[a-h]\d|[KQkq]+|\S|\S++[\s_]+(?:\S+[\s_]+)?(?:[{DASHES}]|[a-h][36](?=\s+\d+\s+\d)))(?:[\s_]|$)"
)
STRAY_COUNTERS = pattern(r"\s*+(?:(?:[^#M]|\d\w+)\s+\d|\d{7})")
INNER_RANKS = pattern(rf"/(?:[{PIECES}1-8]{{1,8}}/){{6}}(?=[{PIECES}1-8]++(?!/))")
PROBLEMISTS_KNIGHTS = str.maketrans("Ss", "Nn")


def find_fen(text: str) -> re.Match[str] | None:
    """The first field of a FEN, sound or not."""
    if text.count("/") < 4 and " w " not in text and " b " not in text:
        return None
    return BOARD.search(text) or MISTYPED.search(text)


def count_boards(text: str) -> int:
    """The different boards in a text, even where nothing stands between them."""
    return len(set(INNER_RANKS.findall(text)))


def read_diagram(text: str, chess960: bool, warnings: list[Notice], line: int) -> tuple[chess.Board, str]:
    """The board at the start of `text`, and the text that follows it. Raises InvalidRecord."""
    try:
        if plain := PLAIN.match(text):
            return read_fen(plain[0] if plain[2] else plain[1] + " 0 1", chess960), text[plain.end() :]
    except ValueError:
        pass  # the way below names the cause
    match = FIELDS.match(text)
    if match is None:
        raise InvalidRecord("bad_fen", "the FEN is empty", line)
    placement = match["board"].replace(" ", "").translate(PROBLEMISTS_KNIGHTS)
    rest = text[match.end() :]
    if fault := placement_fault(placement) or field_fault(match, rest):
        raise InvalidRecord("bad_fen", f"{fault}: {quoted(text.strip())}", line)
    turn = (match["turn"] or "").lower()
    if not turn:
        turn = "b" if re.search(r"(?i)black\s+(?:to|mates|plays|moves)|\d\s?(?:\.\.\.|…)", rest[:200]) else "w"
        side = "White" if turn == "w" else "Black"
        warnings.append(Notice("side_assumed", f"the FEN does not say whose move it is, so {side} moves", line))
    castling = "".join(sorted((match["castling"] or "KQkq").strip(DASHES), key=str.islower)) or "-"
    en_passant = (match["en_passant"] or "").strip(DASHES) or "-"
    fen = f"{placement} {turn} {castling} {en_passant} {match['clock'] or 0} {match['number'] or 1}"
    try:
        board = chess.Board(fen, chess960=chess960)
    except ValueError as error:
        raise InvalidRecord("bad_fen", str(error), line) from None
    if match["castling"] is None:
        board.castling_rights = board.clean_castling_rights()
    elif castling.strip("KQkq-") and board.has_chess960_castling_rights():
        board.chess960 = True
    return board, rest


def placement_fault(placement: str) -> str | None:
    ranks = placement.split("/")
    if len(ranks) != 8:
        return f"the FEN has {len(ranks)} rank{'s' * (len(ranks) > 1)}, not 8"
    for number, rank in zip(range(8, 0, -1), ranks, strict=True):
        if unknown := rank.strip(PIECES + "0123456789"):
            return f"the FEN has the unknown piece {unknown[0]!r} on rank {number}"
        if (squares := sum(int(symbol) if symbol.isdigit() else 1 for symbol in rank)) != 8:
            return f"the FEN has {squares} squares on rank {number}, not 8"
    return None


def field_fault(match: re.Match[str], rest: str) -> str | None:
    """A mistyped field must not pass for the text after a FEN that has fewer fields."""
    if match["number"] or not rest.strip() or rest.lstrip()[0] in ';",':
        return None
    if match["en_passant"] or match["clock"]:
        return "the FEN's move counters cannot be read" if STRAY_COUNTERS.match(rest) else None
    if STRAY_FIELDS.match(rest):
        field = "en passant square" if match["castling"] else "castling rights" if match["turn"] else "side to move"
        return f"the FEN's {field} cannot be read"
    return None
