# K, the sequence-to-sequence extractor, on R-wtd sentence labels.
architecture: seq2seq
labels: {metric: r-wtd, method: stable}
budgets: keep
epochs: 2
learning_rate: 0.002
validations_per_epoch: 2
