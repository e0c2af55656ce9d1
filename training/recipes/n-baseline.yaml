# N, SummaRuNNer, on its own authors' labels.
architecture: summarunner
labels: {method: n}
budgets: keep
epochs: 2
learning_rate: 0.002
validations_per_epoch: 2
