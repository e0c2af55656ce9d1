# CB, the CNN-LSTM extractor, on K's labels.
architecture: cnn-lstm
labels: {method: k}
budgets: keep
epochs: 2
learning_rate: 0.002
validations_per_epoch: 2
