"""Exact lengths for endings of up to four men, from tables that are made when a search needs them."""
