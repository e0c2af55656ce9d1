# CB, told each word's role in its chapter, on R-wtd sentence labels.
architecture: cnn-lstm
settings: {word_roles: true}
labels: {metric: r-wtd, method: stable}
budgets: keep
epochs: 2
learning_rate: 0.002
validations_per_epoch: 2
