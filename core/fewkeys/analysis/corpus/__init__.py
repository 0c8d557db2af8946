"""The stages of a report: reading the files, and the figures of their words and n-grams."""
