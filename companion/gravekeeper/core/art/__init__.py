"""Pictures, tunes and printed pieces, as data."""
