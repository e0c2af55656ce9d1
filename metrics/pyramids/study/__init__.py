"""Studies with people: the tasks that judges get, and the scores from their answers."""
