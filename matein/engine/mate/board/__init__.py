"""The rules of chess: positions, moves, FEN and SAN."""
