"""Model cards, generated from a training run."""
