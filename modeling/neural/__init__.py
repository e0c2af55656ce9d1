"""The three extractors of Ladhak et al. (2020)."""
