"""Squares, and the files that boards are read from."""
