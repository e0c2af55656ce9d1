# K, the sequence-to-sequence extractor, on R-wtd sentence labels.
architecture: seq2seq
settings: {embedding_size: 48, hidden_size: 96}
labels: {metric: r-wtd, method: stable}
budgets: keep
epochs: 1
batch_size: 4
learning_rate: 0.003
validations_per_epoch: 2
