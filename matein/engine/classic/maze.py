"""Reads the maps that `grid` searches: text mazes, and the format of the Moving AI benchmarks."""

import re

Cell = tuple[int, int]  # x and y, from 0 at the top left

HEADER = re.compile(r"type\s+\w+\s+height\s+(\d{1,9})\s+width\s+(\d{1,9})\s+map\s", re.IGNORECASE)
FLOOR, WALLS = ".SG", "X#@OTW"
OPEN = bytes(chr(code) in FLOOR for code in range(256))


class Maze:
    """Rows stand on lines of their own, or on one line between spaces or slashes.

    A dot is floor, and X, #, @, O, T and W are walls. In a text maze S is the start and G the goal.
    """

    def __init__(self, text: str) -> None:
        text = text.lstrip("\ufeff").strip()
        header = HEADER.match(text)
        body = text[header.end() if header else 0 :].upper()
        lines = body.splitlines()
        self.rows = rows = [
            row for line in (lines if len(lines) > 1 else re.split(r"[\s/]", body)) if (row := "".join(line.split()))
        ]
        if not rows:
            raise ValueError("the map is empty; write one such as S..X./.X.X./.X.../...X./X...G")
        self.width, self.height = len(rows[0]), len(rows)
        for number, row in enumerate(rows, 1):
            if odd := row.strip(FLOOR + WALLS):
                raise ValueError(f"row {number} of the map has {odd[0]!r}; use . for floor, X for a wall, S and G")
            if len(row) != self.width:
                raise ValueError(f"row {number} of the map has {len(row)} cells, and the first has {self.width}")
        if header and (self.height, self.width) != tuple(map(int, header.groups())):
            raise ValueError(f"the map is {self.height} high and {self.width} wide, which is not what its header says")
        self.is_benchmark = bool(header)
        self.start, self.goal = (None, None) if header else (self.find("S"), self.find("G"))
        self.stride = self.width + 2
        border = "X" * self.stride
        self.floor = f"{border}X{'XX'.join(rows)}X{border}".encode().translate(OPEN)
        """A byte for each cell, 1 where it is open, with a wall all round."""

    def find(self, mark: str) -> Cell | None:
        cells = "".join(self.rows)
        if cells.count(mark) > 1:
            raise ValueError(f"the map has more than one {mark}")
        y, x = divmod(cells.find(mark), self.width)
        return (x, y) if mark in cells else None

    def index(self, cell: Cell) -> int:
        """The cell's place in `floor`."""
        return (cell[1] + 1) * self.stride + cell[0] + 1

    def check(self, cell: Cell | None, role: str) -> Cell:
        """The cell, if one can stand on it."""
        if cell is None:
            mark = "" if self.is_benchmark else f"mark it with {role[0].upper()}, or "
            raise ValueError(f"the map has no {role}; {mark}give it as x,y")
        x, y = cell
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise ValueError(f"the {role} must lie from 0,0 to {self.width - 1},{self.height - 1}")
        if not self.floor[self.index(cell)]:
            raise ValueError(f"the {role} {x},{y} is a wall")
        return x, y

    def draw(self, marks: dict[Cell, str]) -> str:
        rows = [["." if cell in FLOOR else "#" for cell in row] for row in self.rows]
        for (x, y), mark in marks.items():
            rows[y][x] = mark
        gap = " " if self.width <= 40 else ""
        return "\n".join(gap.join(row) for row in rows)
