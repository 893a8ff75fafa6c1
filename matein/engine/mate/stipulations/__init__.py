"""What a problem asks, each kind as a game of the search core."""
