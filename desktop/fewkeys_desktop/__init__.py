"""The Fewkeys window."""
