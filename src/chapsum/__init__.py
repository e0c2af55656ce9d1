"""Extractive summaries of novel chapters."""
