"""Text as people write it: tokens, case and accents, the cursor, and the edit a pick makes."""
