# CB, told each word's role in its chapter, on R-wtd sentence labels.
architecture: cnn-lstm
settings: {word_roles: true, embedding_size: 48, hidden_size: 96, filters: 64}
labels: {metric: r-wtd, method: stable}
budgets: keep
epochs: 1
batch_size: 4
learning_rate: 0.003
validations_per_epoch: 2
