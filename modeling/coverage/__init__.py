"""The coverage model, which predicts the words that a study guide will use."""
