"""Mined games in each output format."""
