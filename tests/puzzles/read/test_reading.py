"""Records as people save and type them."""

import gzip

import chess
import pytest
import zstandard

from matein.puzzles.read.record import MAX_RECORD

MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"
BUCKLE = "r2qkb1r/pp2nppp/3p4/2pNN1B1/2BnP3/3P4/PPP2PPP/R2bK2R w KQkq - 1 10"
BEFORE_BUCKLE = "r2qkb1r/pp2nppp/3p4/2pNN1Bb/2BnP3/3P4/PPP2PPP/R2QK2R b KQkq - 0 9"
BUCKLE_AFTER_MOVE = BUCKLE.replace("1 10", "0 10")
MATED = "8/8/3K1p1p/2N2pbr/2B1k2p/2P2p1P/2P2P2/8 b - - 0 1"
LEGAL = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1"
BEFORE_LEGAL = "rn1qkbnr/ppp2p1p/3p2p1/4N3/2B1P3/2N5/PPPP1PPP/R1BbK2R w KQkq - 0 6"
ALL_PIECES = "1. e4 e5 2. {N}f3 {N}c6 3. {B}c4 {Q}e7 4. {K}e2 {R}b8 *"
ONE, TWO = f'[FEN "{MORPHY}"]', f'[FEN "{BUCKLE}"]'


def codes(result):
    return [warning.code for warning in result.warnings]


def clean_fens(results):
    assert [(result.error, result.warnings) for result in results] == [(None, [])] * len(results)
    return [result.fen for result in results]


@pytest.mark.parametrize(
    "text",
    [
        f"{ONE}{TWO}",
        f"{ONE} 1.Ra6 bxa6 2.b7# {TWO} 10.Nf6+",
        f"{ONE}\n1. Ra6\n\nChapter 2: the f7 square\n---------\n\n{TWO}",
        f"{ONE}\n1. Ra6 *\nSee 1/2/2024 and https://a.example/b/c/d/e/f/g/h/i.html\n2. Knight mates\n{TWO}",
        f"{ONE}\n1. Ra6\nNo. 2\n{TWO}",
        f'{ONE}\n{{As in\n[Event "Paris"]\n[FEN "{MATED}"]\n}} 1. Ra6 *\n{TWO}',
        f"{ONE}\n{{Compare\n{MATED}\n}} 1. Ra6 *\n{TWO}",
        f"% exported\n; by hand\n{ONE}\n; a remark with {{\n1. Ra6 ; 1-0\nbxa6\n% escaped\n{TWO}",
        f"{ONE}\n1. Ra6 (1. Rb1 *) 1... bxa6 *\n{TWO}",
        f"[ Fen  '{MORPHY}' ]\n[FEN “{BUCKLE}”]",
        f'[FEN {MORPHY}]\n[FEN"{BUCKLE}"\n',
        f'[FEN\n"{MORPHY}"]\n[FEN "{BUCKLE.replace(" w ", chr(10) + "w ")}"]',
        f'[Annotator "a"]\n[Annotator "b"]\n[Event "x"]\n[Event "x"]\n{ONE}\n*\n{TWO}',
        f"\ufeff{ONE}\n*\n\ufeff{TWO}\n*\n\x1a",
        f"{ONE}\n1.\xa0Ra6!! bxa6 2.\xa0b7# 1–0\n{BUCKLE}",
        f'[Event "x"]\n{MORPHY}\n1. Ra6\n\n[Event "y"]\n{BUCKLE}',
        f"Morphy, Paris, 1856\n{MORPHY}\n1. Ra6 bxa6 2. b7#\n\nBuckle vs NN\n{BUCKLE}\n1. Nf6+ gxf6 2. Bxf7#",
        f"1. {MORPHY}\n2) {BUCKLE}",
        f'"{MORPHY}"\n"{BUCKLE}"',
        f"FEN: {MORPHY}\nhttps://lichess.org/analysis/standard/{BUCKLE.replace(' ', '_')}",
        f"# a list\n# {MATED}\n{MORPHY}\n\n{BUCKLE}",
        f"{MORPHY.replace(' ', chr(9))}\n{BUCKLE.replace(' ', '  ').replace('-', '–')}",
        f"{MORPHY.replace('/', ' / ')}\n{BUCKLE.replace('N', 'S').replace('n', 's')}",
        f"kbK5/pp6/1P6/8/8/8/8/R7 W\n{BUCKLE[:-5]} hmvc 1; fmvn 10;",
        f"{MORPHY};\n{BUCKLE} ;D1 20 ;D2 400",
        f"Name;FEN;Solution\nMorphy;{MORPHY};1. Ra6\n;;\nBuckle;{BUCKLE};Nf6+ gxf6 Bxf7#\nThe end;;",
        f'fen,note\n{MORPHY},"two\nlines"\n{BUCKLE},a 5" board',
        f"{MORPHY},Ra6\n{BUCKLE},d5f6 g7f6 c4f7",
        f"| No | FEN |\n|---|---|\n| 1 | {MORPHY} |\n| 2 | {BUCKLE} |",
    ],
)
def test_two_records_however_they_are_laid_out(solve_file, text):
    assert clean_fens(solve_file(text)) == [MORPHY, BUCKLE]


