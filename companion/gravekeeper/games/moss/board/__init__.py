"""The rules of the squares, and the built-in board."""
