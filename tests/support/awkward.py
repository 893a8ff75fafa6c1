"""Records that repeat one small piece up to the size limit. Each shape is what comes before, the piece, and the end."""

MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7 w - -"
FEN = f'[FEN "{MORPHY}"]\n'
SHAPES = [
    ("1", ".", ""),
    (f"{FEN}1", ".", " x"),
    (f'{MORPHY} id "', '\\"', ""),
    (f"{MORPHY} bm Ra6", " ", "x"),
    (f"{MORPHY} ", "x;", ""),
    ("", 'some words [a "b"] ', ""),
    ("", "[a '", ""),
    ("", "\t", "x"),
    (f"{FEN}1. Ra6 ", "(1. Rb1 a6 2. Ra1#) ", "*"),
    (f"{FEN}1. Ra6 bxa6 ", "(1... Bc7 2. Rxa7#) ", "2. b7# *"),
    (f"{FEN}1. Ra6 ", "(Sb1)", "*"),
    (f'{FEN}[Stipulation "#2"] ', "Ra2 Bh2 Ra1 Bb8 ", "1. x"),
    ("1. ", "Nf3 Nf6 Ng1 Ng8 ", "*"),
    (FEN + "{", "white to mate in ", "}"),
]


def awkward_record(shape, size=990_000):
    before, piece, after = shape
    return before + piece * (size // len(piece)) + after
