"""The verifier, on certificates written out by hand."""

import ast
import copy
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from matein.engine.mate import verifier
from matein.engine.mate.verifier import InvalidCertificate, verify

MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"
BISHOP_MOVES = ("b8c7", "b8d6", "b8e5", "b8f4", "b8g3", "b8h2")


def morphy(**changes):
    nodes = [
        {"move": "a1a6", "defences": {"b7a6": 1, **dict.fromkeys(BISHOP_MOVES, 2)}},
        {"move": "b6b7"},
        {"move": "a6a7"},
    ]
    head = {"format": "matein-certificate", "version": 1, "fen": MORPHY, "rules": "composition"}
    return {**head, "mate_in": 2, "root": 0, "nodes": nodes, **changes}


def rejection(certificate):
    with pytest.raises(InvalidCertificate) as caught:
        verify(certificate)
    return caught.value.code, str(caught.value)


def test_a_proof_is_accepted():
    assert verify(morphy()) == 8


def test_an_overstated_length_is_still_true():
    assert verify(morphy(mate_in=3)) == 8


def test_being_mated():
    certificate = morphy(fen="kbK5/pp6/RP6/8/8/8/8/8 b - - 1 1", mate_in=-1)
    assert rejection(certificate)[0] == "malformed"
    del certificate["nodes"][0]["move"]
    assert verify(certificate) == 8


def test_a_missing_defence():
    certificate = morphy()
    del certificate["nodes"][0]["defences"]["b8h2"]
    assert rejection(certificate) == ("missing_defence", "after 1. Ra6: Bh2 is not answered")


@pytest.mark.parametrize("move", ["b6b8", "0000", "b7", "", "P@b7"])
def test_an_illegal_attack(move):
    certificate = morphy()
    certificate["nodes"][1]["move"] = move
    assert rejection(certificate)[0] == "illegal_move"


def test_an_illegal_defence():
    certificate = morphy()
    certificate["nodes"][0]["defences"]["a7a5"] = 2
    assert rejection(certificate)[0] == "illegal_move"


def test_a_leaf_that_is_no_mate():
    certificate = morphy()
    certificate["nodes"][1]["move"] = "b6a7"
    assert rejection(certificate)[0] == "not_mate"


@pytest.mark.parametrize("node", [{"move": "c1c7"}, {"move": "c1c7", "defences": {}}])
def test_stalemate_is_no_mate(node):
    assert rejection(morphy(fen="k7/8/1K6/8/8/8/8/2Q5 w - - 0 1", nodes=[node]))[0] == "not_mate"


def test_a_cycle():
    nodes = [{"move": "h1h2", "defences": {"a8b8": 1}}, {"move": "h2h1", "defences": {"b8a8": 0, "b8c8": 0}}]
    assert rejection(morphy(fen="k7/8/1K6/8/8/8/8/7R w - - 0 1", mate_in=50, nodes=nodes))[0] == "cycle"


def test_an_understated_length():
    assert rejection(morphy(mate_in=1))[0] == "too_long"


@pytest.mark.parametrize(
    ("clock", "rules", "holds"), [(97, "game", True), (98, "game", False), (98, "composition", True)]
)
def test_the_fifty_move_rule(clock, rules, holds):
    certificate = morphy(fen=MORPHY.replace("0 1", f"{clock} 80"), rules=rules)
    assert verify(certificate) if holds else rejection(certificate)[0] == "draw"


def test_a_third_repetition():
    after_key = "kbK5/pp6/RP6/8/8/8/8/8 b - - 1 1"
    assert verify(morphy(rules="game", history=[after_key]))
    assert rejection(morphy(rules="game", history=[after_key, after_key]))[0] == "draw"


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"version": 3}, "version"),
        ({"format": "other"}, "malformed"),
        ({"root": -1}, "malformed"),
        ({"root": True}, "malformed"),
        ({"mate_in": 0}, "malformed"),
        ({"rules": "auto"}, "malformed"),
        ({"fen": "8/8/8/8/8/8/8/8 w - - 0 1"}, "position"),
        ({"fen": "nonsense"}, "position"),
    ],
)
def test_a_faulty_head(changes, code):
    assert rejection(morphy(**changes))[0] == code


def places(value):
    """Every container within a JSON value, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


JUNK = st.sampled_from([None, True, -1, 7, 1.5, "", "a1a2", [], [0], {}, {"move": 1}, {"defences": []}])


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.integers(0, 1000), JUNK)
def test_damage_to_the_proof_is_rejected(place, junk):
    certificate = morphy()
    spots = list(places(certificate["nodes"]))
    container, key = spots[place % len(spots)]
    container[key] = copy.deepcopy(junk)
    assert rejection(certificate)


def test_it_shares_nothing_with_the_search():
    tree = ast.parse(Path(verifier.__file__).read_text())
    modules = {node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    modules |= {alias.name for node in ast.walk(tree) if isinstance(node, ast.Import) for alias in node.names}
    assert modules == {"chess", "collections", "collections.abc", "typing"}
