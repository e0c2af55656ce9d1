"""Choosing the few sentences that tell the story of many chapters."""
