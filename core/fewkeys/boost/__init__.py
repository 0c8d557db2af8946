"""The optional neural source of suggestions."""
