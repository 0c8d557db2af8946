"""What is learned of one person's writing, with their own words and snippets."""
