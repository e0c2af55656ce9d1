# N, SummaRuNNer, on R-wtd constituent labels.
architecture: summarunner
settings: {unit: constituent, embedding_size: 48, hidden_size: 96}
labels: {metric: r-wtd, method: stable}
budgets: keep
epochs: 1
batch_size: 4
learning_rate: 0.003
validations_per_epoch: 2
