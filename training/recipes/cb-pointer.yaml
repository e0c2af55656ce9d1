# CB with its pointer head, on R-wtd sentence labels.
architecture: cnn-lstm
settings: {head: pointer}
labels: {metric: r-wtd, method: stable}
budgets: keep
epochs: 2
learning_rate: 0.002
validations_per_epoch: 2
