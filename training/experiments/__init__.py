"""Commands that train and compare several models."""
