"""Provers of a forced win within a number of moves."""
