"""Search algorithms, and the games and problems that they solve."""