def test_a_lone_result_ends_a_record_on_the_line_of_the_next(solve_file):
    results = solve_file('[Event "same"] * [Event "same"] *')
    assert [result.tags for result in results] == [{"Event": "same"}] * 2


def test_tags_go_to_their_own_record_when_there_are_no_moves(solve_file):
    first, second = solve_file(f'{ONE}\n\nMate in 5\n\n[White "Buckle"]\n[Stipulation "#2"]\n{TWO}')
    assert (first.tags, first.stated) == ({"FEN": MORPHY}, None)
    assert (second.tags["White"], second.stated) == ("Buckle", 2)


@pytest.mark.parametrize(
    ("tag", "value"),
    [
        (r'[White "a \"b\" \\"]', 'a "b" \\'),
        ('[white "Paul "the pride" Morphy"]', 'Paul "the pride" Morphy'),
        ('[WHITE "a [b] {c; 1-0"]', "a [b] {c; 1-0"),
        ("[White 'O'Kelly']", "O'Kelly"),
        ('[White "C:\\games\\"]', "C:\\games\\"),
    ],
)
def test_tag_values(solve_file, tag, value):
    assert [result.tags for result in solve_file(f"{tag}\n{ONE}")] == [{"White": value, "FEN": MORPHY}]


@pytest.mark.parametrize("broken", ["{never closed", "(1. Rb1", ") bxa6"])
def test_an_open_bracket_costs_only_its_own_record(solve_file, broken):
    first, *others = solve_file(f"{ONE}\n1. Ra6 {broken}\n\n{TWO}\n10. Nf6+ {{check}} *\n\n{ONE}")
    assert (first.mate_in, codes(first), first.warnings[0].line) == (2, ["unreadable_move"], 2)
    assert clean_fens(others) == [BUCKLE, MORPHY]


RUSSIAN = ["Кр", "Ф", "Л", "С", "К"]


@pytest.mark.parametrize(
    "letters",
    ["♔♕♖♗♘", "♚♛♜♝♞", "kqrBn", "KQRBS", "KDTLS", "RDTFC", "RDTAC", "KDTLP", "RDTBC", "KHWGS", "KVBFH", RUSSIAN],
)
def test_piece_letters(solve_file, letters):
    (result,) = solve_file(ALL_PIECES.format(**dict(zip("KQRBN", letters, strict=True))), mate=1)
    assert clean_fens([result]) == ["1rb1kbnr/ppppqppp/2n5/4p3/2B1P3/5N2/PPPPKPPP/RNBQ3R w k - 6 5"]


