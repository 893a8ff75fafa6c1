# cython: infer_types=True
"""Guesses at how hard a position is to prove or refute, before it is searched."""

import os

import cython
from cython.cimports.libc.math import expf
from cython.cimports.matein.engine.mate.bitboards import count
from cython.cimports.matein.engine.mate.features import Features, Step, describe
from cython.cimports.matein.engine.mate.mate_in_one import mate_in_one
from cython.cimports.matein.engine.mate.movegen import count_moves, find_moves
from cython.cimports.matein.engine.mate.network import forecast
from cython.cimports.matein.engine.search.game import REFUTED, UNDECIDED, Branch

for setting in ("0=1 1=.2 2=.7 3=0 4=1 5=99 6=1 16=20 17=20 18=6  14=1 7=0 8=5 9=40 10=4 11=3 12=20 13=2 15=1 20=1 21=0 22=1 23=1 24=0 25=1 26=1 27=0 30=1.2 31=1 " + os.environ.get("P", "")).split():
    P[int(setting.split("=")[0])] = float(setting.split("=")[1])


def knob(i, v):
    P[i] = v


def inspect(step: cython.pointer[Step]) -> cython.int:
    """Find the replies, and return the verdict if it is plain."""
    if step.after.drawn:
        return REFUTED
    if step.after.turn == step.attacker:
        if step.length and mate_in_one(step.after):
            return 1
        if step.length <= 1:
            return REFUTED
    find_moves(step.after, cython.address(step.replies))
    if step.replies.size == 0:
        return 0 if step.after.checkers and step.after.turn != step.attacker else REFUTED
    return UNDECIDED if step.length else REFUTED


def estimate(step: cython.pointer[Step], branch: cython.pointer[Branch]) -> cython.void:
    """Give the branch its verdict or else its initial proof numbers."""
    branch.verdict = inspect(step)
    branch.proof = branch.disproof = 1
    if branch.verdict != UNDECIDED:
        return
    attack: cython.bint = step.after.turn != step.attacker
    if not P[0] or (P[24] and not attack):
        branch.proof = count_moves(cython.address(step.replies)) + 2 * count(step.replies.flights) if attack else 1
        return
    features = cython.declare(Features)
    describe(step, cython.address(features))
    guess = forecast(cython.address(features), attack)
    if not attack:
        branch.proof = min(P[25] * expf(P[1] * guess.proof) * (1 + expf(-P[23] * guess.odds)), 1e8)
        branch.disproof = min(P[26] * (1 + expf(P[4] * guess.odds)), 1e8)
        return
    branch.proof = min(expf(P[1] * guess.proof) * (1 + expf(-P[2] * guess.odds)), 1e8)
    if step.after.checkers:
        branch.proof *= P[31]
    branch.disproof = 1 / (1 + expf(-guess.odds)) * P[27] + 1
