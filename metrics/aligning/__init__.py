"""Linking the segments of a summary to those of its chapter."""