@pytest.mark.parametrize(
    "text",
    [
        "1.e4 e5 2.Nf3 d6 3.Bc4 Bg4 4.Nc3 g6 5.Nxe5 Bxd1",
        "1 e4 e5 2 Nf3 d6 3 Bc4 Bg4 4 Nc3 g6 5 Ne5 Bd1",
        "e4 e5 Nf3 d6 Bc4 Bg4\nNc3 g6 Nxe5 Bxd1",
        "e2e4 e7e5 g1f3 d7d6 f1c4 c8g4 b1c3 g7g6 f3e5 g4d1",
        "1. e2-e4 e7–e5 2. Ng1-f3 d7-d6 3. Bf1-c4 Bc8-g4 4. Nb1-c3 g7-g6 5. Nf3:e5 Bg4×d1",
        "1. e4! 1… e5 2. Nf3 $1 2. ... d6 3. Bc4 += Bg4?! 4. Nc3 N g6 ± 5. Nxe5!! (5. d4 (5. h3)) Bxd1?? +-",
        "1.\ne4\ne5\n\n2.\nNf3 d6 3. Bc4\n\nWhite aims at the king.\n\n3... Bg4 4. Nc3 g6 5. Nxe5 Bxd1\nand wins",
        '[Event "x"]\n1.\ne4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6.',
        f"{LEGAL} 6. Bxf7+ Ke7 7. Nd5 mate",
        f'[FEN "{chess.STARTING_FEN}"] {LEGAL}',
    ],
)
def test_ways_to_write_a_game(solve_file, text):
    assert clean_fens(solve_file(text)) == [BEFORE_LEGAL]


@pytest.mark.parametrize(
    ("fen", "move", "after"),
    [
        *[
            ("8/5P1k/5K2/8/8/8/8/8 w", move, "5R2/7k")
            for move in ("f8=R", "f8R", "f8(R)", "f8/R", "f8=T", "f8♖", "f7f8r")
        ],
        *[("k7/8/8/8/8/8/8/4K2R w", move, "5RK1") for move in ("O-O", "0-0", "o-o", "O–O", "e1g1")],
        *[("7k/8/8/8/8/8/8/R3K3 w", move, "2KR4") for move in ("O-O-O", "0-0-0", "0–0–0!")],
        *[("k7/8/8/3Pp3/8/8/8/K7 w - e6", move, "4P3/8/8") for move in ("dxe6 e.p.", "dxe6ep", "de6", "d5:e6 ep")],
    ],
)
def test_special_moves(solve_file, fen, move, after):
    (fen,) = clean_fens(solve_file(f'[FEN "{fen}"] 1. {move} *', position="end", mate=1))
    assert after in fen


@pytest.mark.parametrize(
    ("moves", "code", "cause"),
    [
        ("2. Ke3", "illegal_move", "2. Ke3"),
        ("2. Zf3", "unreadable_move", "Zf3"),
        ("2. Nf9", "unreadable_move", "Nf9"),
        ("2. Knight f3", "unreadable_move", "Knight"),
        ("2. Nf3Nc6", "unreadable_move", "Nf3Nc6"),
        ("2. Nf3 Sc6 3. Lc4", "unreadable_move", "unknown piece letter"),
        ("2. N-KB3", "unreadable_move", "N-KB3"),
        ("2. Qh5 a6 3. Qxf7+ --", "illegal_move", "--"),
        ("2. Nc3 d6 3. Ne2", "ambiguous_move", "3. Ne2"),
        ("2. Se2", "ambiguous_move", "German or Czech"),
    ],
)
def test_a_bad_move_in_a_game_is_named(solve_file, moves, code, cause):
    bad, good = solve_file(f'[White "w"]\n\n1. e4 e5 {"" if "Se2" in moves else chr(10)}{moves} *\n\n{ONE}')
    assert (bad.status, bad.error.code, bad.tags) == ("invalid", code, {"White": "w"})
    assert bad.error.line == (3 if "Se2" in moves else 4)
    assert cause in bad.error.message
    assert good.mate_in == 2


