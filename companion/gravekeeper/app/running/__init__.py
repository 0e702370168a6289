"""A box that is switched on: its parts, its one loop and its listeners."""
