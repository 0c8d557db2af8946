"""The rules for suggesting in other programs and sending text to them, on any desktop."""