def test_a_bad_move_in_a_solution_is_a_warning(solve_file):
    (result,) = solve_file(f"{ONE}\n{{two\nlines}} 1. Ra6 bxa6\n(1... Ka7) 2. b7# *")
    assert (result.mate_in, codes(result), result.warnings[0].line) == (2, ["illegal_move"], 4)


def test_a_french_king_is_not_taken_silently_for_a_rook(solve_file):
    (result,) = solve_file('[FEN "k7/8/2K5/8/8/8/8/7Q w"] 1. Rb6+ *', position="end", mate=-1)
    assert result.fen.startswith("k7/8/1K6/")
    assert codes(result) == ["piece_letters"]


@pytest.mark.parametrize(
    ("fen", "cause"),
    [
        ("kbK5/pp6/1P6/8/8/8/R7 w - - 0 1", "7 ranks"),
        ("kbK5/pp6/1P7/8/8/8/8/R7 w - - 0 1", "9 squares on rank 6"),
        ("kbK5/pp6/1X6/8/8/8/8/R7 w - - 0 1", "unknown piece 'X'"),
        ("kXK5/pp6/1P6/8/8/8/R7 w - - 0 1", "7 ranks"),
        ("kbK5/pp6/1P6/8/8/8/8/R7 x - - 0 1", "side to move"),
        ("kbK5/pp6/1P6/8/8/8/8/R7 w KX - 0 1", "castling"),
        ("kbK5/pp6/1P6/8/8/8/8/R7 w - e9 0 1", "en passant"),
        ("kbK5/pp6/1P6/8/8/8/8/R7 w - - -5 1", "negative"),
        ("kbK5/pp6/1P6/8/8/8/8/R7 w - - x 1", "counters"),
        ("kbK5/pp6/1P6/8/8/8/8/R7 w - - 99999999999 1", "counters"),
        ("kbK5/pp6/1P6/8 w - - 0 1", "4 ranks"),
    ],
)
@pytest.mark.parametrize("layout", ["{}\n{}\n{}", '[FEN "{}"]\n[FEN "{}"]\n[FEN "{}"]', "a,{}\nb,{}\nc,{}"])
def test_a_bad_fen_is_named_and_costs_nothing_else(solve_file, layout, fen, cause):
    first, bad, last = solve_file(layout.format(MORPHY, fen, BUCKLE))
    assert (first.mate_in, last.mate_in, bad.error.code, bad.error.line) == (2, 2, "bad_fen", 2)
    assert cause in bad.error.message


def test_a_diagram_may_castle_where_king_and_rook_are_at_home(solve_file):
    results = solve_file("r3k1K1/1RR3p1/7p/8/8/8/8/8 w\nr3k1K1/1RR3p1/7p/8/8/8/8/8 w -", mate=2)
    assert [(result.fen.split()[2], result.status) for result in results] == [("q", "no_mate"), ("-", "mate")]


def test_a_missing_side_to_move_is_reported(solve_file):
    white, black = solve_file(f"{MORPHY.split()[0]}\n{MATED.split()[0]} Black to move")
    assert (white.fen, black.fen, codes(white), codes(black)) == (MORPHY, MATED, ["side_assumed"], ["side_assumed"])


