"""Checks a record against its own claims."""
