"""The host's pages: setting up, resuming, printing, backing up, and playing on screen."""
