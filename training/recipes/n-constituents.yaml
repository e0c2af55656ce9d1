# N, SummaRuNNer, on R-wtd constituent labels.
architecture: summarunner
settings: {unit: constituent}
labels: {metric: r-wtd, method: stable}
budgets: keep
epochs: 2
learning_rate: 0.002
validations_per_epoch: 2
