"""The `evaluate` modules and the scoring kernels under them."""
