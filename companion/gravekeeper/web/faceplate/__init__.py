"""The virtual box's page."""
