"""The browser app, which `chapsum serve` starts."""
