"""Gives movetext back as standard PGN with notes added. Its comments, marks and variations stay where they are."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from matein.engine.mate.board.board import Board
from matein.engine.mate.result import InvalidInput
from matein.puzzles.puzzle import ClaimedMove
from matein.puzzles.read.moves.movetext import Movetext, play
from matein.puzzles.read.moves.tokens import Token, tokenize
from matein.puzzles.write.tags import RESULTS, comment, game_head
from matein.puzzles.write.wording import move_number, plain

WIDTH = 79
SUFFIXES = ("!", "?", "!!", "??", "!?", "?!")
SIGNS = {"‼": "!!", "⁇": "??", "⁉": "!?", "⁈": "?!"}


class Played(NamedTuple):
    ply: int
    san: str
    is_main: bool


def playable_moves(text: str, start: Board | None) -> dict[int, Played]:
    """By their place among the moves of the text, from 1."""
    if start is None:
        return {}
    board, found = start.copy(), {}
    try:
        lines: list[Iterator[ClaimedMove]] = [iter(play(Movetext(text, 0), board, True).first_moves)]
    except InvalidInput:
        return {}
    is_main = True
    while lines:  # a game has too many moves for recursion
        if (claim := next(lines[-1], None)) is None:
            lines.pop()
            is_main = False
            if lines:
                board.pop()
            continue
        found[claim.place] = Played(board.ply, board.san(claim.move), is_main)
        board.push(claim.move)
        lines.append(iter(claim.replies))
    return found


class Annotator:
    """Moves are spelt anew. From one that cannot be played to the end of its line, the text becomes a comment."""

    def __init__(self, moves: Mapping[int, Played], notes: Mapping[int, Sequence[str]]) -> None:
        self.moves, self.notes = moves, notes
        self.words: list[str] = []
        self.waiting: Sequence[str] = ()
        """The notes of the last move, which follow its own marks and comments."""
        self.unread: list[str] = []
        self.depth = self.unread_depth = self.place = 0
        self.follows_move = False

    def annotate(self, text: str) -> list[str]:
        for token in tokenize(text):
            self.place += token.kind == "move"
            if self.unread and (token.kind != "close" or self.unread_depth or not self.depth):
                self.skip(token)
            else:
                self.take(token)
        self.flush()
        for _ in range(self.depth):
            self.close()
        return self.words

    def take(self, token: Token) -> None:
        kind, mark = token.kind, SIGNS.get(token.text, token.text)
        if kind == "move" and (move := self.moves.get(self.place)):
            self.flush()
            self.words.append(f"{move_number(move.ply)} " * (move.ply % 2 == 0 or not self.follows_move) + move.san)
            self.waiting, self.follows_move = self.notes.get(self.place, ()), True
        elif kind == "comment":
            self.add(own_comment(token))
        elif kind == "mark" and mark in SUFFIXES and self.follows_move and self.words[-1][-1] not in "!?":
            self.words[-1] += mark
        elif kind == "mark" and mark[0] == "$" and self.words and self.words[-1] != "(":
            self.add(mark)
        elif kind == "open" and self.place:
            self.flush()
            self.depth += 1
            self.add("(")
        elif kind == "close" and self.depth:
            self.flush()
            self.depth -= 1
            self.close()
        elif kind in ("move", "unreadable", "open", "close"):
            self.flush()
            self.skip(token)
        elif kind in ("mark", "remark") and token.text not in (*RESULTS, "*"):
            self.add(comment(token.text))

    def add(self, word: str) -> None:
        self.words.append(word)
        self.follows_move = False

    def close(self) -> None:
        """A variation without a move is no PGN, so its comments stand alone."""
        start = next(at for at in range(len(self.words) - 1, -1, -1) if self.words[at][0] != "{")
        if self.words[start] == "(":
            del self.words[start]
        else:
            self.add(")")

    def skip(self, token: Token) -> None:
        self.unread_depth = max(0, self.unread_depth + (token.kind == "open") - (token.kind == "close"))
        self.unread.append(token.text if token.kind != "comment" else own_comment(token))

    def flush(self) -> None:
        for note in self.waiting:
            self.add(note)
        for is_comment, texts in groupby(self.unread, lambda text: text[0] == "{" and text[-1] == "}"):
            for text in texts if is_comment else [comment("Not read: " + " ".join(texts).replace(" .", "."))]:
                self.add(text)
        self.waiting, self.unread, self.unread_depth = (), [], 0


def own_comment(token: Token) -> str:
    text = token.text[1:].replace("}", ")") if token.text[0] == ";" else token.text[1:-1]
    return "{" + "\n".join(map(plain, text.split("\n"))).replace("\n%", " %") + "}"


def annotated_game(tags: dict[str, str], words: list[str], moves: Mapping[int, Played]) -> bytes:
    """A line is never broken within a word, so that each comment reads back as it was."""
    tags = tags | {"Result": tags["Result"] if tags.get("Result") in RESULTS else "*"}
    for move in moves.values():
        if move.is_main and move.san.endswith("#"):  # other programs complain of any other result
            tags["Result"] = RESULTS[move.ply % 2]
    lines = [""]
    for word in [*words, tags["Result"]]:
        if lines[-1] and len(lines[-1]) + len(word) >= WIDTH:
            lines.append("")
        lines[-1] += f" {word}" if lines[-1] else word
    return (game_head(tags) + "\n".join(lines) + "\n\n").encode()
