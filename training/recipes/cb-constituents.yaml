# CB, the CNN-LSTM extractor, on R-wtd constituent labels.
architecture: cnn-lstm
settings: {unit: constituent}
labels: {metric: r-wtd, method: stable}
budgets: keep
epochs: 2
learning_rate: 0.002
validations_per_epoch: 2
