"""Other people's corpora, read in the layouts that they are published in."""
