"""From bytes to records, and from a record to its puzzle."""
