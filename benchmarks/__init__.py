"""Measures the box as `gravekeeper run` sets it up."""
