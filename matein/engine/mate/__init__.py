"""Chess as a game for the search core, and the mate solver built on it."""
