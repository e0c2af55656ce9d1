# N, SummaRuNNer, on R-wtd sentence labels.
architecture: summarunner
labels: {metric: r-wtd, method: stable}
budgets: keep
epochs: 2
learning_rate: 0.002
validations_per_epoch: 2
