"""The index file, and reading probabilities from it."""
