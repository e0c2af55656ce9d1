"""Cutting text into words and into spans."""
