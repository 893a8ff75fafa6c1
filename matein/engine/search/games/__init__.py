"""Algorithms that choose a move in a two-player game."""
