"""What a reader asks of a book: its chapters in short, and the story so far."""
