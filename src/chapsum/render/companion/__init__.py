"""A book as an EPUB with a "Previously" page before each chapter but the first."""
