"""What the bots of every game share. No rule uses it."""
