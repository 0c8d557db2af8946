"""From the text at the cursor to suggestions: sources, the blend, candidates and selection."""
