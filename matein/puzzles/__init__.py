"""Puzzle files in, reports out."""
