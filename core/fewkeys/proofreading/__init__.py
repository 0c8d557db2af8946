"""Finding the mistakes in finished English text, and their fixes."""
