"""The text field, and what keeps it in step with core."""
