"""Who is in a book, who speaks, and who is meant."""
