"""Measurements of the service, with real processes and a real Redis: `python -m benchmarks.service --help`."""
