"""The events model, which finds the sentences that tell what happened."""
