# CB, the CNN-LSTM extractor, on R-wtd sentence labels.
architecture: cnn-lstm
settings: {embedding_size: 48, hidden_size: 96, filters: 64}
labels: {metric: r-wtd, method: stable}
budgets: keep
epochs: 1
batch_size: 4
learning_rate: 0.003
validations_per_epoch: 2
