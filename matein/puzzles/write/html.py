"""A worksheet to print: diagrams that are turned to the side to move, and the solutions on a last page."""

import html
import tempfile

import chess
import chess.svg

from matein.engine.mate.result import Result
from matein.puzzles.write.formats import Writer
from matein.puzzles.write.wording import description, is_composers, numbered_line, plain, verdict_text

SQUARE = chess.svg.SQUARE_SIZE
DARK_SQUARES = "".join(
    f"M{file * SQUARE} {rank * SQUARE}h{SQUARE}v{SQUARE}h-{SQUARE}z"
    for file in range(8)
    for rank in range(8)
    if (file + rank) % 2
)
HEAD = f"""<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Mates to find</title>
<style>
@page {{ margin: 14mm }}
body {{ max-width: 182mm; margin: auto; font: 10pt/1.35 system-ui, sans-serif; color: #000; background: #fff }}
h1 {{ font-size: 15pt; margin: 2mm 0 }}
figure {{ display: inline-block; vertical-align: top; width: 56mm; margin: 2mm; break-inside: avoid }}
figcaption {{ height: 15mm; overflow: hidden; overflow-wrap: anywhere }}
small {{ display: block; color: #555 }}
svg text {{ font-size: 15px; text-anchor: middle }}
section {{ break-before: page }}
ol {{ columns: 2; column-gap: 12mm; padding-left: 9mm }}
li {{ break-inside: avoid; margin-bottom: 1.5mm }}
li::marker {{ font-weight: bold }}
</style>
<svg width="0" height="0" style="position:absolute"><defs>{"".join(chess.svg.PIECES.values())}
<g id="board"><path d="{DARK_SQUARES}" fill="#c4c4c4"/>
<path d="M0 0h360v360h-360z" fill="none" stroke="#000"/></g></defs></svg>
<h1>Mates to find</h1>
"""


def writer() -> Writer:
    sheet = Worksheet()
    return Writer(sheet.render, sheet.end)


class Worksheet:
    """A record without a mate is left out."""

    def __init__(self) -> None:
        self.head = HEAD
        self.count = 0
        self.solutions = tempfile.SpooledTemporaryFile(2**20)  # noqa: SIM115 (closed by `end`)

    def render(self, result: Result) -> bytes:
        if not result.mate_in or not result.fen:
            return b""
        self.count += 1
        is_white = " w " in result.fen
        more = (
            [numbered_line(line, result.fen) for line in result.solutions[1:]] if result.solutions else result.keys[1:]
        )
        others = f" (also {', '.join(more)})" if more else ""
        self.solutions.write(f"<li>{numbered_line(result.line, result.fen)}{others}</li>\n".encode())
        asked = result.stipulation if is_composers(result) else verdict_text(result).partition(",")[0]
        task = f"{'White' if is_white else 'Black'} to move: {asked}"
        caption = f"<b>{self.count}.</b> {task}<small>{html.escape(plain(description(result.id, result.tags)))}</small>"
        head, self.head = self.head, ""
        return f"{head}<figure>{diagram(result.fen, is_white)}<figcaption>{caption}</figcaption></figure>".encode()

    def end(self) -> bytes:
        with self.solutions:
            self.solutions.seek(0)
            return b"%s\n<section><h1>Solutions</h1><ol>\n%s</ol></section></html>\n" % (
                self.head.encode(),
                self.solutions.read(),
            )


def diagram(fen: str, is_white: bool) -> str:
    parts = ['<svg viewBox="-18 -2 380 382"><use href="#board"/>']
    for square, piece in chess.BaseBoard(fen.partition(" ")[0]).piece_map().items():
        rank, file = divmod(square ^ 56 if is_white else square ^ 7, 8)
        name = f"{chess.COLOR_NAMES[piece.color]}-{chess.piece_name(piece.piece_type)}"
        parts.append(f'<use href="#{name}" x="{file * SQUARE}" y="{rank * SQUARE}"/>')
    for place in range(8):
        middle, index = place * SQUARE + SQUARE // 2, place if is_white else 7 - place
        parts.append(
            f'<text x="{middle}" y="376">{"abcdefgh"[index]}</text><text x="-10" y="{middle + 5}">{8 - index}</text>'
        )
    return "".join(parts) + "</svg>"
