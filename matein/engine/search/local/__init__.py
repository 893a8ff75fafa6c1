"""Algorithms that improve whole states and keep no path."""
