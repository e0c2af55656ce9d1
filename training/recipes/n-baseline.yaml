# N, SummaRuNNer, on its own authors' labels.
architecture: summarunner
settings: {embedding_size: 48, hidden_size: 96}
labels: {method: n}
budgets: keep
epochs: 1
batch_size: 4
learning_rate: 0.003
validations_per_epoch: 2
