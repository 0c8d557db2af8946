"""The suggestion buttons, and the ways to press them."""
