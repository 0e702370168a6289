"""Words, pictures and tunes."""
