"""The extractors, and selection under a budget."""
