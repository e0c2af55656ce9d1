# The model that ships as `events`, and so as `default`.
architecture: events
# On books held out of train, all six layers and a shortlist of 3.5 told no more events, in twice the time.
settings:
  encoder_layers: 3
  shortlist: 2.5
budgets: keep
epochs: 2
batch_size: 4
learning_rate: 0.0004
weight_decay: 0.05
validations_per_epoch: 3
patience: 6
