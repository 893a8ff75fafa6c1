"""Proves forced mates."""
