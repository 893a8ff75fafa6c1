"""Finds the mates in whole games, and says what kind of puzzle each makes."""