@pytest.mark.parametrize(
    ("statement", "length"),
    [
        *[(f'[Stipulation "{text}"]', 3) for text in ("#3", "# 3", "3#", "‡3", "#3*", "M3", "3", "Mate in 3")],
        *[
            (f'[Event "{text}"]', 3)
            for text in (
                "Mate in Three",
                "mate-in-3",
                "MateIn3",
                "Checkmate in 3 moves",
                "White to play and mate in 3",
                "Matt in drei Zügen",
                "Mat en 3 coups",
                "Mate en tres",
                "Мат в 3 хода",
                "Three-mover",
                "Mate in 3 - 12",
                "Mate in 3, 1858",
            )
        ],
        ('[White "#17"] [Stipulation "#3"]', 3),
        ('[Event "Mate in 3"] {Black threatens mate in 1. Avoid stalemate!}', 3),
        ("{#3}", 3),
        ("{Mate in 3. Find the key.}", 3),
        ("White mates in 3\n1. Ra6", 3),
        ("{Black mates in 3}", -3),
        ("{White is mated in 3}", -3),
        ("{Black is mated in 3}", 3),
        *[
            (f'[Event "{text}"]', None)
            for text in (
                "#3",
                "Mate in 2-4",
                "Mate in 1 or 2",
                "No mate in 1",
                "Mate in 1858",
                "Format in 1",
                "Match #1",
            )
        ],
        ('[Event "Mate in 1 and mate in 3"]', None),
        ('[Site "St John\'s#1"] [Event "Club\'s#1"]', None),
        ('[Stipulation "?"]', None),
        ("1. Ra6 {mate in 1 follows}", None),
    ],
)
def test_stated_lengths(solve_file, statement, length):
    (result,) = solve_file(f"{ONE}\n{statement}")
    assert (result.error, result.stated) == (None, length)


@pytest.mark.parametrize(
    "rest",
    ["dm 3;", "dm 3", "bm #3;", "bm Ra6 dm 3;", 'id "a;b"; dm 3;', 'c0 "mate in 3";', "; Mate in 3", "#3", ",#3"],
)
def test_stated_lengths_beside_a_fen(solve_file, rest):
    (result,) = solve_file(f"{MORPHY[:-4]} {rest}")
    assert (result.stated, result.fen, result.warnings) == (3, MORPHY, [])


@pytest.mark.parametrize(
    ("statement", "code"),
    [
        ('[Stipulation "Mate in 2, alphabetic"]', "not_direct_mate"),
        ('[Stipulation "ser-h#2"]', "not_direct_mate"),
        ("{White avoids a selfmate in 2}", "not_direct_mate"),
        ('[Stipulation "#0"]', "bad_length"),
        ('[Variant "Atomic"]', "variant"),
    ],
)
def test_other_kinds_of_problem_are_refused(solve_file, statement, code):
    assert [result.error.code for result in solve_file(f"{ONE}\n{statement}")] == [code]


@pytest.mark.parametrize(
    ("statement", "stipulation"),
    [
        ('[Stipulation "s#3"] [Event "Selfmates"]', "s#3"),
        ('[Stipulation "Stalemate in 2"]', "=2"),
        ('[Black "H#2"]', "h#2"),
        ("{Helpmate in 2}", "h#2"),
        ('[Event "Selfmate in three"]', "s#3"),
    ],
)
def test_other_stipulations_are_read(solve_file, statement, stipulation):
    assert [result.stipulation for result in solve_file(f"{ONE}\n{statement}")] == [stipulation]


LICHESS = f"aaaaa,{BEFORE_BUCKLE},h5d1 d5f6 g7f6 c4f7,900,80,90,100,mate mateIn2,https://lichess.org/a#1,"
HEADER = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags"


@pytest.mark.parametrize(
    "text",
    [
        LICHESS,
        f"{HEADER}\n{HEADER}\n{LICHESS}",
        f"sep=;\nMy puzzles;;\n\n{HEADER}\n{LICHESS}\n,,,".replace(",", ";"),
        f"{HEADER.lower()}\n{LICHESS}".replace(",", "\t"),
        f"{HEADER}\n{LICHESS}".replace(",", ", "),
        f",{HEADER}\n,{LICHESS}".replace(",", "\t"),
        f'"{HEADER}"\n"{LICHESS}"',
        f'"{HEADER}";;\n"{LICHESS}";;',
        '"' + f'{HEADER}"\n"{LICHESS}"'.replace(",", '","'),
        f"Moves,Rating,Puzzle Id,fen\nh5d1 d5f6 g7f6 c4f7,900,aaaaa,{BEFORE_BUCKLE}",
        LICHESS.replace(",", ";"),
    ],
)
def test_a_lichess_row_after_a_spreadsheet(solve_file, text):
    (result,) = solve_file(text)
    assert (result.id, result.fen, result.stated, result.rules) == ("aaaaa", BUCKLE_AFTER_MOVE, 2, "game")
    assert (result.tags["Rating"], result.warnings) == ("900", [])


