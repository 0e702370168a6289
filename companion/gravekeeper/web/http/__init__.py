"""The server, its guard, its limits and its streams. None of it knows a game."""
