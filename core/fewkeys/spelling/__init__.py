"""Finding the word that was meant, from its mistyped or misspelt beginning."""