def test_bad_lichess_rows(solve_file):
    rows = [LICHESS.replace("h5d1", "h5h1"), LICHESS.replace(BEFORE_BUCKLE, ""), LICHESS.replace(" c4f7", ""), LICHESS]
    results = solve_file("\n".join([HEADER, *rows]), mate=2)
    assert [result.error and (result.error.code, result.error.line) for result in results] == [
        ("illegal_move", 2),
        ("bad_fen", 3),
        None,
        None,
    ]
    assert results[2].fen == BUCKLE_AFTER_MOVE


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *[(encoding, "Müller, José") for encoding in ("cp1252", "utf-8", "utf-16-le", "utf-16-be", "utf-32")],
        *[("cp1252", name) for name in ("Réti", "Ståhlberg", "Muñoz “el rey”", "Grünfeld", "½", "Sämisch–Böök")],
        *[("utf-8", name) for name in ("Алехин", "丁立人", "▶▷ ◁◀", "é", "😀")],
    ],
)
@pytest.mark.parametrize("blank_lines", [0, 2**16 - 9, 200_000])
def test_encodings_wherever_the_first_letter_beyond_ascii_stands(solve_file, encoding, name, blank_lines):
    (result,) = solve_file(("\n" * blank_lines + f'[White "{name}"]\n{ONE}\n').encode(encoding))
    assert result.tags["White"] == name


@pytest.mark.parametrize("pack", [gzip.compress, zstandard.compress])
def test_archives_that_are_joined_or_cut_short(solve_file, pack):
    whole = pack(f"{ONE}\n*\n".encode()) + pack(f"{TWO}\n*\n".encode())
    assert clean_fens(solve_file(whole)) == [MORPHY, BUCKLE]
    first, *_, last = solve_file(whole[:-20])
    assert (first.mate_in, last.error.code) == (2, "damaged")


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "no_records"),
        (b"Dear Sir,\nplease find nothing enclosed.", "no_records"),
        (bytes(range(256)) * 9, "not_text"),
        (b"PK\x03\x04" + ONE.encode(), "not_text"),
        (b"\x1f\x8bnot gzip at all", "damaged"),
        (b'[Event "x"] *', "no_position"),
        (b'[SetUp "1"] 1. e4 *', "no_position"),
        (f"{ONE} 1. Ra6 {'(1. Rb1 ' * 101}".encode(), "too_deep"),
    ],
)
def test_input_without_a_puzzle(solve_file, data, code):
    assert [result.error.code for result in solve_file(data)] == [code]


@pytest.mark.parametrize("filler", ["x", "x" * 99 + "\n"])
def test_a_record_past_the_limit_costs_only_itself(solve_file, filler):
    long, short = solve_file(f"{ONE}\n1. Ra6 {{{filler * (2 * MAX_RECORD // len(filler))}}}\n*\n{TWO}")
    assert (long.error.code, short.fen) == ("too_long", BUCKLE)


@pytest.mark.parametrize("record", ["{}", "{} ", "{};", "{},", '{} id "a";', "id,{},a1a6 b7a6,1500,80,90,70,mate,,"])
def test_lines_that_lost_their_ends_do_not_pass_for_one_record(solve_file, record):
    (result,) = solve_file("".join(map(record.format, (MORPHY, BUCKLE, MATED))))
    assert result.error.code == "several_positions"


@pytest.mark.parametrize(
    "rest", [f' c0 "a twin: {BUCKLE}";', f" https://lichess.org/analysis/{MORPHY.replace(' ', '_')}", f",Ra6,{BUCKLE}"]
)
def test_a_record_may_mention_a_position(solve_file, rest):
    (result,) = solve_file(MORPHY + rest)
    assert result.mate_in == 2
