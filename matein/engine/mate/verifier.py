"""Checks a certificate with python-chess alone. It imports nothing of the search, so it shares none of its faults."""

from collections import Counter
from collections.abc import Hashable
from typing import Any, NoReturn

import chess

FORMAT = "matein-certificate"
VERSIONS = (1, 2)
KINDS = ("#", "=", "s#", "s=", "r#", "h#", "h=")
LONGEST_MATE = 200  # three calls a move stay well within Python's recursion limit
DRAWN_CLOCK = 100
UNPLAYABLE = (
    chess.STATUS_MISSING_KING
    | chess.STATUS_TOO_MANY_KINGS
    | chess.STATUS_PAWNS_ON_BACKRANK
    | chess.STATUS_OPPOSITE_CHECK
    | chess.STATUS_INVALID_CASTLING_RIGHTS
    | chess.STATUS_INVALID_EP_SQUARE
)
JSON_NAMES = {str: "a string", int: "a whole number", bool: "true or false", list: "a list", dict: "an object"}


class InvalidCertificate(ValueError):
    """The certificate does not prove its claim. `code` names the kind of fault."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def verify(certificate: Any) -> int:
    """The number of positions checked, if the certificate proves its `mate_in`. Raises InvalidCertificate."""
    return checked(certificate)[0]


def checked(certificate: Any) -> tuple[int, int]:
    """The number of positions checked, and the length of the proof."""
    if member(certificate, "format", str) != FORMAT:
        raise InvalidCertificate("malformed", f"the format is not {FORMAT}")
    kind, length = kind_of(certificate), member(certificate, "mate_in", int)
    if not 1 <= abs(length) <= LONGEST_MATE:
        raise InvalidCertificate("malformed", f"mate_in must be from 1 to {LONGEST_MATE}, or as much below 0")
    if kind != "#" and (length < 0 or certificate.get("rules") != "composition"):
        raise InvalidCertificate("malformed", "only a direct mate has game rules or a negative length")
    if kind[0] == "h":
        return checked_help(certificate, kind, length)
    proof = Proof(certificate)
    root = member(certificate, "root", int)
    if length > 0:
        if (proved := proof.attack(root, length)) == 0:
            raise InvalidCertificate("position", "the game is already over")
    elif "move" in proof.node(root):
        raise InvalidCertificate("malformed", "the root has a move, although the side to move defends")
    elif (proved := proof.defend(proof.node(root), -length)) == 0:
        raise InvalidCertificate("position", "the position is already checkmate")
    return proof.positions, proved


def kind_of(certificate: Any) -> str:
    if (version := member(certificate, "version", int)) not in VERSIONS:
        raise InvalidCertificate("version", f"version {version} is unknown; this matein reads versions 1 and 2")
    if (kind := "#" if version == 1 else member(certificate, "kind", str)) not in KINDS:
        raise InvalidCertificate("malformed", f"kind must be one of {' '.join(KINDS)}")
    return kind


def checked_help(certificate: dict[str, Any], kind: str, length: int) -> tuple[int, int]:
    line, chess960 = member(certificate, "line", list), member(certificate, "chess960", bool, False)
    if not line or read_position(certificate.get("fen"), chess960).status() & UNPLAYABLE:
        raise InvalidCertificate("position", "the position cannot be played from")
    if len(line) > 2 * length:
        raise InvalidCertificate("too_long", "the proof is longer than mate_in")
    replay(certificate["fen"], chess960, line, kind)
    return len(line), (len(line) + 1) // 2


def is_met(board: chess.Board, kind: str) -> bool:
    return board.is_checkmate() if kind[-1] == "#" else board.is_stalemate()


def ending(kind: str) -> str:
    return "checkmate" if kind[-1] == "#" else "stalemate"


def verify_result(result: dict[str, Any]) -> int:
    """Like `verify`, for a result: all that it says must agree with its certificate, and its line must mate."""
    certificate = result.get("certificate")
    if not isinstance(certificate, dict):
        raise InvalidCertificate("no_certificate", "the result claims a mate without a proof; solve with --certificate")
    for name in ("fen", "chess960", "rules", "mate_in"):
        if name not in result or result[name] != certificate.get(name):
            raise InvalidCertificate("mismatch", f"the result and its certificate differ in {name}")
    positions, proved = checked(certificate)
    kind, asked = kind_of(certificate), str(result.get("stipulation") or "#")
    if not asked.startswith(kind):
        raise InvalidCertificate("mismatch", "the result and its certificate differ in the stipulation")
    length, line, keys = result["mate_in"], member(result, "line_uci", list), member(result, "keys", list)
    shortest = member(result, "shortest", bool)
    if (shortest and proved < abs(length)) or (length > 0 and member(result, "no_mate_within", int) >= proved):
        raise InvalidCertificate("mismatch", f"the result rules out a mate in {proved}, which its certificate proves")
    end = replay(result["fen"], result["chess960"], line, kind)
    board = end.root()
    legal = [board.san(move) for move in board.legal_moves]
    names = [board.san_and_push(move) for move in end.move_stack]
    if names != result.get("line"):
        raise InvalidCertificate("wrong_line", "line and line_uci differ")
    if length > 0 and line[0] != key_of(certificate):
        raise InvalidCertificate("wrong_key", "the line does not start with the key that the certificate proves")
    if (names[0] not in keys or any(key not in legal for key in keys)) if length > 0 else keys:
        raise InvalidCertificate(
            "wrong_key", "keys must hold the key that the certificate proves, and only legal moves"
        )
    attacker_starts_and_ends = asked.endswith(".5") or (length > 0 and len(kind) == 1)
    plies = 2 * abs(length) - attacker_starts_and_ends
    if len(line) > plies or (plies - len(line)) % 2 or (shortest and len(line) < plies):
        raise InvalidCertificate("wrong_line", f"the line has {len(line)} plies, which does not fit mate_in")
    return positions


def key_of(certificate: dict[str, Any]) -> Any:
    is_help = kind_of(certificate)[0] == "h"
    return certificate["line"][0] if is_help else certificate["nodes"][certificate["root"]]["move"]


def replay(fen: Any, chess960: bool, line: list[Any], kind: str = "#") -> chess.Board:
    """The checkmate or stalemate that a line in UCI notation ends in. Raises InvalidCertificate."""
    board = read_position(fen, chess960)
    for text in line:
        if not (move := legal_move(board, text)):
            raise InvalidCertificate("wrong_line", f"{text!r} is not a legal move in {board.fen()}")
        board.push(move)
    if not is_met(board, kind):
        raise InvalidCertificate("wrong_line", f"the line ends in {board.fen()}, which is not {ending(kind)}")
    return board


def legal_move(board: chess.Board, text: Any) -> chess.Move:
    """The null move if it is none."""
    try:
        return board.parse_uci(str(text))
    except ValueError:
        return chess.Move.null()


def member(parent: Any, name: str, kind: type, default: Any = None) -> Any:
    value = parent.get(name, default) if isinstance(parent, dict) else None
    if type(value) is not kind:
        raise InvalidCertificate("malformed", f"{name} must be {JSON_NAMES[kind]}")
    return value


def read_position(fen: Any, chess960: bool) -> chess.Board:
    if not isinstance(fen, str):
        raise InvalidCertificate("malformed", "a position must be a FEN")
    try:
        return chess.Board(fen, chess960=chess960)
    except ValueError as error:
        raise InvalidCertificate("position", str(error)) from None


def identity(board: chess.Board) -> Hashable:
    """What makes two positions the same under the laws of chess."""
    return (
        board.pawns,
        board.knights,
        board.bishops,
        board.rooks,
        board.queens,
        board.kings,
        board.occupied_co[chess.WHITE],
        board.turn,
        board.clean_castling_rights(),
        board.ep_square if board.has_legal_en_passant() else None,
    )


class Proof:
    """Plays the certificate's moves against every legal defence."""

    def __init__(self, certificate: dict[str, Any]) -> None:
        chess960 = member(certificate, "chess960", bool, False)
        self.board = read_position(member(certificate, "fen", str), chess960)
        if self.board.status() & UNPLAYABLE:
            raise InvalidCertificate("position", "the position cannot be played from")
        if (rules := member(certificate, "rules", str)) not in ("game", "composition"):
            raise InvalidCertificate("malformed", "rules must be game or composition")
        self.draws, self.kind = rules == "game", kind_of(certificate)
        self.defender_ends = self.kind[0] in "sr"
        # A mate can always be forced without repeating a position on the way, by skipping from its first
        # occurrence to its last. So only those that the game already holds twice can occur a third time.
        history = Counter(identity(read_position(fen, chess960)) for fen in member(certificate, "history", list, []))
        self.repeated = {position for position, count in history.items() if count >= 2}
        self.nodes: list[Any] = member(certificate, "nodes", list)
        self.open: set[int] = set()
        self.proved: dict[Hashable, tuple[dict[str, Any], int]] = {}
        self.positions = 0

    def node(self, index: Any) -> dict[str, Any]:
        if type(index) is not int or not 0 <= index < len(self.nodes) or not isinstance(self.nodes[index], dict):
            self.reject("malformed", f"there is no node {index!r}")
        return self.nodes[index]

    def attack(self, index: Any, allowed: int) -> int:
        """The length of the mate that a node forces from here, which must be at most `allowed`."""
        node = self.node(index)
        if self.defender_ends and "move" not in node:
            return self.end(True)
        if index in self.open:
            self.reject("cycle", f"node {index} leads back to itself")
        if allowed < 1:
            self.reject("too_long", "the proof is longer than mate_in")
        text = member(node, "move", str)
        if not (move := legal_move(self.board, text)) or (self.kind == "r#" and move not in self.moves()):
            self.reject("illegal_move", f"{text!r} is not a legal move")
        self.board.push(move)
        self.open.add(index)
        length = 1 + self.defend(node, allowed - 1)
        self.open.remove(index)
        self.board.pop()
        return length

    def defend(self, node: dict[str, Any], allowed: int) -> int:
        """How long the defender, who is to move, can hold out against a node's answers."""
        answers = member(node, "defences", dict, {})
        if not answers:
            return self.end(not self.defender_ends)
        clock_matters = self.draws and self.board.halfmove_clock + 2 * allowed >= DRAWN_CLOCK
        state = (identity(self.board), self.board.halfmove_clock if clock_matters else None)
        checked, length = self.proved.get(state, (None, 0))
        if checked != answers or length > allowed:
            length = self.answer_all(answers, allowed)
            self.proved[state] = answers, length
        return length

    def end(self, is_right_side: bool) -> int:
        self.positions += 1
        if not (is_right_side and is_met(self.board, self.kind)):
            self.reject("not_mate", f"the proof ends, but this is not {ending(self.kind)} of the right side")
        return 0

    def moves(self) -> list[chess.Move]:
        """In a reflexmate a side must mate when it can."""
        moves, mates = list(self.board.generate_legal_moves()), []
        for move in moves if self.kind == "r#" else ():
            self.board.push(move)
            mates += [move] * self.board.is_checkmate()
            self.board.pop()
        return mates or moves

    def answer_all(self, answers: dict[str, Any], allowed: int) -> int:
        board = self.board
        self.positions += 1
        defences = {move.uci(): move for move in self.moves()}
        if answers.keys() != defences.keys():
            if missing := defences.keys() - answers.keys():
                self.reject("missing_defence", f"{board.san(defences[min(missing)])} is not answered")
            self.reject("illegal_move", f"{min(answers.keys() - defences.keys())!r} is not a legal defence")
        self.refuse_draw()
        longest = 0
        for text, move in defences.items():
            board.push(move)
            self.refuse_draw()  # a draw can be claimed by declaring the move that brings it about
            longest = max(longest, self.attack(answers[text], allowed))
            board.pop()
        return longest

    def refuse_draw(self) -> None:
        if self.draws and self.board.halfmove_clock >= DRAWN_CLOCK:
            self.reject("draw", "the defender claims a draw by the fifty-move rule")
        if self.draws and self.repeated and identity(self.board) in self.repeated:
            self.reject("draw", "the defender claims a draw by repetition")

    def reject(self, code: str, message: str) -> NoReturn:
        line = self.board.root().variation_san(self.board.move_stack)
        raise InvalidCertificate(code, f"after {line}: {message}" if line else message)
