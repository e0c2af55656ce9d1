# CB, the CNN-LSTM extractor, on its own authors' labels.
architecture: cnn-lstm
labels: {method: cb}
budgets: keep
epochs: 2
learning_rate: 0.002
validations_per_epoch: 2
