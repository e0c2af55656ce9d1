"""Summaries, recaps and alignments as plain text, Markdown and self-contained pages."""
