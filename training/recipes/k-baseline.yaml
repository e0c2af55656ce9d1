# K, the sequence-to-sequence extractor, on its own authors' labels.
architecture: seq2seq
labels: {method: k}
budgets: keep
epochs: 2
learning_rate: 0.002
validations_per_epoch: 2
