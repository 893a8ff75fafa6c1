"""All that only orders moves. No verdict rests on it."""
