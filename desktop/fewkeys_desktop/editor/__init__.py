"""The text field, with its file and its draft."""
