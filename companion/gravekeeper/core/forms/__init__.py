"""How commands are typed or asked for, and how a game reads on a display."""
