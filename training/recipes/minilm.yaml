# The default model with a pretrained encoder's sentence vectors as a further input.
architecture: coverage
settings: {encoder: sentence-transformers/all-MiniLM-L6-v2}
labels: {metric: r-wtd, method: stable}
budgets: keep
epochs: 3
batch_size: 4
learning_rate: 0.004
weight_decay: 0.05
