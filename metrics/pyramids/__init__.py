"""The pyramid method, judged by people or by a model."""
