"""Algorithms that find a path from a start to a goal."""
