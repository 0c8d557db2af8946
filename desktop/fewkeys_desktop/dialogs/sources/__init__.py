"""The Sources dialog, where people make indexes of their own files."""
