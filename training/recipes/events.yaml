# The model that ships as `events`, and so as `default`.
architecture: events
budgets: keep
epochs: 2
batch_size: 4
learning_rate: 0.0004
weight_decay: 0.05
validations_per_epoch: 3
patience: 6
