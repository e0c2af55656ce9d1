"""Makes the word lists and the pronoun weights that `chapsum.people` ships."""
