"""Scores of whole summaries, and the tests between systems."""
